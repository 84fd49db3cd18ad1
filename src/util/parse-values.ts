// Parsers for the terms of attribute values. Each returns undefined for invalid text.

export const RADIANS_PER_DEGREE = Math.PI / 180;

export const splitTerms = (text: string): string[] => text.trim().split(/[\s,]+/);

/** @param unit Matches an optional suffix. */
export function parseNumber(text: string, unit = /$/): number | undefined {
  const digits = text.replace(unit, '');
  return digits && Number.isFinite(Number(digits)) ? Number(digits) : undefined;
}

/** Parses an angle in `deg` or `rad`, to degrees. A bare number is in degrees. */
export function parseDegrees(text: string): number | undefined {
  const value = parseNumber(text, /(deg|rad)$/i);
  return value && /rad$/i.test(text) ? value / RADIANS_PER_DEGREE : value;
}

/** Parses three numbers, each with an optional `m`. */
export function parseVector(text: string): readonly number[] | undefined {
  const values = splitTerms(text).map((term) => parseNumber(term, /m$/));
  return values.length === 3 && values.every((value) => value !== undefined) ? values : undefined;
}
