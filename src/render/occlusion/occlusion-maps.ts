import type { View } from '../../scene/camera.ts';
import { getDrawList } from '../../scene/draw-list.ts';
import type { Scene } from '../../scene/scene.ts';
import { selectShadowCasters } from '../../scene/shadow-casters.ts';
import { dot } from '../../scene/vector.ts';
import { getObjectId, memoize } from '../../util/cache.ts';
import { clamp } from '../../util/clamp.ts';
import type { GlContext } from '../gl/context.ts';
import type { Uniforms } from '../gl/program.ts';
import type { GpuTexture } from '../gl/texture.ts';
import type { Disposable } from '../gl/types.ts';

export interface OcclusionMap {
  texture: GpuTexture;
  /** The scene that it was baked for. */
  scene: Scene;
  context: GlContext;
  bakeTime: number;
}

/**
 * - `volume`: coarse, and valid from every view.
 * - `screen`: exact at each pixel of one view, and weighted by the environment's light.
 */
export type OcclusionMapType = 'volume' | 'screen';

/** The screen map fades out as the camera turns through this angle. */
const MAX_REPROJECTION_ANGLE = 0.7;
const VOLUME_FADE_MS = 400;

const getCastersKey = memoize((casters: ReturnType<typeof selectShadowCasters>): string =>
  JSON.stringify(casters.map(({ start, count, transform }) => [start, count, transform])),
);

const getInspectionKey = ({ section, caps, transform }: Scene): string =>
  [section?.plane, !caps, transform.explosion?.factor].join();

/** Identifies everything that blocks light. */
function getOccluderKey(scene: Scene): string {
  const { model, partStyles, transform, settings } = scene;
  const casters = selectShadowCasters(model, getDrawList(model, model.mesh, partStyles), true);
  return [
    getObjectId(model),
    getObjectId(transform.matrix),
    getInspectionKey(scene),
    settings.cullFace,
    getCastersKey(casters),
  ].join();
}

/** The first comparison is much faster, and decides while an explosion moves thousands of groups. */
const hasSameOccluders = (a: Scene, b: Scene): boolean =>
  getInspectionKey(a) === getInspectionKey(b) && getOccluderKey(a) === getOccluderKey(b);

/** Identifies everything that a map of `type` depends on. */
function getMapKey(type: OcclusionMapType, scene: Scene): string {
  if (type === 'volume') return getOccluderKey(scene);
  const { view, size, settings, partStyles, environment, studioRadiance, lights } = scene;
  const styles = [...partStyles.materials, ...partStyles.groups].map(
    ([index, { opacity, roughness }]) => [index, opacity, roughness],
  );
  const light = [
    environment && getObjectId(environment.panorama),
    environment?.scale,
    studioRadiance,
    lights,
  ];
  return getOccluderKey(scene) + JSON.stringify([view, size, settings, styles, light]);
}

/** Returns the half size of the box that the volume covers. */
export function computeVolumeExtent({ transform, boundingRadius }: Scene): number[] {
  // Transformed groups may be anywhere in the bounding sphere.
  return transform.halfSize.map(
    (half) => (boundingRadius > 1 ? boundingRadius : half) * 1.1 + 0.02,
  );
}

export const getScreenTexelSize = ({ tanHalfFov, distance }: View, { size }: GpuTexture): number =>
  (2 * tanHalfFov * distance) / size[1];

/** The latest self-shadowing of one element's model. */
export class OcclusionMaps implements Disposable {
  readonly #maps = new Map<OcclusionMapType, OcclusionMap>();

  isCurrent(type: OcclusionMapType, scene: Scene): boolean {
    const map = this.#get(type);
    return (
      !!map &&
      hasSameOccluders(map.scene, scene) &&
      getMapKey(type, map.scene) === getMapKey(type, scene)
    );
  }

  /** Takes ownership of the texture of `map`. */
  set(type: OcclusionMapType, map: OcclusionMap): void {
    const previous = this.#maps.get(type);
    previous?.texture.dispose();
    this.#maps.set(type, { ...map, bakeTime: previous?.bakeTime ?? map.bakeTime });
  }

  /**
   * Returns the inputs of occlusion.glsl. An outdated volume serves until it is replaced.
   *
   * @param isConverged Whether a volume that was just baked applies without fading in, and the screen map is filtered.
   */
  getUniforms(scene: Scene, isConverged = false): Uniforms | undefined {
    const volume = this.#get('volume');
    if (!volume || !scene.settings.occlusionIntensity) return undefined;
    const candidate = this.#get('screen');
    const screen = candidate && hasSameOccluders(candidate.scene, scene) ? candidate : undefined;
    const { view } = screen?.scene ?? scene;
    const angle = Math.acos(Math.min(dot(view.axes[2], scene.view.axes[2]) + 1e-9, 1));
    const fadeWeight =
      isConverged || candidate ? 1 : clamp((performance.now() - volume.bakeTime) / VOLUME_FADE_MS);
    // What a section or an explosion has just exposed would be as dark as it was inside.
    const volumeWeight =
      getInspectionKey(volume.scene) === getInspectionKey(scene) ? fadeWeight : 0;
    return {
      uOcclusionVolume: volume.texture,
      uVolumeExtent: [...computeVolumeExtent(volume.scene), volumeWeight],
      uOcclusionScreen: screen?.texture,
      uScreenProjection: view.viewProjection,
      uScreenAxis: [...view.axes[2], screen ? clamp(1 - angle / MAX_REPROJECTION_ANGLE) : 0],
      uScreenTapCount: isConverged ? 4 : 1,
      uScreenTexelSize: screen ? getScreenTexelSize(view, screen.texture) : 0,
    };
  }

  /** The object can be used again afterward. */
  dispose(): void {
    for (const { texture } of this.#maps.values()) texture.dispose();
    this.#maps.clear();
  }

  #get(type: OcclusionMapType): OcclusionMap | undefined {
    const map = this.#maps.get(type);
    return map?.context.gl.isContextLost() ? undefined : map;
  }
}
