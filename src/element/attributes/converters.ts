import { parseOrbit } from '../../scene/orbit.ts';
import { parseSection } from '../../scene/section.ts';
import { parseDegrees, parseNumber, parseVector, splitTerms } from '../../util/parse-values.ts';

/** Converts an attribute's text to the value of its property. */
export interface AttributeConverter<Value> {
  /** Returns `null` to select the property's default, and undefined if `text` is invalid. */
  parse(text: string): Value | null | undefined;
  /** The valid values, for the warning about an invalid one. */
  expected?: string;
  /** The value of an empty attribute and of "true". Without it, they select the default. */
  trueValue?: Value;
  /** The value of "false". Without it, that selects the default. */
  falseValue?: Value;
  /** Passes "", "true" and "false" to `parse`. */
  isVerbatim?: boolean;
}

const isAuto = (text: string): boolean => /^auto$/i.test(text);

const isNone = (text: string): boolean => /^none$/i.test(text);

export const stringConverter: AttributeConverter<string> = { parse: String, isVerbatim: true };

export const booleanConverter: AttributeConverter<boolean> = {
  // As with HTML's boolean attributes, `shadow="shadow"` is true.
  parse: (text) => text !== '0',
  trueValue: true,
  falseValue: false,
};

export const autoBooleanConverter: AttributeConverter<boolean> = {
  ...booleanConverter,
  parse: (text) => (isAuto(text) ? null : booleanConverter.parse(text)),
};

export const createKeywordConverter = <const Keyword extends string>(
  keywords: readonly Keyword[],
  trueValue?: Keyword,
): AttributeConverter<Keyword> => ({
  parse: (text) => keywords.find((keyword) => keyword === text.toLowerCase()),
  expected: keywords.join(', '),
  trueValue,
});

export const createKeywordListConverter = <const Keyword extends string>(
  keywords: readonly Keyword[],
  trueValue?: readonly Keyword[],
): AttributeConverter<readonly Keyword[]> => ({
  parse(text) {
    const terms = splitTerms(text.toLowerCase()).filter((term) => term !== 'none') as Keyword[];
    return terms.every((term) => keywords.includes(term)) ? terms : undefined;
  },
  expected: `any of ${keywords.join(', ')}, or none`,
  trueValue,
  falseValue: [],
});

export const nonNegativeConverter: AttributeConverter<number> = {
  parse(text) {
    if (isAuto(text) || isNone(text)) return null;
    const value = parseNumber(text) ?? -1;
    return value >= 0 ? value : undefined;
  },
  expected: 'a number of 0 or more',
};

export const fractionConverter: AttributeConverter<number> = {
  parse(text) {
    const value = nonNegativeConverter.parse(text);
    return value && Math.min(value, 1);
  },
  expected: 'a number from 0 to 1',
};

/** For a property whose default is `Infinity`. */
export const rangeConverter: AttributeConverter<number> = {
  ...nonNegativeConverter,
  parse: (text) => (text === 'Infinity' ? null : nonNegativeConverter.parse(text)),
};

/** The value is in degrees. */
export const createAngleConverter = (
  min = -Infinity,
  max = Infinity,
): AttributeConverter<number> => ({
  parse(text) {
    if (isAuto(text)) return null;
    const degrees = parseDegrees(text) ?? NaN;
    return degrees >= min && degrees <= max ? degrees : undefined;
  },
  expected: `an angle such as 30deg${max < Infinity ? `, from ${min} to ${max}` : ''}`,
});

export const vectorConverter: AttributeConverter<readonly number[]> = {
  parse: (text) => (isAuto(text) ? null : parseVector(text)),
  expected: 'auto, or three numbers',
};

/** The value stays CSS text, because it can depend on the page's styles. */
export const colorConverter: AttributeConverter<string> = {
  parse(text) {
    const channels = parseVector(text);
    const css = channels ? `color(srgb ${channels.join(' ')})` : text;
    const isColor = CSS.supports('color', css);
    return isColor && CSS.supports('color', `color(from ${css} srgb r g b)`) ? css : undefined;
  },
  expected: 'a CSS colour, or three numbers from 0 to 1',
};

export const groundConverter: AttributeConverter<string> = {
  ...colorConverter,
  parse: (text) => (isNone(text) ? null : colorConverter.parse(text)),
  trueValue: 'transparent',
};

/** The value stays text, because its terms have units. */
export const orbitConverter: AttributeConverter<string> = {
  parse: (text) => (isAuto(text) ? null : parseOrbit(text) && text),
  expected: '"theta phi radius", such as "30deg 70deg 100%"',
};

/** A limit may be `Infinity` or `0%`, as in model-viewer, which is the same as `auto`. */
export const orbitLimitConverter: AttributeConverter<string> = {
  ...orbitConverter,
  parse: (text) =>
    orbitConverter.parse(
      text.replace(/[-+]?infinity(deg|rad)?|(?<=\S+\s+\S+\s+)0[%m]?$/gi, 'auto'),
    ),
};

export const sectionConverter: AttributeConverter<string> = {
  parse: (text) => (isNone(text) ? null : parseSection(text) && text),
  expected: 'an axis or three numbers, and a position, such as "x 50%"',
  trueValue: 'x 50%',
};

export const edgeAngleConverter: AttributeConverter<number> = {
  ...createAngleConverter(0, 180),
  parse: (text) => (isNone(text) ? null : createAngleConverter(0, 180).parse(text)),
  trueValue: 30,
};

/** Takes model-viewer's `none` as false. */
export const promptConverter: AttributeConverter<boolean> = {
  ...booleanConverter,
  parse: (text) => !isNone(text) && booleanConverter.parse(text),
};
