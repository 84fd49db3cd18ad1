import {
  isFailure,
  type FileFailure,
  type FileResult,
  type ResolveFile,
} from '../../io/file-source.ts';
import { getErrorMessage } from '../../model/errors.ts';
import { MAX_LIBRARY_BYTES } from '../../model/limits.ts';
import { readBlob } from '../../util/chunks.ts';
import { parseMtl, type MtlLibrary } from './parse-mtl.ts';

export interface LoadedLibrary extends MtlLibrary {
  name: string;
  /** The base of its references. Absent for the materials inside an OBJ file. */
  location?: string;
}

/** Bounds the downloads that may be unused, as one library can serve many models. */
const MAX_PREFETCHED_TEXTURES = 6;

/** Matches a byte order mark, or two ASCII characters, in either byte order. */
// oxlint-disable-next-line no-control-regex -- UTF-16 has a zero byte in each ASCII character
const UTF16_START = /^(ÿþ|þÿ|[^\0]\0[^\0]\0|\0[^\0]\0[^\0])/;

export async function loadLibrary(file: FileResult): Promise<LoadedLibrary | FileFailure> {
  if (isFailure(file)) return file;
  const createFailure = (problem: string): FileFailure => ({ problem, type: 'unavailable' });
  if (file.blob.size > MAX_LIBRARY_BYTES) return createFailure('is over the limit of 64 MiB.');
  try {
    const bytes = await readBlob(file.blob);
    if (UTF16_START.test(String.fromCharCode(...bytes.subarray(0, 4))))
      return createFailure('is UTF-16 text. Save it as UTF-8.');
    return { ...parseMtl(file.name, bytes), name: file.name, location: file.location };
  } catch (error) {
    return createFailure(`could not be read: ${getErrorMessage(error)}`);
  }
}

/** Starts the downloads of a library and of its first textures. */
export async function prefetchLibrary(path: string, resolveFile: ResolveFile): Promise<void> {
  const library = await loadLibrary(await resolveFile(path));
  if (isFailure(library)) return;
  const paths = [...library.materials.values()].flatMap(({ maps }) =>
    [maps.color ?? maps.ambient, maps.mask, maps.normal ?? maps.bump].flatMap(
      (map) => map?.path ?? [],
    ),
  );
  for (const texturePath of paths.slice(0, MAX_PREFETCHED_TEXTURES))
    void resolveFile(texturePath, library.location);
}
