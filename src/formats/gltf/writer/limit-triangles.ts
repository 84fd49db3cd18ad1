import { MeshoptSimplifier, type SimplifierFlags } from 'meshoptimizer/simplifier';
import simplifyIndices, { type SimplifyTriangles } from '../../../decoders/simplify.ts';
import { buildSimplifiedMesh } from '../../../geometry/simplified-mesh.ts';
import { ATTRIBUTE_SIZES, type Mesh } from '../../../model/mesh.ts';

/** The error that a unit change of each attribute counts as. */
const ATTRIBUTE_WEIGHTS = [
  ['normal', 0.1],
  ['uv', 1],
  ['color', 0.5 / 255],
] as const;
const MATERIAL_WEIGHT = 2;
/** A `vertex_lock` flag, which keeps a seam in permissive mode. */
const PROTECT_SEAM = 2;

/** Returns a mesh of at most `maxTriangles` triangles, or `mesh` if it has no more than that. */
export async function limitTriangles(mesh: Mesh, maxTriangles: number): Promise<Mesh> {
  if (mesh.triangleCount <= maxTriangles) return mesh;
  const target = Math.floor(maxTriangles) * 3;

  const simplifyTriangles: SimplifyTriangles = (
    indices,
    positions,
    _ratio,
    sourceVertices,
    submeshIndices,
  ) => {
    const { values, weights } = interleaveAttributes(mesh, sourceVertices, submeshIndices);
    const { allSeams, uvSeams } = findSeams(mesh, positions, sourceVertices, submeshIndices);
    // Each attempt discards more: no seam, those of normals, of submeshes, of UVs, and then small pieces.
    const attempts: [SimplifierFlags[], locks: Uint8Array | null, maxError: number][] = [
      [[], null, 0.002],
      [['Permissive'], allSeams, 0.005],
      [['Permissive'], uvSeams, 0.1],
      [['Permissive'], null, 0.1],
      [['Permissive', 'Prune'], null, 0.3],
    ];
    let result = indices;
    for (const [flags, locks, maxError] of attempts) {
      const [next] = MeshoptSimplifier.simplifyWithAttributes(
        result,
        positions,
        3,
        values,
        weights.length,
        weights,
        locks,
        target,
        maxError,
        flags,
      );
      if (next.length) result = next;
      if (result.length <= target) return result;
    }
    const [sloppy] = MeshoptSimplifier.simplifySloppy(result, positions, 3, null, target, 1);
    return sloppy.length ? sloppy : result.subarray(0, target);
  };

  const result = await simplifyIndices(
    mesh.attributes.position,
    mesh.indices,
    mesh.submeshes.map(({ primitive }) => primitive),
    Uint32Array.from(mesh.submeshes, ({ count }) => count),
    1,
    simplifyTriangles,
  );
  return buildSimplifiedMesh(mesh, result);
}

/** Returns the attributes whose change counts as an error. */
function interleaveAttributes(
  { attributes, submeshes }: Mesh,
  sourceVertices: Uint32Array,
  submeshIndices: Uint32Array,
): { values: Float32Array; weights: number[] } {
  const components: { weight: number; getValue: (vertex: number) => number }[] =
    ATTRIBUTE_WEIGHTS.flatMap(([semantic, weight]) => {
      const [array, size] = [attributes[semantic], ATTRIBUTE_SIZES[semantic]];
      return [0, 1, 2].slice(0, array ? size : 0).map((axis) => ({
        weight,
        getValue: (vertex: number) => array![sourceVertices[vertex] * size + axis],
      }));
    });
  // Materials lie on a circle, at the golden angle, so that any two are apart.
  for (const project of [Math.cos, Math.sin])
    components.push({
      weight: MATERIAL_WEIGHT,
      getValue: (vertex) => project(submeshes[submeshIndices[vertex]].material * 2.4),
    });
  const values = new Float32Array(sourceVertices.length * components.length);
  components.forEach(({ getValue }, offset) => {
    for (let vertex = 0; vertex < sourceVertices.length; vertex++)
      values[vertex * components.length + offset] = getValue(vertex);
  });
  return { values, weights: components.map(({ weight }) => weight) };
}

/** Flags the vertices at which the UVs or the submesh change. */
function findSeams(
  { attributes: { uv } }: Mesh,
  positions: Float32Array,
  sourceVertices: Uint32Array,
  submeshIndices: Uint32Array,
): { allSeams: Uint8Array; uvSeams: Uint8Array } {
  const remap = MeshoptSimplifier.generatePositionRemap(positions, 3);
  const uvSeams = Uint8Array.from(remap, (first, vertex) => {
    const [a, b] = [sourceVertices[first] * 2, sourceVertices[vertex] * 2];
    return !uv || (uv[a] === uv[b] && uv[a + 1] === uv[b + 1]) ? 0 : PROTECT_SEAM;
  });
  const allSeams = uvSeams.map((flag, vertex) =>
    submeshIndices[remap[vertex]] === submeshIndices[vertex] ? flag : PROTECT_SEAM,
  );
  return { allSeams, uvSeams };
}
