// What the reader and the writer agree on.
import type { Color } from '../../model/color.ts';
import type { ColorInput } from '../../model/material.ts';
import type { UvTransform, WrapMode } from '../../model/texture.ts';

/** The key in `extras` of what glTF has no field for. docs/export.md describes it. */
export const EXTRAS_KEY = 'litModel';
export const EXTRAS_VERSION = 1;

export interface NodeExtras {
  /** On the root. */
  version?: number;
  /** On the root, if the source did not state that its lengths are in metres. */
  isUnitless?: boolean;
  /** Nodes with the same value are one group. A node without it is not a group. */
  group?: number;
  aliases?: readonly string[];
}

export interface MaterialExtras {
  /** Materials with the same value are variants of one, such as for faces without UVs. */
  material: number;
  /** `baseColor.constant`. */
  color?: Color;
  specular: ColorInput;
  shininess: number;
  facingOpacity: number;
  multipliesVertexColors: boolean;
}

export const WRAP_MODES = { repeat: 10497, clamp: 33071, mirror: 33648 } as const satisfies Record<
  WrapMode,
  number
>;
export const NEAREST_FILTER = 9728;

/** Converts between glTF's UVs, whose origin is the top left, and the model's, in either direction. */
export const flipUvTransform = ([a, b, c, d, x, y]: UvTransform): UvTransform => [
  a,
  -b,
  -c,
  d,
  c + x,
  1 - d - y,
];
