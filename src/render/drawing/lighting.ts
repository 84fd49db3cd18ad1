// The inputs of the camera, lighting, environment and shadow shader chunks.
import {
  computeAmbientRadiance,
  computeMeanIrradiance,
  computeStudioAxes,
} from '../../scene/environment.ts';
import type { Frame } from '../frame.ts';
import type { Defines } from '../gl/context.ts';
import type { Uniforms } from '../gl/program.ts';
import type { GpuTexture } from '../gl/texture.ts';
import type { Tile } from '../tiles.ts';

/** In radians. It keeps a light's highlight visible on a mirror. */
const MIN_LIGHT_RADIUS = 0.02;

export const getLightingDefines = ({ scene, shadowViews }: Frame): Defines => ({
  LIGHT_COUNT: scene.lights.length,
  STUDIO: scene.studioRadiance,
  PANORAMA: scene.environment,
  SHADOW_VIEW_COUNT: shadowViews?.matrices.length,
});

export function getLightingUniforms(
  { scene, shadowViews, panoramaTexture, occlusionUniforms, mainSun: sun }: Frame,
  tile: Tile,
  shadowMap?: GpuTexture,
): Uniforms {
  const { view, lights, settings, studioRadiance, environment } = scene;
  const ambientRadiance = computeAmbientRadiance(settings.ambientColor, environment);
  return {
    ...occlusionUniforms,
    uOcclusionIntensity: settings.occlusionIntensity,
    uExposure: settings.exposure,
    uPanorama: panoramaTexture,
    uPanoramaScale: environment?.scale,
    uStudioAxes: computeStudioAxes(view.axes).flat(),
    uMeanIrradiance: computeMeanIrradiance(ambientRadiance, lights, studioRadiance),
    uMainLight: [
      Math.max(sun?.angularRadius ?? 0, MIN_LIGHT_RADIUS),
      sun ? settings.occlusionIntensity : 1,
    ],
    uShadowRadius: studioRadiance ? 0.008 : 0.004,
    uViewProjection: tile.viewProjection,
    uPixelSize: tile.size.map((pixelCount) => 2 / pixelCount),
    uEye: view.isOrthographic ? [...view.axes[2], 0] : [...view.eye, 1],
    uLightPositions: lights.flatMap((light) => [...light.position, Number(light.isPoint)]),
    uLightRadiances: lights.flatMap((light) => [...light.radiance, 1 / light.range]),
    uAmbientColor: ambientRadiance,
    uStudioRadiance: studioRadiance,
    uShadowMap: shadowMap,
    uShadowViews: shadowViews?.matrices.flat(),
    uShadowViewWidth: shadowViews?.width,
  };
}
