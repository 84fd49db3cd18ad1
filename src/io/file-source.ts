import type { Chunks } from '../util/chunks.ts';

/** A file that a model refers to, such as a material library or an image. */
export interface ResolvedFile {
  /** A URL, or a path among local files. It identifies the file. */
  location: string;
  name: string;
  blob: Blob;
}

/** Why a file is unavailable. */
export interface FileFailure {
  /** A predicate for the file's name, such as "could not be fetched: HTTP status 403." */
  problem: string;
  /**
   * - `missing`: it does not exist, so another candidate may be tried.
   * - `unavailable`: it may exist, so no other file may replace it.
   * - `corrupt`: its archive is damaged, which fails the load.
   */
  type: 'missing' | 'unavailable' | 'corrupt';
}

export type FileResult = ResolvedFile | FileFailure;

export const NOT_FOUND: FileFailure = { problem: 'was not found.', type: 'missing' };

export const isFailure = (result: object): result is FileFailure => 'problem' in result;

/**
 * Finds the file that `reference` names.
 *
 * @param base The `location` of the referring file. The default is the model's own.
 */
export type ResolveFile = (reference: string, base?: string) => Promise<FileResult>;

/** A file that is being read, from the network or from a blob. */
export interface FileStream {
  name: string;
  /** The expected byte count, or 0 if unknown. */
  size: number;
  chunks: Chunks;
  /** The consumer pushes the buffer of each chunk that it has finished with, for reuse. */
  bufferPool: ArrayBuffer[];
}

/** The main file of a model, and the means to find the files that it refers to. */
export interface FileSource {
  stream: FileStream;
  resolveFile: ResolveFile;
  /** The paths of the other files in a zip or in `load(files)`. */
  localPaths: readonly string[];
}
