import { weldVertices } from '../../../geometry/weld.ts';
import type { Mesh, Vector } from '../../../model/mesh.ts';

/** Positions are stored as whole numbers of `step` from `corner`, in file space. */
export interface PositionGrid {
  corner: Vector;
  step: number;
  bitCount: number;
}

/** float32 has no more. */
const MAX_BIT_COUNT = 24;

/** Whether triangles are so small that 8-bit normals look the same as exact ones. */
export const isDenseMesh = ({ vertexCount, triangleCount }: Mesh): boolean =>
  Math.min(vertexCount, triangleCount) > 50_000;

/** Returns the coarsest grid that keeps the mesh's short edges and its smallest separate piece. */
export async function selectPositionGrid(mesh: Mesh): Promise<PositionGrid> {
  const { min, max } = mesh.bounds;
  const extent = Math.max(...max.map((value, axis) => value - min[axis])) || 1;
  const lengths = measureShortestEdges(mesh);
  const getPercentile = (fraction: number): number =>
    lengths.at(lengths.length * fraction) ?? Infinity;
  const framedExtent = Math.max(
    ...mesh.framingBounds.max.map((value, axis) => value - mesh.framingBounds.min[axis]),
  );
  const maxStep = Math.min(
    // Few vertices cost few bytes, and are often those of a part that will be measured.
    (framedExtent || extent) / 2 ** (isDenseMesh(mesh) ? 14 : 16),
    getPercentile(0.01) / 4,
    getPercentile(0.5) / 16,
    (await measureSmallestPiece(mesh)) / 16,
  );
  // Points have no edges that would tell their spacing.
  const bitCount = mesh.pointCount
    ? MAX_BIT_COUNT
    : Math.min(Math.ceil(Math.log2(extent / maxStep)), MAX_BIT_COUNT);
  return { corner: min, step: extent / (2 ** bitCount - 1), bitCount };
}

/** Returns the length of each triangle's shortest edge in ascending order, without zeros. */
function measureShortestEdges({
  attributes: { position },
  indices,
  triangleCount,
}: Mesh): Float32Array {
  const lengths = new Float32Array(triangleCount).fill(Infinity);
  for (let corner = 0; corner < triangleCount * 3; corner++) {
    const triangle = Math.floor(corner / 3);
    const length = measureDistance(
      position,
      indices[corner],
      indices[triangle * 3 + ((corner + 1) % 3)],
    );
    if (length) lengths[triangle] = Math.min(lengths[triangle], length);
  }
  return lengths.sort();
}

const measureDistance = (positions: Float32Array, a: number, b: number): number =>
  Math.sqrt(
    (positions[a * 3] - positions[b * 3]) ** 2 +
      (positions[a * 3 + 1] - positions[b * 3 + 1]) ** 2 +
      (positions[a * 3 + 2] - positions[b * 3 + 2]) ** 2,
  );

/** Returns the size of the smallest connected set of primitives that is more than a point. */
async function measureSmallestPiece({
  attributes: { position },
  indices,
  submeshes,
}: Mesh): Promise<number> {
  const parents = await weldVertices(position);
  const findRoot = (vertex: number): number => {
    while (parents[vertex] !== vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  };
  for (const { start, count, primitive } of submeshes) {
    for (let i = 0; i < count; i++) {
      if (i % primitive) parents[findRoot(indices[start + i])] = findRoot(indices[start + i - 1]);
    }
  }
  const sizes = new Float32Array(parents.length);
  for (let vertex = 0; vertex < parents.length; vertex++) {
    const root = findRoot(vertex);
    sizes[root] = Math.max(sizes[root], measureDistance(position, vertex, root));
  }
  return sizes.reduce((minimum, size) => (size ? Math.min(minimum, size) : minimum), Infinity);
}
