import type { ModelFormat } from './format.ts';
import { gltfFormat } from './gltf/gltf-format.ts';
import { objFormat } from './obj/obj-format.ts';
import { plyFormat } from './ply/ply-format.ts';
import { stlFormat } from './stl/stl-format.ts';

export type { ExportOptions, WriteGlb } from './gltf/gltf-types.ts';

/** Among files of several formats, the earliest here is shown. */
export const FORMATS: readonly ModelFormat[] = [objFormat, gltfFormat, plyFormat, stlFormat];
