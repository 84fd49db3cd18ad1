// File-space points that follow the group whose surface they lie on.
import type { Submesh, Vector } from '../model/mesh.ts';
import { computeRay } from './camera.ts';
import { EMPTY_PART_STYLES, getDrawList, getDrawMatrix } from './draw-list.ts';
import { transformPoint } from './matrix.ts';
import { raycast, type RaycastTarget } from './raycast.ts';
import { convertFileToScene } from './scene-transform.ts';
import type { Scene } from './scene.ts';
import { isCutAway } from './section.ts';
import { addScaled, dot, scale, subtract, UNIT_AXES, type ReadonlyVector } from './vector.ts';

/** A point within this scene-space distance of a surface is attached to it. */
const SURFACE_TOLERANCE = 0.01;
/** Surfaces at or below this opacity hide no point. */
const OCCLUDER_OPACITY_THRESHOLD = 0.9;

export interface SurfacePoint {
  /** In file space. */
  position: ReadonlyVector;
  /** The submesh that the point moves and hides with. */
  submesh?: Submesh;
}

/** Attaches a file-space `position` to the surface that contains it, ignoring part styles and the section. */
export function attachToSurface(
  { model, transform }: Scene,
  target: RaycastTarget,
  position: ReadonlyVector,
): SurfacePoint {
  const draws = getDrawList(model, model.mesh, EMPTY_PART_STYLES);
  const unstyled: RaycastTarget = {
    mesh: target.mesh,
    bvh: target.bvh,
    transform,
    draws,
    cullFace: 'none',
    opacityMasks: [],
  };
  const point = convertFileToScene(transform, position);
  const directions = [1, -1].flatMap((sign) => UNIT_AXES.map((axis) => scale(axis, sign)));
  const hits = directions.flatMap((direction) => {
    const origin = addScaled(point, direction, -1e-4);
    return raycast(unstyled, { origin, direction }, SURFACE_TOLERANCE) ?? [];
  });
  return { position, submesh: hits.toSorted((a, b) => a.distance - b.distance)[0]?.submesh };
}

/** Returns where `position` is drawn, in scene space, and whether its group or the section removes it. */
export function locatePoint(
  { model, partStyles, transform, section }: Scene,
  { position, submesh }: SurfacePoint,
): { point: Vector; isRemoved: boolean } {
  const draw =
    submesh &&
    getDrawList(model, model.mesh, partStyles).find(
      ({ start, count }) => submesh.start >= start && submesh.start < start + count,
    );
  const point = transformPoint(
    subtract(position, transform.origin),
    getDrawMatrix(draw, transform),
  );
  return {
    point,
    isRemoved: (!!submesh && !draw) || isCutAway(section, point, SURFACE_TOLERANCE / 10),
  };
}

/** Returns the NDC of `surfacePoint`, and whether anything hides it. */
export function projectPoint(
  scene: Scene,
  target: RaycastTarget,
  surfacePoint: SurfacePoint,
): { x: number; y: number; isHidden: boolean } {
  const { view } = scene;
  const { point, isRemoved } = locatePoint(scene, surfacePoint);
  const [x, y] = transformPoint(point, view.viewProjection);
  const ray = computeRay(view, x, y);
  const depth = dot(subtract(ray.origin, point), view.axes[2]);
  const isBehindCamera = !view.isOrthographic && depth + view.near <= 0;
  const occluders = target.draws.filter(({ opacity }) => opacity > OCCLUDER_OPACITY_THRESHOLD);
  const isHidden =
    isBehindCamera ||
    isRemoved ||
    !!raycast({ ...target, draws: occluders }, ray, depth - 2 * SURFACE_TOLERANCE);
  return { x, y, isHidden };
}
