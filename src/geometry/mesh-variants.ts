import type { Mesh } from '../model/mesh.ts';
import { memoize } from '../util/cache.ts';
import { runTimeSliced } from '../util/time-slicing.ts';
import { gatherVertices } from './gather-vertices.ts';
import { writeNormalized, writePolygonNormal } from './normal-math.ts';
import { computeSmoothNormals } from './smooth-normals.ts';

export const NORMAL_MODES = ['auto', 'smooth', 'flat'] as const;
export type NormalMode = (typeof NORMAL_MODES)[number];

type VariantKey = [mesh: Mesh, normalMode: NormalMode, needsEdgeFlags: boolean];

const getVariantSlot = memoize<VariantKey, { variant?: Mesh }>(() => ({}));

/** Returns `mesh` with the given normals, and with the `edgeFlags` attribute if it is needed. */
export const getMeshVariant = async (...key: VariantKey): Promise<Mesh> =>
  (getVariantSlot(...key).variant ??= await createVariant(...key));

/** Returns what `getMeshVariant` has already resolved to. */
export const peekMeshVariant = (...key: VariantKey): Mesh | undefined =>
  getVariantSlot(...key).variant;

async function createVariant(...[mesh, normalMode, needsEdgeFlags]: VariantKey): Promise<Mesh> {
  if (normalMode === 'flat') return getFlatMesh(mesh);
  const shaded = normalMode === 'smooth' ? await getSmoothMesh(mesh) : mesh;
  return needsEdgeFlags ? getUnweldedMesh(shaded) : shaded;
}

const getSmoothMesh = memoize(async (mesh: Mesh): Promise<Mesh> => ({
  ...mesh,
  attributes: { ...mesh.attributes, normal: await computeSmoothNormals(mesh) },
}));

const getUnweldedMesh = memoize(unweldMesh);

const getFlatMesh = memoize(async (source: Mesh): Promise<Mesh> => {
  const mesh = await unweldMesh(source);
  const { position: positions, normal: normals } = mesh.attributes;
  const normal = new Float64Array(3);
  await runTimeSliced(mesh.triangleCount, (startTriangle, endTriangle) => {
    for (let start = startTriangle * 3; start < endTriangle * 3; start += 3) {
      writePolygonNormal(normal, positions, mesh.indices, start, start + 3);
      for (let corner = start; corner < start + 3; corner++)
        writeNormalized(normals, corner * 3, normal, 0);
    }
  });
  return mesh;
});

/** Returns a copy of `mesh` with one vertex per index, and the `edgeFlags` attribute. */
async function unweldMesh(mesh: Mesh): Promise<Mesh> {
  const indices = new Uint32Array(mesh.indices.length);
  const edgeFlags = new Uint8Array(indices.length);
  await runTimeSliced(indices.length, (start, end) => {
    for (let index = start; index < end; index++) indices[index] = index;
    for (let index = start; index < Math.min(end, mesh.triangleCount * 3); index++)
      edgeFlags[index] = mesh.polygonEdges[(index / 3) | 0] | ((index % 3) << 3);
  });
  const { attributes, vertexCount } = await gatherVertices(mesh, mesh.indices);
  return { ...mesh, indices, vertexCount, attributes: { ...attributes, edgeFlags } };
}
