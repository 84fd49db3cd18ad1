import type { Mesh } from '../model/mesh.ts';
import { memoize } from '../util/cache.ts';
import { runTimeSliced } from '../util/time-slicing.ts';

/** Triangles per leaf, and leaves per branch. */
export const BRANCHING_FACTOR = 64;
/** A box is min x, y, z, then max x, y, z. */
export const BOX_STRIDE = 6;
const LEAVES_PER_BATCH = 256;

/** A two-level bounding volume hierarchy over consecutive triangles. */
export interface Bvh {
  leafBoxes: Float32Array;
  branchBoxes: Float32Array;
}

export const createEmptyBoxes = (count: number): Float32Array =>
  new Float32Array(count * BOX_STRIDE).map((_, i) => (i % BOX_STRIDE < 3 ? Infinity : -Infinity));

/** Expands the box at index `box` to contain the vertices of the indices `start` to `end`. */
export function expandBox(
  boxes: Float32Array,
  box: number,
  { attributes: { position: positions }, indices }: Mesh,
  start: number,
  end: number,
): void {
  const offset = box * BOX_STRIDE;
  for (let index = start; index < end; index++) {
    for (let axis = 0; axis < 3; axis++) {
      const value = positions[indices[index] * 3 + axis];
      if (value < boxes[offset + axis]) boxes[offset + axis] = value;
      if (value > boxes[offset + axis + 3]) boxes[offset + axis + 3] = value;
    }
  }
}

const finishedBvhs = new WeakMap<Mesh, Bvh>();

/** Returns the hierarchy if it is built. Otherwise it starts building it. */
export function peekBvh(mesh: Mesh): Bvh | undefined {
  void getBvh(mesh);
  return finishedBvhs.get(mesh);
}

/** Triangles are not sorted, because files already list them in a spatially coherent order. */
export const getBvh = memoize(async (mesh: Mesh): Promise<Bvh> => {
  const leafCount = Math.ceil(mesh.triangleCount / BRANCHING_FACTOR);
  const leafBoxes = createEmptyBoxes(leafCount);
  const branchBoxes = createEmptyBoxes(Math.ceil(leafCount / BRANCHING_FACTOR));
  const buildLeaves = (startLeaf: number, endLeaf: number): void => {
    for (let leaf = startLeaf; leaf < endLeaf; leaf++) {
      const end = Math.min((leaf + 1) * BRANCHING_FACTOR, mesh.triangleCount) * 3;
      expandBox(leafBoxes, leaf, mesh, leaf * BRANCHING_FACTOR * 3, end);
      const branchOffset = Math.floor(leaf / BRANCHING_FACTOR) * BOX_STRIDE;
      for (let i = 0; i < BOX_STRIDE; i++) {
        branchBoxes[branchOffset + i] = (i < 3 ? Math.min : Math.max)(
          branchBoxes[branchOffset + i],
          leafBoxes[leaf * BOX_STRIDE + i],
        );
      }
    }
  };
  // `peekBvh` gets the hierarchy of a small mesh on its first call.
  if (leafCount <= LEAVES_PER_BATCH) buildLeaves(0, leafCount);
  else await runTimeSliced(leafCount, buildLeaves, LEAVES_PER_BATCH);
  const bvh = { leafBoxes, branchBoxes };
  finishedBvhs.set(mesh, bvh);
  return bvh;
});
