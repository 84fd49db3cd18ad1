import { ALL_EDGES, TRIANGLES, type Mesh } from '../model/mesh.ts';
import { gatherVertices } from './gather-vertices.ts';

export interface SimplifiedIndices {
  /** For each remaining vertex, its index in the original mesh. */
  sourceVertices: Uint32Array<ArrayBuffer>;
  indices: Uint32Array<ArrayBuffer>;
  /** The index count of each submesh. */
  indexCounts: Uint32Array<ArrayBuffer>;
}

/** Returns a mesh with the submeshes of `mesh`, of which some may be empty. */
export async function buildSimplifiedMesh(
  mesh: Mesh,
  { sourceVertices, indices, indexCounts }: SimplifiedIndices,
): Promise<Mesh> {
  let end = 0;
  let triangleCount = 0;
  const submeshes = mesh.submeshes.map((submesh, index) => {
    const count = indexCounts[index];
    end += count;
    if (submesh.primitive === TRIANGLES) triangleCount = end / 3;
    return { ...submesh, start: end - count, count };
  });
  return {
    ...mesh,
    ...(await gatherVertices(mesh, sourceVertices)),
    indices,
    polygonEdges: new Uint8Array(triangleCount).fill(ALL_EDGES),
    submeshes,
    triangleCount,
  };
}
