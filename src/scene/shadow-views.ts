import { computeCameraAxes } from './camera.ts';
import type { Light } from './lights.ts';
import {
  createBasis,
  createOrthographic,
  createPerspective,
  invertMatrix,
  multiplyMatrices,
  type Matrix,
} from './matrix.ts';
import { getLength, ORIGIN, scale, UNIT_AXES, type ReadonlyVector } from './vector.ts';

export interface ShadowViews {
  /** One view-projection, or six for a light inside the bounds: toward -x, +x, -y, +y, -z, +z. */
  matrices: Matrix[];
  /** The width that a view covers. For a perspective view, at a distance of 1. */
  width: number;
}

/** Leaves space for the filter kernel at the edges of a view. */
const MARGIN = 1.15;
/** Beyond this many bounding radii, a perspective view loses float32 precision. */
const MAX_PERSPECTIVE_DISTANCE = 300;

function createViewMatrix([x, y, z]: ReadonlyVector, eye: ReadonlyVector): Matrix {
  const axes = computeCameraAxes(Math.atan2(x, z), Math.atan2(Math.hypot(x, z), y));
  return invertMatrix(createBasis(axes, eye))!;
}

/** Returns the orthographic view from `direction` that fits the sphere of `radius` about the origin. */
export const computeDirectionalView = (direction: ReadonlyVector, radius: number): Matrix =>
  multiplyMatrices(
    createOrthographic(radius, radius, -radius, radius),
    createViewMatrix(direction, ORIGIN),
  );

/** Returns the views from a light that cover the sphere of `boundingRadius` about the origin. */
export function computeShadowViews(
  { position, isPoint }: Pick<Light, 'position' | 'isPoint'>,
  boundingRadius: number,
): ShadowViews {
  const radius = boundingRadius * MARGIN;
  const distance = getLength(position);
  if (!isPoint || distance > radius * MAX_PERSPECTIVE_DISTANCE)
    return { matrices: [computeDirectionalView(position, radius)], width: 2 * radius };
  const isOutside = distance > radius * 1.2;
  const tanHalfFov = isOutside ? Math.tan(Math.asin(radius / distance)) : MARGIN;
  const near = isOutside ? distance - radius : 0.02;
  const projection = createPerspective(tanHalfFov, 1, near, distance + radius);
  const backAxes = isOutside ? [position] : UNIT_AXES.flatMap((axis) => [axis, scale(axis, -1)]);
  return {
    matrices: backAxes.map((back) =>
      multiplyMatrices(projection, createViewMatrix(back, position)),
    ),
    width: 2 * tanHalfFov,
  };
}
