import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import type { SimplifiedIndices } from '../geometry/simplified-mesh.ts';
import { POINTS, TRIANGLES, type Submesh } from '../model/mesh.ts';

/** @param sourceVertices For each of `positions`, its vertex in the original mesh. `submeshIndices` is alike. */
export type SimplifyTriangles = (
  indices: Uint32Array,
  positions: Float32Array,
  ratio: number,
  sourceVertices: Uint32Array,
  submeshIndices: Uint32Array,
) => Uint32Array;

/** The maximum surface deviation, as a fraction of the model's size. */
const MAX_ERROR = 0.02;

/**
 * Keeps about `ratio` of the triangles and points. Overwrites `indices`.
 *
 * @param primitives The `primitive` of each submesh.
 * @param indexCounts The `count` of each submesh.
 */
export default async function simplifyIndices(
  positions: Float32Array,
  indices: Uint32Array,
  primitives: ArrayLike<Submesh['primitive']>,
  indexCounts: Uint32Array,
  ratio: number,
  simplifyTriangles: SimplifyTriangles = simplifyForMotion,
): Promise<SimplifiedIndices> {
  await MeshoptSimplifier.ready;
  const { sourceVertices, submeshIndices } = separateSubmeshes(
    indices,
    indexCounts,
    positions.length / 3,
  );
  const keptIndices = Array.from(indexCounts, (): number[] => []);

  let start = 0;
  let triangleIndexCount = 0;
  keptIndices.forEach((kept, submesh) => {
    const end = start + indexCounts[submesh];
    const step = primitives[submesh] === POINTS ? 1 / ratio : 1;
    if (primitives[submesh] === TRIANGLES) triangleIndexCount = end;
    else for (let i = start; i < end; i += step) kept.push(indices[Math.floor(i)]);
    start = end;
  });

  if (triangleIndexCount) {
    const separated = new Float32Array(sourceVertices.length * 3);
    for (let i = 0; i < separated.length; i++)
      separated[i] = positions[sourceVertices[(i / 3) | 0] * 3 + (i % 3)];
    const triangles = simplifyTriangles(
      indices.subarray(0, triangleIndexCount),
      separated,
      ratio,
      sourceVertices,
      submeshIndices,
    );
    for (let i = 0; i < triangles.length; i += 3) {
      const [a, b, c] = triangles.subarray(i, i + 3);
      // After a collapse across a border, the majority of the corners decides.
      keptIndices[submeshIndices[submeshIndices[b] === submeshIndices[c] ? b : a]].push(a, b, c);
    }
  }

  const remap = new Map<number, number>();
  const remapped = Uint32Array.from(keptIndices.flat(), (vertex) => {
    if (!remap.has(vertex)) remap.set(vertex, remap.size);
    return remap.get(vertex)!;
  });
  return {
    sourceVertices: Uint32Array.from(remap.keys(), (vertex) => sourceVertices[vertex]),
    indices: remapped,
    indexCounts: Uint32Array.from(keptIndices, ({ length }) => length),
  };
}

/**
 * Duplicates the vertices that submeshes share, so that the simplifier preserves their borders as
 * seams. Returns each new vertex's original vertex and submesh.
 */
function separateSubmeshes(
  indices: Uint32Array,
  indexCounts: Uint32Array,
  vertexCount: number,
): { sourceVertices: Uint32Array; submeshIndices: Uint32Array } {
  const sourceVertices = new Uint32Array(indices.length);
  const submeshIndices = new Uint32Array(indices.length);
  const copies = new Int32Array(vertexCount).fill(-1);
  let copyCount = 0;
  for (let submesh = 0, i = 0; submesh < indexCounts.length; submesh++) {
    const firstCopy = copyCount;
    for (const end = i + indexCounts[submesh]; i < end; i++) {
      const vertex = indices[i];
      if (copies[vertex] < firstCopy) {
        sourceVertices[copyCount] = vertex;
        submeshIndices[copyCount] = submesh;
        copies[vertex] = copyCount++;
      }
      indices[i] = copies[vertex];
    }
  }
  return { sourceVertices: sourceVertices.subarray(0, copyCount), submeshIndices };
}

/** Preserves seams if it can. In a flat-shaded mesh every edge is a seam, so it then cannot. */
function simplifyForMotion(
  indices: Uint32Array,
  positions: Float32Array,
  ratio: number,
): Uint32Array {
  const target = Math.ceil((indices.length / 3) * ratio) * 3;
  let [result] = MeshoptSimplifier.simplify(indices, positions, 3, target, MAX_ERROR);
  if (result.length > target * 2)
    [result] = MeshoptSimplifier.simplify(result, positions, 3, target, MAX_ERROR, ['Permissive']);
  if (result.length > target * 2)
    [result] = MeshoptSimplifier.simplifySloppy(result, positions, 3, null, target, MAX_ERROR);
  return result;
}
