import { clamp } from '../util/clamp.ts';

export type ImageSize = readonly [width: number, height: number];

/** It is decoded for each upload, so only the compressed bytes stay in memory. */
export interface EncodedImage {
  blob: Blob;
  size: ImageSize;
  /** The decoder that it needs, if the browser has none. */
  codec?: string;
}

export interface ImageSource extends EncodedImage {
  /** The subject of warnings, such as `car.mtl, line 3: the texture "paint.png"`. */
  label: string;
}

/** A color texture this small is pixel art or a palette. */
export const isPixelArtSize = (size: ImageSize): boolean => Math.max(...size) <= 64;

export type WrapMode = 'repeat' | 'clamp' | 'mirror';

export interface Sampler {
  wrap: readonly [u: WrapMode, v: WrapMode];
  magFilter: 'linear' | 'nearest';
}

export type ColorSpace = 'srgb' | 'linear';

export type Channel = 'red' | 'green' | 'blue' | 'alpha' | 'luminance';

/** The dot product of these with an RGBA texel is the channel's value. */
export const CHANNEL_WEIGHTS: Record<Channel, readonly number[]> = {
  red: [1, 0, 0, 0],
  green: [0, 1, 0, 0],
  blue: [0, 0, 1, 0],
  alpha: [0, 0, 0, 1],
  luminance: [0.2126, 0.7152, 0.0722, 0],
};

/** Maps (u, v) to (a u + c v + x, b u + d v + y). */
export type UvTransform = readonly [
  a: number,
  b: number,
  c: number,
  d: number,
  x: number,
  y: number,
];

export const IDENTITY_UV_TRANSFORM: UvTransform = [1, 0, 0, 1, 0, 0];

export interface Texture {
  /** Textures that read the same file share this object. */
  image: ImageSource;
  colorSpace: ColorSpace;
  sampler: Sampler;
  uvTransform: UvTransform;
  /** The attribute that it is sampled with. The default is `uv`. */
  uvSet?: 'uv' | 'uv1';
  /** The source of a scalar value. Without it, the texels indicate which channel to use. */
  channel?: Channel;
  /** Multiplies a scalar value. For occlusion it is the strength, and for normals the scale. The default is 1. */
  factor?: number;
  /** For the `bump` slot. Without it, the texels indicate whether they are normals or heights. */
  isNormalMap?: boolean;
}

export const createColorTexture = (image: ImageSource): Texture => ({
  image,
  colorSpace: 'srgb',
  uvTransform: IDENTITY_UV_TRANSFORM,
  sampler: {
    wrap: ['repeat', 'repeat'],
    magFilter: isPixelArtSize(image.size) ? 'nearest' : 'linear',
  },
});

function wrapCoordinate(value: number, mode: WrapMode): number {
  if (mode === 'clamp') return value;
  return mode === 'repeat'
    ? value - Math.floor(value)
    : Math.abs(value - 2 * Math.round(value / 2));
}

/** Returns the index of the texel nearest to `u` and `v`, in a copy of the image with its top row first. */
export function getTexelIndex(
  { uvTransform: matrix, sampler }: Texture,
  size: ImageSize,
  u: number,
  v: number,
): number {
  const x = wrapCoordinate(matrix[0] * u + matrix[2] * v + matrix[4], sampler.wrap[0]);
  const y = 1 - wrapCoordinate(matrix[1] * u + matrix[3] * v + matrix[5], sampler.wrap[1]);
  return (
    clamp(Math.floor(y * size[1]), 0, size[1] - 1) * size[0] +
    clamp(Math.floor(x * size[0]), 0, size[0] - 1)
  );
}
