import { srgbToLinear, type Color } from '../model/color.ts';
import type { CameraAxes } from './camera.ts';
import { createBasis, transformDirection } from './matrix.ts';
import { convertFileToScene, type SceneTransform } from './scene-transform.ts';
import { getLength, normalize, scale, type ReadonlyVector } from './vector.ts';

export const MAX_LIGHT_COUNT = 8;
export const LIGHT_TYPES = ['point', 'directional'] as const;
export const LIGHT_SPACES = ['scene', 'camera', 'file'] as const;
/** The radius of the sphere that marks a point light, in scene space. */
export const MARKER_RADIUS = 0.06;

export type LightType = (typeof LIGHT_TYPES)[number];
export type LightSpace = (typeof LIGHT_SPACES)[number];

/** A light as attributes describe it. `position` and `range` are in `space`. */
export interface LightDescriptor {
  position: ReadonlyVector;
  type: LightType;
  space: LightSpace;
  color: Color;
  intensity: number;
  range: number;
}

/** A light in scene space. */
export interface Light {
  /** For a directional light, the unit vector toward it. */
  position: ReadonlyVector;
  isPoint: boolean;
  color: Color;
  /** Linear color times intensity. */
  radiance: Color;
  range: number;
}

/**
 * The key, fill and back lights, in camera space. With the default ambient color, the total
 * irradiance is at most 1 for every normal. The back light also lights faces with reversed winding.
 */
const STUDIO_LIGHTS: [direction: ReadonlyVector, intensity: number][] = [
  [[-0.5, 0.72, 0.66], 0.68],
  [[0.8, 0.02, 0.6], 0.29],
  [[0.3, 0.25, -0.9], 0.4],
];

export const createStudioLights = (color: Color, intensity: number): LightDescriptor[] =>
  STUDIO_LIGHTS.map(([position, relativeIntensity]) => ({
    position,
    type: 'directional',
    space: 'camera',
    color,
    intensity: intensity * relativeIntensity,
    range: Infinity,
  }));

export const computeRadiance = (color: Color, intensity: number): Color =>
  scale(srgbToLinear(color), intensity);

export function convertLightToScene(
  light: LightDescriptor,
  transform: SceneTransform,
  cameraAxes: CameraAxes,
): Light {
  const { color, space } = light;
  const isPoint = light.type === 'point';
  let { position } = light;
  if (space === 'camera') position = transformDirection(position, createBasis(cameraAxes));
  else if (space === 'file' && isPoint) position = convertFileToScene(transform, position);
  else if (space === 'file') position = transformDirection(position, transform.matrix);
  if (!isPoint) position = getLength(position) ? normalize(position) : [0, 1, 0];
  const unitLength = space === 'file' ? transform.unitLength : 1;
  const range = isPoint && light.range ? light.range / unitLength : Infinity;
  return { position, isPoint, range, color, radiance: computeRadiance(color, light.intensity) };
}

/** Returns the radius of the sphere about the origin that contains every light's marker. */
export const computeMarkerRadius = (lights: readonly Light[]): number =>
  Math.max(
    ...lights.map((light) => (light.isPoint ? getLength(light.position) + MARKER_RADIUS : 0)),
  );
