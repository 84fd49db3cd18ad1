import type { ExportOptions } from '../formats/registry.ts';
import { listAttributes, listBuffers, type Mesh } from '../model/mesh.ts';
import type { Model, UpAxis } from '../model/model.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { copyTimeSliced } from '../util/time-slicing.ts';

export type { ExportOptions };

/** Writes `model` as a GLB in a worker. `model` must be retained by the renderer. */
export async function exportGlb(
  { workers, assets, renderer }: Runtime,
  model: Model,
  up: UpAxis,
  { maxTriangles, maxTextureSize }: ExportOptions,
): Promise<Blob> {
  const options = {
    maxTriangles: maxTriangles ?? undefined,
    maxTextureSize: maxTextureSize ?? undefined,
  };
  for (const [name, value] of Object.entries(options)) {
    if (value !== undefined && !(value >= 1))
      throw new RangeError(`${name} must be at least 1, not ${value}.`);
  }
  const materials = await renderer.resolveMaterials(model);
  const mesh = await copyMesh(model.mesh);
  return workers.run(new AbortController().signal, (callWorker) =>
    callWorker(
      'exportGlb',
      [assets.getDecoderUrls(), { ...model, mesh, materials, up }, options],
      listBuffers(mesh),
    ),
  );
}

/** Cloning a large mesh in `postMessage` would block the page. */
async function copyMesh(mesh: Mesh): Promise<Mesh> {
  const attributes = { ...mesh.attributes };
  for (const [semantic, array] of listAttributes(mesh))
    Object.assign(attributes, { [semantic]: await copyTimeSliced(array) });
  return {
    ...mesh,
    attributes,
    indices: await copyTimeSliced(mesh.indices),
    polygonEdges: await copyTimeSliced(mesh.polygonEdges),
  };
}
