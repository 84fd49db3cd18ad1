import type { NormalMode } from '../geometry/mesh-variants.ts';
import type { Color } from '../model/color.ts';
import type { Mesh } from '../model/mesh.ts';
import type { Model } from '../model/model.ts';
import type { View } from './camera.ts';
import type { Draw, PartStyles } from './draw-list.ts';
import type { Environment } from './environment.ts';
import type { Light } from './lights.ts';
import type { OpacityMask } from './opacity.ts';
import type { SceneTransform } from './scene-transform.ts';
import type { Caps } from './section-caps.ts';
import type { Section } from './section.ts';

export const SHADING_MODES = [
  'pbr',
  'blinn-phong',
  'phong',
  'gouraud',
  'unlit',
  'normals',
  'stripes',
] as const;
export const CULL_FACES = ['none', 'back', 'front'] as const;

export const TONE_MAPPINGS = ['neutral', 'none'] as const;

export type ToneMapping = (typeof TONE_MAPPINGS)[number];
export type ShadingMode = (typeof SHADING_MODES)[number];
export type CullFace = (typeof CULL_FACES)[number];

/** An optional field overrides the material's value when it is present. */
export interface RenderSettings {
  shading: ShadingMode;
  normalMode: NormalMode;
  cullFace: CullFace;
  isTwoSided: boolean;
  hasWireframe: boolean;
  hasShadow: boolean;
  hasOwnLights: boolean;
  hasLightMarkers: boolean;
  exposure: number;
  toneMapping: ToneMapping;
  /** These three are from 0 to 1. */
  occlusionIntensity: number;
  shadowIntensity: number;
  shadowSoftness: number;
  ambientColor: Color;
  /** Absent without a ground. Its alpha is 0 for a ground that shows only the shadow. */
  groundColor?: Color;
  baseColor?: Color;
  backColor?: Color;
  specularColor?: Color;
  shininess?: number;
  sectionColor?: Color;
  edgeColor?: Color;
}

export interface ViewportSize {
  /** In device pixels. */
  width: number;
  height: number;
  /** Device pixels per CSS pixel. */
  pixelRatio: number;
}

/** A mesh that is derived from the model's, in the same coordinates and with the same materials. */
export interface SceneLayer {
  mesh: Mesh;
  draws: readonly Draw[];
}

/** Everything that one frame depends on, as plain data. */
export interface Scene {
  model: Model;
  /** `model.mesh`, or the variant or level of detail to draw in its place. */
  mesh: Mesh;
  transform: SceneTransform;
  partStyles: PartStyles;
  /** The cutouts of the model, by material index, for ray casts. */
  opacityMasks: readonly (OpacityMask | undefined)[];
  /** The radius about the origin that contains the model, including transformed groups. */
  boundingRadius: number;
  section?: Section;
  caps?: Caps;
  edges?: SceneLayer;
  view: View;
  /** The first is the main light, which casts the shadow. */
  lights: Light[];
  /** Present if `lights` are the studio's. */
  studioRadiance?: Color;
  /** Present if a panorama lights the scene. Its sun is then the last of `lights`. */
  environment?: Environment;
  settings: RenderSettings;
  size: ViewportSize;
}
