import { ModelError } from '../model/errors.ts';
import {
  isFailure,
  NOT_FOUND,
  type FileFailure,
  type FileSource,
  type ResolveFile,
} from './file-source.ts';
import { createFileStream } from './file-stream.ts';
import { getBaseName, resolvePath } from './paths.ts';

/** The files of a zip or of `load(files)`, by path. A failure is an entry that can't be extracted. */
export type LocalFiles = ReadonlyMap<string, Blob | (FileFailure & { size: number })>;

export const MACOS_METADATA = /(^|\/)(__MACOSX\/|\._)/;

export function indexFilesByPath(blobs: readonly Blob[]): LocalFiles {
  const getPath = (file: Partial<File>, index: number): string =>
    file.webkitRelativePath || file.name || `File ${index + 1}`;
  const entries = blobs.map((blob, index) => [getPath(blob, index), blob] as const);
  return new Map(entries.filter(([path]) => !MACOS_METADATA.test(path)));
}

/** macOS stores names in decomposed form, and Windows ignores their case. */
const normalizeName = (name: string): string => name.normalize().toLowerCase();

const splitPath = (path: string): string[] => normalizeName(path).split(/[\\/]+/);

/** Returns how many leading segments `a` and `b` share. */
function countCommonSegments(a: string[], b: string[]): number {
  const index = a.findIndex((segment, i) => segment !== b[i]);
  return index < 0 ? a.length : index;
}

/**
 * Selects among the `candidates` that have the base name of `reference`: the exact path, then the
 * longest common path suffix, then the nearest to `base`.
 */
function selectCandidate(
  candidates: string[],
  reference: string,
  base: string,
): string | undefined {
  const expected = resolvePath(base, reference);
  const suffix = splitPath(reference).toReversed();
  const getRank = (path: string): number[] => [
    Number(resolvePath('', path) === expected),
    Number(normalizeName(resolvePath('', path)) === normalizeName(expected)),
    countCommonSegments(splitPath(path).toReversed(), suffix),
    countCommonSegments(splitPath(path), splitPath(base)),
  ];
  const compareRanks = (a: number[], b: number[]): number =>
    a.map((value, i) => b[i] - value).find(Boolean) ?? 0;
  return candidates.toSorted((a, b) => compareRanks(getRank(a), getRank(b)))[0];
}

export function openLocalFile(files: LocalFiles, modelPath: string): FileSource {
  const pathsByName = Map.groupBy(files.keys(), (path) => normalizeName(getBaseName(path)));
  const resolveFile: ResolveFile = async (reference, base = modelPath) => {
    const candidates = pathsByName.get(normalizeName(getBaseName(reference))) ?? [];
    const location = selectCandidate(candidates, reference, base);
    if (!location) return NOT_FOUND;
    const blob = files.get(location)!;
    return isFailure(blob) ? blob : { location, name: getBaseName(location), blob };
  };
  const name = getBaseName(modelPath);
  const blob = files.get(modelPath)!;
  if (isFailure(blob)) throw new ModelError('not-obj', `${name.toWellFormed()} ${blob.problem}`);
  return {
    stream: createFileStream(name, blob.stream(), blob.size),
    resolveFile,
    // A zip entry can have two paths.
    localPaths: [...new Map([...files].map(([path, file]) => [file, path])).values()],
  };
}
