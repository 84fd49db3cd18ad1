/** Red, green, blue and optionally alpha, from 0 to 1. Encoded as sRGB unless named linear. */
export type Color = readonly number[];

export const BLACK: Color = [0, 0, 0];
export const WHITE: Color = [1, 1, 1];

/** Drops alpha. */
export const srgbToLinear = (color: Color): number[] =>
  color.slice(0, 3).map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));

export const linearToSrgb = (color: Color): Color =>
  color.map((c) => (c <= 0.0031308 ? c * 12.92 : 1.055 * c ** (1 / 2.4) - 0.055));
