import type { Mesh } from '../model/mesh.ts';
import { BOX_STRIDE, BRANCHING_FACTOR, type Bvh } from './bvh.ts';

/** In the coordinates of the mesh positions. */
interface MeshRay {
  origin: readonly number[];
  direction: readonly number[];
}

export interface TriangleHit {
  triangle: number;
  /** In multiples of the ray's direction. */
  distance: number;
  /** The barycentric weights of the triangle's three corners. */
  weights: [number, number, number];
  isFrontFacing: boolean;
}

export interface IntersectOptions {
  startTriangle: number;
  endTriangle: number;
  maxDistance: number;
  /** The ray continues through the hits that this rejects. */
  acceptHit(hit: TriangleHit): boolean;
}

/** Keeps a ray along a shared edge from missing both triangles. */
const EPSILON = 1e-6;
const TRIANGLES_PER_BRANCH = BRANCHING_FACTOR ** 2;

function intersectsBox(
  boxes: Float32Array,
  box: number,
  { origin, direction }: MeshRay,
  maxDistance: number,
): boolean {
  let entry = 0;
  let exit = maxDistance;
  for (let axis = 0; axis < 3; axis++) {
    const a = (boxes[box * BOX_STRIDE + axis] - origin[axis]) / direction[axis];
    const b = (boxes[box * BOX_STRIDE + axis + 3] - origin[axis]) / direction[axis];
    // A ray in the plane of a box face gives NaN, which fails both comparisons.
    if (Math.min(a, b) > entry) entry = Math.min(a, b);
    if (Math.max(a, b) < exit) exit = Math.max(a, b);
  }
  return entry <= exit * (1 + EPSILON) && entry < Infinity;
}

/** Returns the nearest accepted hit, by the Möller–Trumbore test. */
export function intersectMesh(
  { attributes: { position: positions }, indices }: Mesh,
  { leafBoxes, branchBoxes }: Bvh,
  ray: MeshRay,
  options: IntersectOptions,
): TriangleHit | undefined {
  const [ox, oy, oz] = ray.origin;
  const [dx, dy, dz] = ray.direction;
  const { startTriangle, endTriangle } = options;
  let { maxDistance } = options;
  let nearest: TriangleHit | undefined;
  for (let triangle = startTriangle; triangle < endTriangle; triangle++) {
    // The range can start within a branch and a leaf.
    const isFirst = triangle === startTriangle;
    if (
      (isFirst || triangle % TRIANGLES_PER_BRANCH === 0) &&
      !intersectsBox(branchBoxes, Math.floor(triangle / TRIANGLES_PER_BRANCH), ray, maxDistance)
    ) {
      triangle += TRIANGLES_PER_BRANCH - 1 - (triangle % TRIANGLES_PER_BRANCH);
      continue;
    }
    if (
      (isFirst || triangle % BRANCHING_FACTOR === 0) &&
      !intersectsBox(leafBoxes, Math.floor(triangle / BRANCHING_FACTOR), ray, maxDistance)
    ) {
      triangle += BRANCHING_FACTOR - 1 - (triangle % BRANCHING_FACTOR);
      continue;
    }
    const a = indices[triangle * 3] * 3;
    const b = indices[triangle * 3 + 1] * 3;
    const c = indices[triangle * 3 + 2] * 3;
    const bx = positions[b] - positions[a];
    const by = positions[b + 1] - positions[a + 1];
    const bz = positions[b + 2] - positions[a + 2];
    const cx = positions[c] - positions[a];
    const cy = positions[c + 1] - positions[a + 1];
    const cz = positions[c + 2] - positions[a + 2];
    const sx = ox - positions[a];
    const sy = oy - positions[a + 1];
    const sz = oz - positions[a + 2];
    const px = dy * cz - dz * cy;
    const py = dz * cx - dx * cz;
    const pz = dx * cy - dy * cx;
    const determinant = bx * px + by * py + bz * pz;
    const u = (sx * px + sy * py + sz * pz) / determinant;
    if (!(u >= -EPSILON && u <= 1 + EPSILON)) continue;
    const qx = sy * bz - sz * by;
    const qy = sz * bx - sx * bz;
    const qz = sx * by - sy * bx;
    const v = (dx * qx + dy * qy + dz * qz) / determinant;
    const distance = (cx * qx + cy * qy + cz * qz) / determinant;
    if (!(v >= -EPSILON && u + v <= 1 + EPSILON && distance >= 0 && distance < maxDistance))
      continue;
    const isFrontFacing = determinant > 0;
    const hit: TriangleHit = { triangle, distance, weights: [1 - u - v, u, v], isFrontFacing };
    if (!options.acceptHit(hit)) continue;
    nearest = hit;
    maxDistance = distance;
  }
  return nearest;
}

/** Returns the `size` components of a vertex attribute at a point of a triangle. */
export function interpolateAttribute(
  { indices }: Mesh,
  values: Float32Array,
  size: number,
  { triangle, weights }: { triangle: number; weights: readonly number[] },
): number[] {
  return Array.from({ length: size }, (_, component) =>
    weights.reduce(
      (sum, weight, corner) =>
        sum + weight * values[indices[triangle * 3 + corner] * size + component],
      0,
    ),
  );
}
