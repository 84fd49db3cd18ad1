import { allocateZeroed, freeArrays } from './growable-array.ts';
import type { RawGeometry } from './raw-geometry.ts';

/** Each vertex's indices into the attribute arrays of a `RawGeometry`, at `vertex + 1`. */
export interface VertexTable {
  vertexCount: number;
  positionIndices: Int32Array<ArrayBuffer>;
  uvIndices: Int32Array<ArrayBuffer>;
  normalIndices: Int32Array<ArrayBuffer>;
  /** The values of `RawGeometry.cornerColors`. */
  packedColors: Int32Array<ArrayBuffer>;
}

/** Bounds the search at a position that many faces share, at the cost of duplicate vertices. */
const MAX_CHAIN_LENGTH = 16;

/** Merges equal corners into vertices, and overwrites `raw.cornerPositions` with vertex indices. */
export function mergeCorners(raw: RawGeometry): VertexTable {
  const corners = raw.cornerPositions.data;
  const cornerUvs = raw.cornerUvs.data;
  const cornerNormals = raw.cornerNormals.data;
  const cornerColors = raw.cornerColors.data;
  const hasColors = raw.cornerColors.length > 0;
  const hasUvs = raw.cornerUvs.length > 0;
  const hasNormals = raw.cornerNormals.length > 0;
  // The worst case is one vertex per corner. Pages that are never written use no memory.
  const capacity = raw.cornerPositions.length + 1;
  const positionIndices = new Int32Array(capacity);
  const uvIndices = new Int32Array(hasUvs ? capacity : 0);
  const normalIndices = new Int32Array(hasNormals ? capacity : 0);
  const packedColors = new Int32Array(hasColors ? capacity : 0);
  // The vertices at one position form a linked list, newest first.
  const chainHeads = allocateZeroed(Int32Array, raw.positions.length / 3);
  const chainLinks = new Int32Array(capacity);
  let vertexCount = 0;

  const matchesCorner = (vertex: number, corner: number): boolean =>
    (!hasUvs || uvIndices[vertex] === cornerUvs[corner]) &&
    (!hasNormals || normalIndices[vertex] === cornerNormals[corner]) &&
    (!hasColors || packedColors[vertex] === cornerColors[corner]);

  const searchChain = (vertex: number, corner: number): number => {
    for (let remaining = MAX_CHAIN_LENGTH; --remaining && (vertex = chainLinks[vertex]);) {
      if (matchesCorner(vertex, corner)) return vertex;
    }
    return 0;
  };

  raw.forEachBatch((start, end) => {
    let lastVertex = vertexCount | 0;
    for (let corner = start | 0; corner < end; corner++) {
      const position = corners[corner];
      const head = chainHeads[position];
      let vertex = !head || matchesCorner(head, corner) ? head : searchChain(head, corner);
      if (!vertex) {
        chainHeads[position] = vertex = lastVertex = (lastVertex + 1) | 0;
        positionIndices[vertex] = position;
        if (hasUvs) uvIndices[vertex] = cornerUvs[corner];
        if (hasNormals) normalIndices[vertex] = cornerNormals[corner];
        if (hasColors) packedColors[vertex] = cornerColors[corner];
        if (head) chainLinks[vertex] = head;
      }
      corners[corner] = vertex - 1;
    }
    vertexCount = lastVertex;
  });
  freeArrays(chainHeads, chainLinks, cornerUvs, cornerNormals, cornerColors);
  return { vertexCount, positionIndices, uvIndices, normalIndices, packedColors };
}
