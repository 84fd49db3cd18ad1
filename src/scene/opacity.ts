// Decides how a material's textures affect its opacity, for both rendering and ray casts.
import { interpolateAttribute } from '../geometry/intersect.ts';
import type { Color } from '../model/color.ts';
import type { Material } from '../model/material.ts';
import type { Mesh, Submesh } from '../model/mesh.ts';
import {
  CHANNEL_WEIGHTS,
  getTexelIndex,
  type Channel,
  type ImageSize,
  type Texture,
} from '../model/texture.ts';
import type { TextureAnalysis } from './texture-analysis.ts';

export interface OpacitySource {
  texture: Texture;
  channel: Channel;
  /** Whether many values are intermediate, as in tinted glass. Otherwise it is a cutout. */
  isTranslucent: boolean;
  /** The color that filtering mixes into the base color near holes, if it can be removed. */
  holeColor?: Color;
  /** Present if a cutout is thresholded at every scale, rather than averaged where it is minified. */
  cutoff?: number;
}

/** A low-resolution copy of a cutout's opacity channel. */
export interface OpacityMask {
  texture: Texture;
  size: ImageSize;
  /** Top row first. */
  values: Uint8Array;
  cutoff?: number;
}

const MIN_TRANSLUCENT_FRACTION = 0.2;
/** Soft edges already have their own color, so `holeColor` applies only to a binary cutout. */
const MAX_BINARY_FRACTION = 0.01;
const HOLE_SAMPLE_COUNT = 512;

/** @param getAnalysis Returns undefined for a texture that could not be decoded. */
export function selectOpacitySource(
  { textures: { opacity, baseColor }, alphaMode, alphaCutoff = 0.5 }: Material,
  getAnalysis: (texture: Texture) => TextureAnalysis | undefined,
): OpacitySource | undefined {
  if (alphaMode === 'opaque') return undefined;
  const isExplicit = !!opacity && !!getAnalysis(opacity);
  const texture = isExplicit ? opacity : baseColor;
  const analysis = texture && getAnalysis(texture);
  if (!analysis || (!isExplicit && !analysis.holeColor)) return undefined;
  const channel = (isExplicit && texture.channel) || (analysis.hasAlpha ? 'alpha' : 'luminance');
  if (channel === 'alpha' && !analysis.hasAlpha) return undefined;
  const weights = CHANNEL_WEIGHTS[channel];
  const intermediateFraction =
    analysis.intermediateFractions[weights.indexOf(Math.max(...weights))];
  const isBinaryAlpha = channel === 'alpha' && intermediateFraction < MAX_BINARY_FRACTION;
  const isGradual =
    intermediateFraction > (alphaMode === 'blend' ? MAX_BINARY_FRACTION : MIN_TRANSLUCENT_FRACTION);
  return {
    texture,
    channel,
    isTranslucent: isExplicit && isGradual && alphaMode !== 'mask',
    cutoff: alphaMode === 'mask' && (isGradual || alphaCutoff !== 0.5) ? alphaCutoff : undefined,
    holeColor: isBinaryAlpha && texture.image === baseColor?.image ? analysis.holeColor : undefined,
  };
}

/** Returns one byte of `channel` for each RGBA texel. */
export function extractChannel(texels: Uint8Array, channel: Channel): Uint8Array {
  const [red, green, blue, alpha] = CHANNEL_WEIGHTS[channel];
  const values = new Uint8Array(texels.length / 4);
  for (let i = 0, offset = 0; i < values.length; i++, offset += 4) {
    values[i] =
      texels[offset] * red +
      texels[offset + 1] * green +
      texels[offset + 2] * blue +
      texels[offset + 3] * alpha;
  }
  return values;
}

/** Whether the point of a triangle with the barycentric `weights` lies in a hole of `mask`. */
export function isHole(
  { texture, size, values, cutoff = 0.5 }: OpacityMask,
  mesh: Mesh,
  point: { triangle: number; weights: readonly number[] },
): boolean {
  const { attributes } = mesh;
  const [u, v] = interpolateAttribute(
    mesh,
    attributes[texture.uvSet ?? 'uv'] ?? attributes.uv!,
    2,
    point,
  );
  return values[getTexelIndex(texture, size, u, v)] < cutoff * 255;
}

/** Estimates the fraction of the triangles of `submeshes` that lies in holes of `mask`. */
export function estimateHoleFraction(
  mask: OpacityMask,
  mesh: Mesh,
  submeshes: readonly Submesh[],
): number {
  const triangleCount = submeshes.reduce((sum, { count }) => sum + count / 3, 0);
  let holeCount = 0;
  let sample = 0;
  let precedingCount = 0;
  for (const { start, count } of submeshes) {
    for (
      let index;
      (index = Math.floor((sample * triangleCount) / HOLE_SAMPLE_COUNT) - precedingCount) <
      count / 3;
      sample++
    ) {
      // The R2 low-discrepancy sequence, folded into the triangle.
      const [a, b] = [(sample * 0.7548777 + 0.5) % 1, (sample * 0.5698403 + 0.5) % 1];
      const weights = a + b > 1 ? [1 - a, 1 - b, a + b - 1] : [a, b, 1 - a - b];
      if (isHole(mask, mesh, { triangle: start / 3 + index, weights })) holeCount++;
    }
    precedingCount += count / 3;
  }
  return holeCount / HOLE_SAMPLE_COUNT;
}
