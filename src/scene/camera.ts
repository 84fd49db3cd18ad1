import type { Vector } from '../model/mesh.ts';
import {
  createBasis,
  createOrthographic,
  createPerspective,
  invertMatrix,
  multiplyMatrices,
  type Matrix,
} from './matrix.ts';
import type { BoundingCircle, SceneTransform } from './scene-transform.ts';
import { addScaled, cross, dot, scale, type ReadonlyVector } from './vector.ts';

/** Spherical coordinates about `target`, in scene space and radians. */
export interface CameraPose {
  theta: number;
  phi: number;
  distance: number;
  target: ReadonlyVector;
}

export interface Lens {
  /** Of the vertical field of view. */
  tanHalfFov: number;
  aspect: number;
  isOrthographic: boolean;
}

export type CameraAxes = [right: Vector, up: Vector, back: Vector];

export interface View extends CameraPose, Lens {
  axes: CameraAxes;
  eye: Vector;
  /** From scene space to clip space. */
  viewProjection: Matrix;
  /** The distance to the near plane. It can be negative in an orthographic view. */
  near: number;
}

export interface Ray {
  origin: ReadonlyVector;
  direction: ReadonlyVector;
}

/** The fraction of the viewport's width or height that a framed model may cover. */
const FRAME_FILL = 0.92;
/** Keeps the camera outside a single point, or a rod that is seen end-on. */
const MIN_FRAMING_DISTANCE = 1.2;

export function computeCameraAxes(theta: number, phi: number): CameraAxes {
  const right: Vector = [Math.cos(theta), 0, -Math.sin(theta)];
  const back: Vector = [
    Math.sin(phi) * Math.sin(theta),
    Math.cos(phi),
    Math.sin(phi) * Math.cos(theta),
  ];
  return [right, cross(back, right), back];
}

/** Returns the minimum distance at which the model is inside the frustum for every theta. */
export function computeFramingDistance(
  { boundingCircles, explosion }: SceneTransform,
  phi: number,
  lens: Lens,
): number {
  const [right, up, back] = computeCameraAxes(0, phi);
  const depth = scale(back, lens.isOrthographic ? 0 : 1);
  const tanHalfFov = lens.tanHalfFov * FRAME_FILL;
  // A point p is inside a frustum plane if p · plane <= distance.
  const planes = [
    addScaled(depth, right, 1 / tanHalfFov / lens.aspect),
    addScaled(depth, up, 1 / tanHalfFov),
    addScaled(depth, up, -1 / tanHalfFov),
  ];
  const fitCircles = (circles: readonly BoundingCircle[]): number => {
    let distance = MIN_FRAMING_DISTANCE;
    for (const [x, y, z] of planes) {
      const lateral = Math.hypot(x, z);
      for (const [height, radius] of circles)
        distance = Math.max(distance, radius * lateral + height * y);
    }
    return distance;
  };
  const distance = fitCircles(boundingCircles);
  // Both bounds contain the exploded model. The first is continuous at a factor of 0.
  return explosion
    ? Math.min(
        distance * (1 + explosion.factor),
        Math.max(distance, fitCircles(explosion.boundingCircles)),
      )
    : distance;
}

/** @param boundingRadius The sphere about the origin that must lie between the clip planes. */
export function computeView(pose: CameraPose, lens: Lens, boundingRadius: number): View {
  const { tanHalfFov, aspect, isOrthographic } = lens;
  const axes = computeCameraAxes(pose.theta, pose.phi);
  const eye = addScaled(pose.target, axes[2], pose.distance);
  const depth = dot(eye, axes[2]);
  // Orthographic depth is linear, so distant geometry would use up its precision.
  const margin = Math.min(boundingRadius, isOrthographic ? 300 : 1e5) * 1.1;
  const near = isOrthographic ? depth - margin : Math.max(depth - margin, pose.distance / 200);
  const far = Math.max(depth + margin, near + 1);
  const halfHeight = tanHalfFov * pose.distance;
  const projection = isOrthographic
    ? createOrthographic(halfHeight * aspect, halfHeight, near, far)
    : createPerspective(tanHalfFov, aspect, near, far);
  const viewProjection = multiplyMatrices(projection, invertMatrix(createBasis(axes, eye))!);
  return { ...pose, ...lens, axes, eye, near, viewProjection };
}

/**
 * Returns the ray through the normalized device coordinates (NDC) `x` and `y`. It starts on the
 * near plane, and its direction has a depth component of 1.
 */
export function computeRay(view: View, x: number, y: number): Ray {
  const { axes, eye, tanHalfFov, aspect, distance, near, isOrthographic } = view;
  const lateral = addScaled(scale(axes[0], x * tanHalfFov * aspect), axes[1], y * tanHalfFov);
  const direction = addScaled(scale(lateral, isOrthographic ? 0 : 1), axes[2], -1);
  const start = addScaled(eye, lateral, isOrthographic ? distance : 0);
  return { origin: addScaled(start, direction, near), direction };
}

/** Returns the point at NDC `x` and `y` that has the same depth as `reference`. */
export function unproject(view: View, x: number, y: number, reference: ReadonlyVector): Vector {
  const { origin, direction } = computeRay(view, x, y);
  return addScaled(origin, direction, dot(origin, view.axes[2]) - dot(reference, view.axes[2]));
}
