// The entry point of `lit-model/obj`. Its types are public, and independent of `src/model`.
import type { Bounds, Vector } from '../../model/mesh.ts';
import type { ModelWarning } from '../../model/warnings.ts';
import { iterateStream, type Bytes, type Chunks } from '../../util/chunks.ts';
import { readWithDetectedFormat } from '../format-detection.ts';
import { ObjParser, type ObjParseResult } from './obj-parser.ts';
import type { MaterialUse, Reference } from './obj-types.ts';

export { ModelError, type ErrorCode } from '../../model/errors.ts';
export type { WarningCode } from '../../model/warnings.ts';
export type { Bounds, MaterialUse, ModelWarning, Reference, Vector };

/** A range of `indices` whose primitives share every property below. */
export interface Range {
  /** Indices per primitive: 3 for triangles, 2 for lines, 1 for points. */
  corners: number;
  /** Index into `materials`. */
  material: number;
  /** Index into `groups` of the `o` statement, or -1. */
  object: number;
  /** Index into `groups` of the `g` statement, or -1. */
  group: number;
  /** Whether the primitives have texture coordinates. */
  mapped: boolean;
  start: number;
  count: number;
}

/** Indexed geometry, ready for a GPU. */
export interface Mesh {
  /** x, y, z per vertex, relative to `origin`. */
  positions: Float32Array<ArrayBuffer>;
  /** x, y, z per vertex: unit length, or zero on lines and points that have none. */
  normals: Float32Array<ArrayBuffer>;
  /** u, v per vertex. */
  uvs: Float32Array<ArrayBuffer> | null;
  /** sRGB red, green and blue per vertex, then 255 if the vertex has a color and 0 if not. */
  colors: Uint8Array<ArrayBuffer> | null;
  /** Triangles, then lines, then points. May be a view of a longer buffer. */
  indices: Uint32Array<ArrayBuffer>;
  /** Per triangle. Bit i is set if the edge that starts at corner i bounds the file's polygon. */
  edges: Uint8Array<ArrayBuffer>;
  /** Partitions `indices` in order, sorted by material. */
  ranges: Range[];
  /** The center of `bounds`, not counting the vertices of a `stray-geometry` warning. */
  origin: Vector;
  /** In the file's coordinates, at full precision. */
  bounds: Bounds;
  triangles: number;
  lines: number;
  points: number;
  vertices: number;
}

export interface ParsedObj extends Mesh {
  /** The names of `o` and `g` statements. */
  groups: string[];
  /** The names of `usemtl` statements. Elements before the first have the empty name. */
  materials: MaterialUse[];
  /** The paths of `mtllib` statements. */
  libraries: Reference[];
  warnings: ModelWarning[];
}

export type ObjSource =
  | Uint8Array
  | ArrayBuffer
  | ReadableStream<Uint8Array>
  | AsyncIterable<Uint8Array>;

/**
 * Parses an OBJ file, plain or gzipped, into indexed typed arrays. Rejects with a `ModelError`.
 *
 * @param options.name The file name in errors and warnings.
 */
export function parseObj(source: ObjSource, { name = 'model.obj' } = {}): Promise<ParsedObj> {
  return readWithDetectedFormat(name, iterateSource(source), [{}], async (_, chunks) => {
    const parser = new ObjParser(name, (source as Partial<Bytes>).byteLength ?? 0);
    for await (const chunk of chunks) parser.push(chunk);
    return toParsedObj(parser.finish());
  });
}

async function* iterateSource(source: ObjSource): Chunks {
  if (ArrayBuffer.isView(source)) yield source as Bytes;
  else if (source instanceof ArrayBuffer) yield new Uint8Array(source);
  else if (source instanceof ReadableStream) yield* iterateStream(source as ReadableStream<Bytes>);
  else if (Symbol.asyncIterator in Object(source)) yield* source as Chunks;
  else throw new TypeError('parseObj: source must be bytes or a stream of bytes.');
}

const toParsedObj = ({
  mesh,
  nodes,
  groups,
  materials,
  libraries,
  warnings,
}: ObjParseResult): ParsedObj => ({
  positions: mesh.attributes.position,
  normals: mesh.attributes.normal,
  uvs: mesh.attributes.uv ?? null,
  colors: mesh.attributes.color ?? null,
  indices: mesh.indices,
  edges: mesh.polygonEdges,
  ranges: mesh.submeshes.map(({ primitive, material, node, hasUvs, start, count }) => ({
    corners: primitive,
    material,
    object: nodes[node].object,
    group: nodes[node].group,
    mapped: hasUvs,
    start,
    count,
  })),
  origin: mesh.origin,
  bounds: mesh.bounds,
  triangles: mesh.triangleCount,
  lines: mesh.lineCount,
  points: mesh.pointCount,
  vertices: mesh.vertexCount,
  groups,
  materials,
  libraries,
  warnings,
});
