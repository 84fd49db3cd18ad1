// The library is given every buffer, and no image, so it never fetches or copies anything itself.
import { BufferUtils, GLB_BUFFER, type GLTF, type JSONDocument } from '@gltf-transform/core';
import { isFailure } from '../../../io/file-source.ts';
import { ModelError } from '../../../model/errors.ts';
import { readBlob, type Bytes } from '../../../util/chunks.ts';
import type { GeometryInput } from '../../format.ts';
import { describeFailure } from '../../image-loader.ts';
import { checkFileSize } from '../../limit-checks.ts';
import type { ImageReference } from '../gltf-types.ts';

export const MESHOPT_EXTENSION = 'EXT_meshopt_compression';
const KHR_MESHOPT_EXTENSION = 'KHR_meshopt_compression';

const isDataUri = (uri: string): boolean => /^data:/i.test(uri);

/** Some exporters write a path without encoding it. */
function decodeUri(uri: string): string {
  try {
    return /^https?:/i.test(uri) ? uri : decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

/** The library knows only the `EXT_` name, and its decoder reads both. */
export function renameMeshoptExtension(json: GLTF.IGLTF): void {
  const rename = (name: string): string =>
    name === KHR_MESHOPT_EXTENSION ? MESHOPT_EXTENSION : name;
  json.extensionsUsed = json.extensionsUsed?.map(rename);
  json.extensionsRequired = json.extensionsRequired?.map(rename);
  for (const { extensions } of [...(json.buffers ?? []), ...(json.bufferViews ?? [])]) {
    if (extensions) extensions[MESHOPT_EXTENSION] ??= extensions[KHR_MESHOPT_EXTENSION];
  }
}

/** Replaces each buffer's `uri` with its key in the result. */
export async function loadBuffers(
  { buffers = [] }: GLTF.IGLTF,
  { fileName, resolveFile }: GeometryInput,
): Promise<Record<string, Bytes>> {
  let totalBytes = 0;
  const loadBuffer = async (uri: string): Promise<Bytes> => {
    if (isDataUri(uri)) return BufferUtils.createBufferFromDataURI(uri);
    const path = decodeUri(uri);
    const file = await resolveFile(path);
    if (isFailure(file))
      throw new ModelError(
        'not-obj',
        describeFailure(
          `${fileName}: the buffer "${path}"`,
          path,
          file,
          'Put it beside the model, and open local files together.',
        ),
      );
    checkFileSize(fileName, (totalBytes += file.blob.size));
    return readBlob(file.blob);
  };
  const entries = buffers.map(async (buffer, index) => {
    const { uri, extensions } = buffer;
    const isFallback = (extensions?.[MESHOPT_EXTENSION] as { fallback?: boolean } | undefined)
      ?.fallback;
    if (!uri) return [];
    const key = (buffer.uri = `buffer-${index}`);
    return isFallback ? [] : [[key, await loadBuffer(uri)] as const];
  });
  return Object.fromEntries((await Promise.all(entries)).flat());
}

export const getBufferBytes = ({ json, resources }: JSONDocument, buffer: number): Bytes =>
  resources[json.buffers?.[buffer]?.uri || GLB_BUFFER] ?? new Uint8Array(0);

/** Returns the images, and leaves each with its index as its `uri`. */
export function detachImages(jsonDocument: JSONDocument): ImageReference[] {
  const { json } = jsonDocument;
  const images = (json.images ?? []).map(
    ({ uri = '', bufferView, name }, index): ImageReference => {
      if (bufferView === undefined && !isDataUri(uri)) return { path: decodeUri(uri) };
      const path = `images[${index}]${name ? ` ${name}` : ''}`;
      if (bufferView === undefined)
        return { path, blob: new Blob([BufferUtils.createBufferFromDataURI(uri)]) };
      const { buffer, byteOffset = 0, byteLength } = json.bufferViews![bufferView];
      const bytes = getBufferBytes(jsonDocument, buffer).subarray(
        byteOffset,
        byteOffset + byteLength,
      );
      return { path, blob: new Blob([bytes]) };
    },
  );
  json.images = images.map((_, index) => ({ uri: String(index) }));
  return images;
}
