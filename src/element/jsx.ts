// The entry point of `lit-model/jsx`.
import type { LitModel, LitModelLight } from '../index.ts';
import type { AttributeElement, PropertyInput } from './attributes/attribute-element.ts';
import type { ModelEventMap } from './events.ts';
import type { ModelAttributes } from './model-attributes.ts';

type KebabCase<Name> = Name extends `${infer First}${infer Rest}`
  ? `${First extends Lowercase<First> ? '' : '-'}${Lowercase<First>}${KebabCase<Rest>}`
  : '';

type AttributeName<Name> = Name extends 'crossOrigin' ? 'crossorigin' : KebabCase<Name>;

/** Each `@attribute` of `Element`, under its property name and its attribute name. */
type AttributeProps<Element> = {
  [
    Name in Exclude<keyof Element, keyof AttributeElement> as Name | AttributeName<Name>
  ]?: PropertyInput<Element[Name]>;
};

type EventProps = {
  [Type in keyof ModelEventMap as `on${Type}`]?: (event: ModelEventMap[Type]) => void;
};

export type LitModelProps = AttributeProps<ModelAttributes> &
  Partial<Pick<LitModel, 'resolveUrl' | 'messages'>> &
  EventProps;

export type LitModelLightProps = AttributeProps<LitModelLight>;
