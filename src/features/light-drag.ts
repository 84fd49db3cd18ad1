import { computeRay, unproject } from '../scene/camera.ts';
import type { LightSpace } from '../scene/lights.ts';
import { MARKER_RADIUS } from '../scene/lights.ts';
import { transformPoint } from '../scene/matrix.ts';
import { peekRaycastTarget, raycast } from '../scene/raycast.ts';
import { convertSceneToFile } from '../scene/scene-transform.ts';
import type { Scene } from '../scene/scene.ts';
import { addScaled, dot, getLength, subtract, type ReadonlyVector } from '../scene/vector.ts';
import { clamp } from '../util/clamp.ts';

/** The hit area is larger than the marker, which is small. */
const HIT_RADIUS = MARKER_RADIUS * 1.6;
/** The least distance from a light to the surface behind it, in scene units. */
const CLEARANCE = MARKER_RADIUS * 2;
const EDGE_MARGIN_PX = 16;
/** A model whose thinnest side is under this fraction of its longest is a panel, with a front. */
const MAX_PANEL_THICKNESS = 0.25;

export interface LightDrag {
  /** Index into `Scene.lights`. */
  lightIndex: number;
  /** Returns the light's position in `space` when the pointer is at NDC `x` and `y`. */
  getPosition(x: number, y: number, space: LightSpace): number[];
}

/** Starts a drag if a light marker is at NDC `x` and `y`, or within `minRadiusPx` CSS pixels of it. */
export function startLightDrag(
  scene: Scene,
  x: number,
  y: number,
  minRadiusPx: number,
): LightDrag | undefined {
  const { view, transform, lights, size } = scene;
  const [halfWidth, halfHeight] = [size.width, size.height].map(
    (length) => length / size.pixelRatio / 2,
  );
  const [nearest] = lights
    .map(({ position, isPoint }, lightIndex) => {
      const [markerX, markerY] = transformPoint(position, view.viewProjection);
      const distancePx = Math.hypot((markerX - x) * halfWidth, (markerY - y) * halfHeight);
      const isOnMarker =
        getLength(subtract(position, unproject(view, x, y, position))) < HIT_RADIUS;
      return {
        lightIndex,
        position,
        markerX,
        markerY,
        distancePx,
        isHit: isPoint && (isOnMarker || distancePx < minRadiusPx),
      };
    })
    .filter(({ isHit }) => isHit)
    .toSorted((a, b) => a.distancePx - b.distancePx);
  if (!nearest) return undefined;
  // This starts building the hierarchy that the drag needs.
  peekRaycastTarget(scene);
  const clampToEdges = (value: number, halfSize: number): number =>
    clamp(value, EDGE_MARGIN_PX / halfSize - 1, 1 - EDGE_MARGIN_PX / halfSize);
  return {
    lightIndex: nearest.lightIndex,
    getPosition(pointerX, pointerY, space) {
      const point = placeLight(
        scene,
        nearest.position,
        clampToEdges(pointerX + nearest.markerX - x, halfWidth),
        clampToEdges(pointerY + nearest.markerY - y, halfHeight),
      );
      if (space === 'file') return roundVector(convertSceneToFile(transform, point), 10);
      return roundVector(space === 'camera' ? view.axes.map((axis) => dot(point, axis)) : point, 4);
    },
  };
}

/** Returns the point at NDC `x` and `y` at the depth of `start`, or nearer if the model is in the way. */
function placeLight(scene: Scene, start: ReadonlyVector, x: number, y: number): number[] {
  const {
    view,
    transform: { halfSize },
  } = scene;
  const ray = computeRay(view, x, y);
  const { origin, direction } = ray;
  let depth = dot(subtract(origin, start), view.axes[2]);
  const target = peekRaycastTarget(scene);
  const hit = target && raycast(target, ray, depth + CLEARANCE);
  if (hit) depth = Math.min(depth, hit.distance - CLEARANCE);

  // Beside a panel there is no surface to hit, but a light behind its plane would leave it black.
  const axis = halfSize.indexOf(Math.min(...halfSize));
  const side = Math.sign(view.eye[axis]);
  const isPanel = halfSize[axis] < Math.max(...halfSize) * MAX_PANEL_THICKNESS;
  if (isPanel && start[axis] * side > 0 && direction[axis] * side < 0) {
    const minHeight = Math.min(start[axis] * side, halfSize[axis] + CLEARANCE);
    depth = Math.min(depth, (minHeight * side - origin[axis]) / direction[axis]);
  }
  return addScaled(origin, direction, depth);
}

const roundVector = (vector: number[], significantDigits: number): number[] =>
  vector.map((value) => Number(value.toPrecision(significantDigits)));
