export const RED = [255, 0, 0, 255];
export const GREEN = [0, 255, 0, 255];
export const BLUE = [0, 0, 255, 255];
export const WHITE = [255, 255, 255, 255];
export const TRANSPARENT = [0, 0, 0, 0];

/** Converts a linear value in [0, 1] to an sRGB byte. */
export const encodeSrgb = (linear) =>
  Math.round(
    255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * Math.min(linear, 1) ** (1 / 2.4) - 0.055),
  );

/** Converts an sRGB byte to a linear value in [0, 1]. */
export const decodeSrgb = (byte) =>
  byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4;

/** Returns the opaque sRGB pixel of the gray level `linear`. */
export const encodeGray = (linear) => [
  encodeSrgb(linear),
  encodeSrgb(linear),
  encodeSrgb(linear),
  255,
];
