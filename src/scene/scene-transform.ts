import type { Mesh, Vector } from '../model/mesh.ts';
import { UP_ROTATIONS, type UpAxis } from '../model/model.ts';
import { memoize } from '../util/cache.ts';
import { createBasis, invertMatrix, transformPoint, type Matrix } from './matrix.ts';
import { add, getLength, scale, subtract, type ReadonlyVector } from './vector.ts';

/** A circle about the y axis. */
export type BoundingCircle = [height: number, radius: number];

/** Maps a mesh to scene space: y up, centered, and with half the bounding box's diagonal as 1. */
export interface SceneTransform {
  /** From mesh positions to scene space. */
  matrix: Matrix;
  inverse: Matrix;
  /** `Mesh.origin`. */
  origin: Vector;
  /** File units per scene unit. */
  unitLength: number;
  /** The radius about the origin that also contains stray vertices. */
  outerRadius: number;
  /** Of the bounding box, without stray vertices. */
  halfSize: Vector;
  /** The y coordinate of the lowest point. */
  groundHeight: number;
  /** Circles about the y axis whose convex hull contains the model at every azimuth. */
  boundingCircles: BoundingCircle[];
  /** Present if the groups are moved apart. Its circles and corners are those of their boxes. */
  explosion?: { factor: number; boundingCircles: BoundingCircle[]; listCorners(): Vector[] };
}

const BAND_COUNT = 32;

export const getSceneTransform = memoize(computeSceneTransform);

export const convertFileToScene = (transform: SceneTransform, point: ReadonlyVector): Vector =>
  transformPoint(subtract(point, transform.origin), transform.matrix);

export const convertSceneToFile = (transform: SceneTransform, point: ReadonlyVector): Vector =>
  add(transformPoint(point, transform.inverse), transform.origin);

function computeSceneTransform(mesh: Mesh, up: UpAxis): SceneTransform {
  const { bounds, framingBounds, origin, attributes } = mesh;
  const halfSize = scale(subtract(framingBounds.max, framingBounds.min), 0.5);
  const unitLength = getLength(halfSize) > 1e-37 ? getLength(halfSize) : 1;
  const matrix = createBasis(UP_ROTATIONS[up].map((axis) => scale(axis, 1 / unitLength)));

  const axis = 'xyz'.indexOf(up.at(-1)!);
  const halfHeight = halfSize[axis] / unitLength;
  const sign = up.startsWith('-') ? -1 : 1;
  const radiiSquared = measureBandRadii(
    attributes.position,
    axis,
    halfSize[axis] * sign,
    unitLength * 1.001,
  );
  const boundingCircles: BoundingCircle[] = [];
  radiiSquared.forEach((radiusSquared, band) => {
    if (radiusSquared < 0) return;
    for (const edge of [band, Math.min(band + 1, BAND_COUNT)]) {
      const height = halfHeight * ((2 * edge) / BAND_COUNT - 1);
      boundingCircles.push([height, Math.sqrt(radiusSquared) / unitLength]);
    }
  });
  const outerRadius =
    framingBounds === bounds ? 1 : getLength(subtract(bounds.max, bounds.min)) / unitLength;
  const inverse = invertMatrix(matrix)!;
  return {
    matrix,
    inverse,
    origin,
    unitLength,
    outerRadius,
    halfSize: transformPoint(halfSize, matrix).map(Math.abs) as Vector,
    groundHeight: -halfHeight,
    boundingCircles,
  };
}

/**
 * Returns the maximum squared distance from `axis` in each height band, or -1 if it is empty. Stray
 * vertices are beyond `maxRadius` or outside the bands.
 */
function measureBandRadii(
  positions: Float32Array,
  axis: number,
  signedHalfHeight: number,
  maxRadius: number,
): Float64Array {
  const radiiSquared = new Float64Array(BAND_COUNT + 1).fill(-1);
  const bandsPerUnit = signedHalfHeight ? BAND_COUNT / 2 / signedHalfHeight : 0;
  const firstAxis = (axis + 1) % 3;
  const secondAxis = (axis + 2) % 3;
  for (let offset = 0; offset < positions.length; offset += 3) {
    const band = (positions[offset + axis] * bandsPerUnit + BAND_COUNT / 2) | 0;
    const a = positions[offset + firstAxis];
    const b = positions[offset + secondAxis];
    const radiusSquared = a * a + b * b;
    if (radiusSquared > radiiSquared[band] && radiusSquared <= maxRadius * maxRadius)
      radiiSquared[band] = radiusSquared;
  }
  return radiiSquared;
}
