import { LitElement } from 'lit';
import { property } from 'lit/decorators/property.js';
import type { AttributeConverter } from './converters.ts';

/**
 * What the setter of an `@attribute` property accepts. An `accessor` has only one type, so the
 * build gives the published declarations this wider setter type.
 */
export type PropertyInput<Value> =
  | Value
  | (string extends Value ? { toString(): string } : string & {})
  | boolean
  | null
  | undefined;

/** The base class of elements that use `@attribute`. */
export abstract class AttributeElement extends LitElement {
  /** @internal By attribute name, the last invalid text that caused a warning. */
  readonly invalidTexts = new Map<string, string>();

  /** @internal Called synchronously on each assignment, even of an unchanged value. */
  abstract handleAssignment(name: PropertyKey): void;

  /** Vue clears a property by assigning 0 or '', and then removing an attribute of that name. */
  override removeAttribute(name: string): void {
    super.removeAttribute(name);
    const { elementProperties } = this.constructor as typeof LitElement;
    if (elementProperties.get(name)?.attribute) Reflect.set(this, name, null);
  }
}

/** Returns `null` to select the default. */
function convertInput<Value>(
  converter: AttributeConverter<Value>,
  input: unknown,
  onInvalid: (text: string) => void,
): Value | null {
  if (input === null || input === undefined) return null;
  // An empty array means "none of them".
  const text = (Array.isArray(input) ? input.join(' ') || 'false' : String(input as string)).trim();
  if (converter.isVerbatim) return input === false ? null : (converter.parse(text) ?? null);
  if (/^(|true)$/i.test(text)) return converter.trueValue ?? null;
  if (/^false$/i.test(text)) return converter.falseValue ?? null;
  const value = converter.parse(text);
  if (value === undefined) onInvalid(text);
  return value ?? null;
}

/**
 * Declares a reactive property and its attribute. The initializer is the default value. Both the
 * attribute's text and values assigned to the property pass through `converter`.
 *
 * @param attributeName The default is the property's name in kebab case.
 */
export function attribute<Parsed>(converter: AttributeConverter<Parsed>, attributeName?: string) {
  return <Host extends AttributeElement, Value>(
    target: ClassAccessorDecoratorTarget<Host, Value>,
    context: ClassAccessorDecoratorContext<Host, Value> & ([Parsed] extends [Value] ? {} : never),
  ): ClassAccessorDecoratorResult<Host, Value> => {
    const name = attributeName ?? String(context.name).replace(/[A-Z]/g, '-$&').toLowerCase();
    const reactive = property({ attribute: name })(target, context);
    let defaultValue: Value;

    const warnInvalid = (host: Host, text: string): void => {
      if (host.invalidTexts.get(name) === text) return;
      host.invalidTexts.set(name, text);
      console.warn(
        `<${host.localName}>: ${name}="${text}" is ignored. It accepts ${converter.expected}.`,
      );
    };

    // Arrays are frozen, because mutating one would not trigger an update.
    return {
      init(value) {
        defaultValue = Object.freeze(value);
        return reactive.init!.call(this, value);
      },
      set(input) {
        const value = convertInput(converter, input, (text) => warnInvalid(this, text));
        reactive.set!.call(this, Object.freeze((value ?? defaultValue) as Value));
        this.handleAssignment(context.name);
      },
    };
  };
}
