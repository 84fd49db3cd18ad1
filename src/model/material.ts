import { BLACK, WHITE, type Color } from './color.ts';
import { TRIANGLES, type PrimitiveType } from './mesh.ts';
import type { Texture } from './texture.ts';

/** A `bump` texture is a height map or a tangent-space normal map, as its texels indicate. */
export type TextureSlot =
  | 'baseColor'
  | 'specular'
  | 'emissive'
  | 'opacity'
  | 'bump'
  | 'roughness'
  | 'metallic'
  | 'occlusion'
  | 'clearcoat'
  | 'clearcoatRoughness'
  | 'clearcoatNormal'
  | 'transmission';

/** A color that can come from the texture in the slot of the same name. */
export interface ColorInput {
  /** Multiplies the texture. */
  factor: Color;
  /** The color where the texture or the UVs are missing. */
  constant: Color;
}

/** The inputs of physically based shading, from 0 to 1. A texture replaces its constant. */
export interface Finish {
  roughness: number;
  metallic: number;
  /** Linear, of the dielectric at normal incidence. The `specular` texture multiplies it. */
  reflectance: Color;
  clearcoat: number;
  clearcoatRoughness: number;
  /** How far the surface is glass. The `transmission` texture multiplies it. */
  transmission: number;
}

/** Every format's conventions are already applied: the renderer uses these values as they are. */
export interface Material {
  /** Empty for the material of primitives that have none. */
  name: string;
  /** Without a `constant`, the default for the primitive type applies. */
  baseColor: Pick<ColorInput, 'factor'> & Partial<ColorInput>;
  specular: ColorInput;
  /** Its channels may exceed 1. */
  emissive: ColorInput;
  /** The Blinn-Phong exponent. */
  shininess: number;
  finish: Finish;
  opacity: number;
  /** Multiplies `opacity` where the surface faces the camera, and rises to 1 at its silhouette. */
  facingOpacity: number;
  /** How the `opacity` texture applies. Without it, the texels of that or `baseColor` indicate. */
  alphaMode?: 'opaque' | 'mask' | 'blend';
  /** The lowest value of the `opacity` texture that a `mask` shows. The default is 0.5. */
  alphaCutoff?: number;
  /** By default, vertex colors replace the constant base color, and a texture replaces them. */
  multipliesVertexColors?: boolean;
  /** Whether the alpha of vertex colors multiplies `opacity`. */
  hasVertexAlpha?: boolean;
  /** Whether the base color already contains lighting. */
  hasBakedLighting: boolean;
  /** Scales the slopes of the `bump` texture. */
  bumpScale: number;
  textures: Partial<Record<TextureSlot, Texture>>;
}

export const DEFAULT_FINISH: Finish = {
  roughness: 0.9,
  metallic: 0,
  reflectance: [0.04, 0.04, 0.04],
  clearcoat: 0,
  clearcoatRoughness: 0,
  transmission: 0,
};

/** Returns the roughness whose GGX lobe is as wide as a Blinn-Phong one (Walter et al., 2007). */
export const convertShininess = (shininess: number): number => (2 / (shininess + 2)) ** 0.25;

/** Lines and points are unlit, so they need a darker color to show on a white page. */
export const getDefaultColor = (primitive: PrimitiveType): Color =>
  primitive === TRIANGLES ? [0.8, 0.8, 0.81] : [0.5, 0.52, 0.56];

export const DEFAULT_MATERIAL: Material = {
  name: '',
  baseColor: { factor: WHITE },
  specular: { factor: WHITE, constant: BLACK },
  emissive: { factor: WHITE, constant: BLACK },
  shininess: 30,
  finish: DEFAULT_FINISH,
  opacity: 1,
  facingOpacity: 1,
  hasBakedLighting: false,
  bumpScale: 1,
  textures: {},
};

export const listTextures = ({ textures }: Material): [TextureSlot, Texture][] =>
  Object.entries(textures) as [TextureSlot, Texture][];
