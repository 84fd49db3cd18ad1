// Determines which `lit-model-NAME.js` files a model makes the element fetch.
import extractZip from '../../../src/decoders/zip.ts';
import { selectModelPaths } from '../../../src/formats/model-selection.ts';
import { readImageHeader } from '../../../src/io/images/image-header.ts';
import { isZipHeader } from '../../../src/io/zip-header.ts';
import { MIN_SIMPLIFIED_PRIMITIVES } from '../../../src/model/limits.ts';
import { hasSignature, readBlob } from '../../../src/util/chunks.ts';

const HEADER_BYTES = 1024;
const GLB_JSON_OFFSET = 20;

const startsWithText = (bytes, text) => hasSignature(bytes, [...new TextEncoder().encode(text)]);

function listImageDecoders(header) {
  try {
    return readImageHeader(header).codec ?? [];
  } catch {
    // The element cannot decode this file either.
    return [];
  }
}

function listGltfDecoders(json) {
  return [
    ...(json.includes('_meshopt_compression"') ? ['meshopt'] : []),
    ...(json.includes('"KHR_draco_mesh_compression"') ? ['draco'] : []),
  ];
}

async function listFileDecoders(path, blob) {
  const header = await readBlob(blob.slice(0, HEADER_BYTES));
  if (isZipHeader(header)) {
    const entries = [...(await extractZip(path, blob, selectModelPaths))];
    const files = entries.filter(([name, file]) => file instanceof Blob && !/\.zip$/i.test(name));
    return ['zip', ...(await listAllDecoders(files))];
  }
  if (/\.(gltf|glb)\.gz$/i.test(path)) {
    const stream = blob.stream().pipeThrough(new DecompressionStream('gzip'));
    // A server may have decompressed it already.
    const contents = await new Response(stream).blob().catch(() => blob);
    return listFileDecoders(path.slice(0, -'.gz'.length), contents);
  }
  if (startsWithText(header, 'glTF')) {
    const jsonLength = new DataView(header.buffer).getUint32(12, true);
    return listGltfDecoders(await blob.slice(GLB_JSON_OFFSET, GLB_JSON_OFFSET + jsonLength).text());
  }
  if (/^\s*\{/.test(new TextDecoder().decode(header))) return listGltfDecoders(await blob.text());
  return selectModelPaths([path]).length || /\.(mtl|bin|txt)$/i.test(path)
    ? []
    : listImageDecoders(header);
}

const listAllDecoders = async (files) =>
  (await Promise.all([...files].map((entry) => listFileDecoders(...entry)))).flat();

/** @param files A map from path to blob. */
export async function listModelDecoders(files, { format, triangles, points }) {
  return [
    ...(format === 'gltf' ? ['gltf'] : []),
    ...(triangles + points > MIN_SIMPLIFIED_PRIMITIVES ? ['simplify'] : []),
    ...new Set(await listAllDecoders(files)),
  ];
}
