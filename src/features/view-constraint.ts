// Keeps user input from losing the model: some of it stays in view, and the camera stays outside it.
import type { Mesh, Vector } from '../model/mesh.ts';
import {
  computeRay,
  computeView,
  unproject,
  type CameraPose,
  type Lens,
  type View,
} from '../scene/camera.ts';
import { getDrawList, getDrawMatrix, type Draw } from '../scene/draw-list.ts';
import { transformPoint } from '../scene/matrix.ts';
import { peekRaycastTarget, raycast } from '../scene/raycast.ts';
import type { SceneTransform } from '../scene/scene-transform.ts';
import type { Scene } from '../scene/scene.ts';
import { isCutAway } from '../scene/section.ts';
import { add, addScaled, dot, getLength, lerp, scale, subtract } from '../scene/vector.ts';
import { memoize } from '../util/cache.ts';
import { clamp } from '../util/clamp.ts';

/**
 * Returns the allowed pose nearest to `next`, with the same angles, or undefined to stay at `previous`.
 * Without `previous`, it is the model that has changed, and `next` only moves to keep it in view.
 */
export type ConstrainPose = (
  previous: CameraPose | undefined,
  next: CameraPose,
  lens: Lens,
) => CameraPose | undefined;

const SAMPLE_COUNT = 2000;
/** Some of the model must lie within this NDC range. */
const VISIBLE_RANGE = 0.7;
/** The least distance from the camera to a surface, in scene units. */
const CLEARANCE = 0.04;
/** This near to the bounding sphere, the hierarchy for collisions starts to be built. */
const PREPARATION_GAP = 0.7;

/** Returns scene-space points that are spread over the primitives of `draws`. */
const listSurfaceSamples = memoize(
  ({ attributes, indices }: Mesh, draws: readonly Draw[], transform: SceneTransform): Vector[] => {
    const primitiveCount = draws.reduce((sum, { count, primitive }) => sum + count / primitive, 0);
    const samples: Vector[] = [];
    let precedingCount = 0;
    for (const draw of draws) {
      const { start, count, primitive } = draw;
      const matrix = getDrawMatrix(draw, transform);
      for (
        let index;
        (index = Math.floor((samples.length * primitiveCount) / SAMPLE_COUNT) - precedingCount) <
        count / primitive;
      ) {
        const [a, b, c] = [0, 1, 2].map((corner) => {
          const offset = indices[start + index * primitive + (corner % primitive)] * 3;
          return [...attributes.position.subarray(offset, offset + 3)];
        });
        // The R2 low-discrepancy sequence, mapped to the triangle.
        const [u, v] = [0.7548777, 0.5698403].map((step) => (samples.length * step) % 1);
        samples.push(transformPoint(lerp(a, lerp(b, c, v), Math.sqrt(u)), matrix));
      }
      precedingCount += count / primitive;
    }
    return samples;
  },
);

/** Returns the shortest move of the camera that brings part of the model into `view`, or undefined if none is needed. */
function computeShiftIntoView(scene: Scene, view: View): Vector | undefined {
  const { model, partStyles, transform, section } = scene;
  let shortest: Vector | undefined;
  for (const sample of listSurfaceSamples(
    model.mesh,
    getDrawList(model, model.mesh, partStyles),
    transform,
  )) {
    const depth = dot(subtract(view.eye, sample), view.axes[2]);
    if (
      isCutAway(section, sample) ||
      depth < Math.max(view.near, view.isOrthographic ? -Infinity : CLEARANCE)
    )
      continue;
    const [x, y] = transformPoint(sample, view.viewProjection);
    if (Math.max(Math.abs(x), Math.abs(y)) <= VISIBLE_RANGE + 1e-6) return undefined;
    const [clampedX, clampedY] = [x, y].map((value) => clamp(value, -VISIBLE_RANGE, VISIBLE_RANGE));
    const shift = subtract(sample, unproject(view, clampedX, clampedY, sample));
    if (!shortest || getLength(shift) < getLength(shortest)) shortest = shift;
  }
  // A close-up can lie between the samples.
  const target = peekRaycastTarget(scene);
  const offsets = [0, -VISIBLE_RANGE, VISIBLE_RANGE];
  if (target && offsets.some((x) => offsets.some((y) => raycast(target, computeRay(view, x, y)))))
    return undefined;
  return shortest ?? scale(view.target, -1);
}

/** Returns `next`, or a pose that the camera reaches from `previous` without passing through a surface. */
function avoidCollision(scene: Scene, previous: View, next: View): CameraPose | undefined {
  const step = subtract(next.eye, previous.eye);
  const length = getLength(step);
  const gap = getLength(next.eye) - scene.boundingRadius;
  if (next.isOrthographic || !length || gap > PREPARATION_GAP) return next;
  const target = peekRaycastTarget(scene);
  if (gap > CLEARANCE) return next;
  if (!target) return undefined;
  const hit = raycast(
    target,
    { origin: previous.eye, direction: scale(step, 1 / length) },
    length + CLEARANCE,
  );
  if (!hit) return next;
  if (previous.theta === next.theta && previous.phi === next.phi) {
    const t = (hit.distance - CLEARANCE) / length;
    return t > 1e-3
      ? {
          ...next,
          target: lerp(previous.target, next.target, t),
          distance: previous.distance + (next.distance - previous.distance) * t,
        }
      : undefined;
  }
  // A rotation backs away over the obstacle, unless the camera is in an interior.
  if (raycast(target, { origin: previous.eye, direction: previous.axes[2] })) return undefined;
  const farDistance = getLength(next.target) + scene.boundingRadius + CLEARANCE;
  const outermost = raycast(target, {
    origin: addScaled(next.target, next.axes[2], farDistance),
    direction: scale(next.axes[2], -1),
  });
  return {
    ...next,
    distance: Math.max(next.distance, outermost ? farDistance - outermost.distance + CLEARANCE : 0),
  };
}

export function constrainPose(
  scene: Scene,
  ...[previous, next, lens]: Parameters<ConstrainPose>
): ReturnType<ConstrainPose> {
  const toView = (pose: CameraPose): View => computeView(pose, lens, scene.boundingRadius);
  const shift = computeShiftIntoView(scene, toView(next));
  if (!previous) return shift && { ...next, target: add(next.target, shift) };
  const previousView = toView(previous);
  // The page may have aimed the camera away from the model, where it must not jump.
  const shifted =
    shift && !computeShiftIntoView(scene, previousView)
      ? { ...next, target: add(next.target, shift) }
      : next;
  const allowed = avoidCollision(scene, previousView, toView(shifted));
  const isLost =
    allowed &&
    allowed.distance !== shifted.distance &&
    computeShiftIntoView(scene, toView(allowed));
  return isLost ? undefined : allowed;
}
