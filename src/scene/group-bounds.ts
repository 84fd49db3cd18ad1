import { createEmptyBoxes, expandBox } from '../geometry/bvh.ts';
import type { Bounds, Mesh, Submesh, Vector } from '../model/mesh.ts';
import type { Geometry } from '../model/model.ts';
import { getOrCreate, memoize } from '../util/cache.ts';
import { TimeSlicer } from '../util/time-slicing.ts';
import type { Draw } from './draw-list.ts';
import { createTranslation, multiplyMatrices, type Matrix } from './matrix.ts';
import type { SceneTransform } from './scene-transform.ts';
import { add, lerp, scale } from './vector.ts';

/** Boxes are min x, y, z, then max x, y, z, of mesh positions. */
type Box = readonly number[];

const getSubmeshBox = memoize((mesh: Mesh, { start, count }: Submesh): Float32Array => {
  const box = createEmptyBoxes(1);
  expandBox(box, 0, mesh, start, start + count);
  return box;
});

const getSubmeshesByGroup = memoize((mesh: Mesh, nodes: Geometry['nodes']) => {
  const submeshesByGroup = new Map<number, Submesh[]>();
  for (const submesh of mesh.submeshes) {
    for (const group of nodes[submesh.node].groups)
      getOrCreate(submeshesByGroup, group, () => []).push(submesh);
  }
  return submeshesByGroup;
});

const computeGroupBox = memoize((mesh: Mesh, nodes: Geometry['nodes'], group: number): Box => {
  const boxes =
    getSubmeshesByGroup(mesh, nodes)
      .get(group)
      ?.map((submesh) => getSubmeshBox(mesh, submesh)) ?? [];
  const mergeBoxes = (a: Box, b: Float32Array): Box =>
    a.map((value, i) => (i < 3 ? Math.min : Math.max)(value, b[i]));
  return boxes.reduce(mergeBoxes, [...(boxes[0] ?? new Float32Array(6))]);
});

export const getGroupBox = ({ mesh, nodes }: Geometry, group: number): Box =>
  computeGroupBox(mesh, nodes, group);

/** Fills the cache of `getGroupBox` in time slices. */
export async function prepareGroupBoxes({ mesh }: Geometry): Promise<void> {
  const slicer = new TimeSlicer();
  for (const submesh of mesh.submeshes) {
    getSubmeshBox(mesh, submesh);
    await slicer.yieldIfDue();
  }
}

export const getBoxCenter = (box: Box): Vector => lerp(box, box.slice(3), 0.5);

export const listBoxCorners = (box: Box): Vector[] =>
  [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [box[i & 1 ? 3 : 0], box[i & 2 ? 4 : 1], box[i & 4 ? 5 : 2]]);

/** Returns the bounds of `group` in file space. */
export function getGroupBounds(geometry: Geometry, group: number): Bounds {
  const box = getGroupBox(geometry, group);
  return { min: add(box, geometry.mesh.origin), max: add(box.slice(3), geometry.mesh.origin) };
}

/** Returns `transform` with its origin moved to the center of `group`. */
export function centerOnGroup(transform: Matrix, geometry: Geometry, group: number): Matrix {
  const center = getBoxCenter(getGroupBox(geometry, group));
  return multiplyMatrices(
    createTranslation(center),
    transform,
    createTranslation(scale(center, -1)),
  );
}

/** Returns a radius about the origin that contains `box` after `matrix`. It is exact for a translation. */
function computeBoxRadius(box: Box, matrix: Matrix): number {
  let radiusSquared = 0;
  for (let row = 0; row < 3; row++) {
    let [min, max] = [matrix[12 + row], matrix[12 + row]];
    for (let column = 0; column < 3; column++) {
      const factor = matrix[column * 4 + row];
      min += factor * box[factor < 0 ? column + 3 : column];
      max += factor * box[factor < 0 ? column : column + 3];
    }
    radiusSquared += Math.max(-min, max) ** 2;
  }
  return Math.sqrt(radiusSquared);
}

/** Returns the scene-space radius about the origin that contains the transformed `draws`. */
export const computeBoundingRadius = memoize(
  (
    geometry: Geometry,
    draws: readonly Draw[],
    unitLength: SceneTransform['unitLength'],
  ): number => {
    let radius = unitLength;
    for (const { transform, node } of draws) {
      if (!transform) continue;
      for (const group of geometry.nodes[node].groups)
        radius = Math.max(radius, computeBoxRadius(getGroupBox(geometry, group), transform));
    }
    return radius / unitLength;
  },
);
