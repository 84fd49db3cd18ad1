// The entry point of `lit-model/react`.
import type { DetailedHTMLProps, HTMLAttributes } from 'react';
import type { LitModel, LitModelLight } from '../index.ts';
import type { LitModelLightProps, LitModelProps } from './jsx.ts';

/** React binds a custom element's events only by their exact names, such as `onload`. */
type ReactProps<Element, Props> = Omit<
  DetailedHTMLProps<HTMLAttributes<Element>, Element>,
  keyof Props | 'onLoad' | 'onError' | 'onProgress'
> &
  Props;

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
      'lit-model': ReactProps<LitModel, LitModelProps>;
      'lit-model-light': ReactProps<LitModelLight, LitModelLightProps>;
    }
  }
}
