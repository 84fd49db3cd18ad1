import { BlobReader, ZipReader, type FileEntry } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { isFailure, type FileFailure } from '../io/file-source.ts';
import { MACOS_METADATA, type LocalFiles } from '../io/local-files.ts';
import { decodePath } from '../io/paths.ts';
import {
  createTooLargeError,
  createUnreadableError,
  isModelError,
  ModelError,
} from '../model/errors.ts';
import { MAX_FILE_BYTES } from '../model/limits.ts';

/** The other formats that download sites include beside the model. */
const UNUSED_ENTRY = /\.(blend\d?|fbx|max|m[ab]|c4d|obj|stl|ply|glb|gltf|dae|3ds|ztl|usdz)$/i;
const ZIP_PATH = /\.zip$/i;
const MAX_NESTED_ZIPS = 4;
const STORED = 0;
const DEFLATE = 8;
const METHOD_NAMES: Partial<Record<number, string>> = {
  9: 'Deflate64',
  12: 'bzip2',
  14: 'LZMA',
  93: 'Zstandard',
  95: 'XZ',
  98: 'PPMd',
};

/** A failure matters only if the model needs the entry, so it is returned rather than thrown. */
async function extractEntry(entry: FileEntry, zipName: string): Promise<Blob | FileFailure> {
  const { encrypted, compressionMethod: method } = entry;
  const createFailure = (problem: string, type: FileFailure['type']): FileFailure => ({
    problem: `in ${zipName} ${problem}`,
    type,
  });
  if (encrypted) return createFailure('is encrypted. Pack it without a password.', 'unavailable');
  if (method !== STORED && method !== DEFLATE) {
    const problem = `uses the compression method ${METHOD_NAMES[method] ?? method}. Pack it with Deflate.`;
    return createFailure(problem, 'unavailable');
  }
  try {
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
    const extraction = entry.getData(writable, { checkCrc32: true });
    return (await Promise.all([new Response(readable).blob(), extraction]))[0];
  } catch {
    const problem = 'is damaged: it does not match its checksum. Download or pack the zip again.';
    return createFailure(problem, 'corrupt');
  }
}

export default async function extractZip(
  zipName: string,
  zip: Blob,
  selectModelPaths: (paths: string[]) => string[],
): Promise<LocalFiles> {
  const files = new Map<string, NonNullable<ReturnType<LocalFiles['get']>>>();
  let totalBytes = 0;

  const extractArchive = async (archive: Blob, pathPrefix: string): Promise<void> => {
    const reader = new ZipReader(new BlobReader(archive), {
      useWebWorkers: false,
      strictness: 'tolerant',
    });
    const allEntries = (await reader.getEntries())
      .filter((entry) => !entry.directory)
      .filter(({ filename }) => !MACOS_METADATA.test(filename));
    const modelPaths = new Set(selectModelPaths(allEntries.map(({ filename }) => filename)));
    const entries = allEntries.filter(
      ({ filename }) => modelPaths.has(filename) || !UNUSED_ENTRY.test(filename),
    );
    // Extraction fails as soon as an entry exceeds its declared size.
    for (const { uncompressedSize } of entries) totalBytes += uncompressedSize;
    if (totalBytes > MAX_FILE_BYTES)
      throw createTooLargeError(zipName, 'its uncompressed size exceeds 2 GiB');
    for (const entry of entries) {
      const result = await extractEntry(entry, zipName);
      const file = isFailure(result) ? { ...result, size: entry.uncompressedSize } : result;
      // Many archivers set the UTF-8 flag wrongly, so the name's bytes decide.
      files.set(pathPrefix + decodePath(entry.rawFilename), file);
      // A UTF-8 reference can also match the name in code page 437, or in the Unicode extra field.
      if (!modelPaths.has(entry.filename) && !ZIP_PATH.test(entry.filename))
        files.set(pathPrefix + entry.filename, file);
    }
  };

  try {
    await extractArchive(zip, '');
    // Some sites put the author's zip inside another, with the textures beside it.
    const nestedZips = [...files].filter(([path]) => ZIP_PATH.test(path));
    if (selectModelPaths([...files.keys()]).length) return files;
    for (const [path, file] of nestedZips.slice(0, MAX_NESTED_ZIPS)) {
      if (isFailure(file)) throw new ModelError('not-obj', `${path} ${file.problem}`);
      await extractArchive(file, `${path}/`);
    }
    return files;
  } catch (error) {
    if (isModelError(error)) throw error;
    const content = 'a damaged or incomplete zip';
    throw createUnreadableError(zipName, content, 'Download or pack it again.');
  }
}
