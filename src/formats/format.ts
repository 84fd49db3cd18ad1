import type { FileFailure, FileResult, ResolveFile } from '../io/file-source.ts';
import type { Material } from '../model/material.ts';
import type { Mesh } from '../model/mesh.ts';
import type { Geometry } from '../model/model.ts';
import type { EncodedImage } from '../model/texture.ts';
import type { ModelWarning } from '../model/warnings.ts';
import type { Chunks } from '../util/chunks.ts';

/** Imports the default export of `lit-model-<name>.js`. */
export type ImportDecoder = <Decoder>(name: string) => Promise<Decoder>;

export interface GeometryInput {
  fileName: string;
  /** The first bytes of `chunks`. */
  header: Uint8Array;
  importDecoder: ImportDecoder;
  /** The expected byte count, or 0 if unknown. It may be wrong. */
  size: number;
  /** Already decompressed. A chunk is valid only until the next one is requested. */
  chunks: Chunks;
  /** Results are cached, so calling it here prefetches the files that `readMaterials` needs. */
  resolveFile: ResolveFile;
  /** Call between chunks. `buildPreview` runs only if the download is slow. */
  offerPreview?: (buildPreview: () => Mesh | undefined) => void;
}

export interface GeometryResult<MaterialData> {
  geometry: Geometry;
  /** The argument of `readMaterials`. It must be structured-cloneable. */
  materialData: MaterialData;
  warnings: ModelWarning[];
}

export interface MaterialInput {
  fileName: string;
  resolveFile: ResolveFile;
  /** Reads an image's header. */
  inspectImage: (blob: Blob) => Promise<EncodedImage | FileFailure>;
  /** The paths of all the files in a zip or in `load(files)`. */
  localPaths: readonly string[];
  /** The library that the `mtl` attribute names. */
  libraryOverride?: { name: string; file: FileResult };
}

export interface MaterialResult {
  /** In the order of `Submesh.material`. */
  materials: Material[];
  warnings: ModelWarning[];
}

/**
 * Converts a file to a model, in a worker. It takes two steps, so that the geometry can be
 * displayed while textures download. Both reject with a `ModelError`.
 */
export interface ModelFormat<MaterialData = unknown> {
  name: string;
  /** Matches the paths that can be the model among the files of a zip or of `load(files)`. */
  pathPattern: RegExp;
  /** The decoder that every file needs. It is fetched as soon as a URL matches `pathPattern`. */
  decoder?: string;
  /** Whether a file that starts with `header` has this format. Absent if it has no signature. */
  matchesHeader?(header: Uint8Array): boolean;
  readGeometry(input: GeometryInput): Promise<GeometryResult<MaterialData>>;
  readMaterials(data: MaterialData, input: MaterialInput): Promise<MaterialResult>;
}
