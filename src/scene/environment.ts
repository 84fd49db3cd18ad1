import { srgbToLinear, WHITE, type Color } from '../model/color.ts';
import type { Panorama } from '../model/panorama.ts';
import type { CameraAxes } from './camera.ts';
import type { Light } from './lights.ts';
import { add, addScaled, scale, type ReadonlyVector } from './vector.ts';

export const DEFAULT_AMBIENT_COLOR: Color = [0.5, 0.5, 0.5];
/** The fraction of a panorama's light that `ambient-color` scales. `light-color` scales the rest. */
const SOFT_FRACTION = 0.4;
/** Of studio.glsl without the ambient color, on occluders. These mostly face away from its lights. */
const STUDIO_MEAN_RADIANCE = 0.25;
/** The studio is level when the camera looks down by this angle. */
const STUDIO_PITCH = 0.28;

/** A panorama as the attributes scale it. */
export interface Environment {
  panorama: Panorama;
  /** Multiplies its texels. */
  scale: Color;
}

const multiplyColors = (a: Color, b: Color): Color => a.map((value, i) => value * b[i]);

/** @param lightRadiance The linear `light-color` times `light-intensity`. */
export function createEnvironment(
  panorama: Panorama,
  ambientColor: Color,
  lightRadiance: Color,
): Environment {
  const [defaultAmbient] = srgbToLinear(DEFAULT_AMBIENT_COLOR);
  const soft = scale(srgbToLinear(ambientColor), SOFT_FRACTION / defaultAmbient);
  return { panorama, scale: addScaled(soft, lightRadiance, 1 - SOFT_FRACTION) };
}

/** Without a sun, the light is black, as the shaders need at least one. */
export function createSunLight({ sun }: Panorama, lightRadiance: Color): Light {
  const radiance = sun ? multiplyColors(sun.radiance, lightRadiance) : [0, 0, 0];
  return {
    position: sun?.direction ?? [0, 1, 0],
    isPoint: false,
    color: WHITE,
    radiance,
    range: Infinity,
  };
}

/** Returns the mean linear radiance of the environment, or of the ambient light in its absence. */
export const computeAmbientRadiance = (ambientColor: Color, environment?: Environment): Color =>
  environment
    ? multiplyColors(environment.panorama.meanRadiance, environment.scale)
    : srgbToLinear(ambientColor);

/** Returns the irradiance over π, averaged over all normals. */
export function computeMeanIrradiance(
  ambientRadiance: Color,
  lights: readonly Light[],
  studioRadiance?: Color,
): Color {
  if (studioRadiance) return addScaled(ambientRadiance, studioRadiance, STUDIO_MEAN_RADIANCE);
  return lights.reduce((sum, { radiance }) => add(sum, scale(radiance, 1 / 4)), ambientRadiance);
}

/** Returns the axes of the studio, which turns with the camera. */
export function computeStudioAxes([right, up, back]: CameraAxes): ReadonlyVector[] {
  const [cos, sin] = [Math.cos(STUDIO_PITCH), Math.sin(STUDIO_PITCH)];
  return [right, addScaled(scale(up, cos), back, sin), addScaled(scale(back, cos), up, -sin)];
}
