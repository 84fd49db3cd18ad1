import type { Color } from './color.ts';
import type { Vector } from './mesh.ts';

export const PANORAMA_SIZE = [1024, 512] as const;

/** A small, bright light that was removed from a panorama's texels. */
export interface Sun {
  direction: Vector;
  /** The linear irradiance over π, on a surface that faces it. */
  radiance: Color;
  angularRadius: number;
}

/** An equirectangular environment of `PANORAMA_SIZE`. Its top row is +y, and its center is +x. */
export interface Panorama {
  /** Linear RGBA. */
  texels: Float32Array<ArrayBuffer>;
  /** Of `texels`, over the sphere. */
  meanRadiance: Color;
  sun?: Sun;
}
