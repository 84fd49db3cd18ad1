import { ALL_EDGES, LINES, POINTS, TRIANGLES, type Mesh, type Submesh } from '../model/mesh.ts';
import { freeArrays } from './growable-array.ts';
import type { RawGeometry } from './raw-geometry.ts';
import { isFirstDiagonalInside, triangulatePolygon } from './triangulate.ts';

/** Converts the elements, whose corners must hold vertex indices, to primitives by submesh. */
export function buildIndices(
  raw: RawGeometry,
  positions: Float32Array,
): Omit<Mesh, 'attributes' | 'origin' | 'bounds' | 'framingBounds' | 'vertexCount'> {
  countIndices(raw);
  const { indexCount, ...layout } = layOutSubmeshes(raw.submeshes);

  const { data: corners, length: cornerCount } = raw.cornerPositions;
  // Reuse the corner array if it is already an index buffer and is at least a quarter full.
  const isInPlace =
    layout.submeshes.length === 1 && indexCount === cornerCount && indexCount * 4 > corners.length;
  const indices = isInPlace
    ? new Uint32Array(corners.buffer, 0, indexCount)
    : new Uint32Array(indexCount);
  const polygonEdges = new Uint8Array(layout.triangleCount).fill(ALL_EDGES);
  if (!isInPlace) {
    writePrimitives(raw, positions, indices, polygonEdges);
    freeArrays(corners);
  }
  return { ...layout, indices, polygonEdges };
}

/** Sorts the submeshes that are not empty, and sets their `start`. */
export function layOutSubmeshes(unsorted: Submesh[]) {
  const submeshes = unsorted.filter(({ count }) => count).toSorted(compareSubmeshes);
  const counts = { [POINTS]: 0, [LINES]: 0, [TRIANGLES]: 0 };
  let indexCount = 0;
  for (const submesh of submeshes) {
    counts[submesh.primitive] += submesh.count / submesh.primitive;
    submesh.start = indexCount;
    indexCount += submesh.count;
  }
  return {
    submeshes,
    indexCount,
    triangleCount: counts[TRIANGLES],
    lineCount: counts[LINES],
    pointCount: counts[POINTS],
  };
}

/** Sets the `count` of each submesh. */
function countIndices(raw: RawGeometry): void {
  raw.forEachBatch((start, end, size, submesh) => {
    const { primitive } = submesh;
    submesh.count += (((end - start) / size) | 0) * (size - primitive + 1) * primitive;
  });
}

/** Makes the submeshes that can share a draw call adjacent. */
const compareSubmeshes = (a: Submesh, b: Submesh): number =>
  b.primitive - a.primitive ||
  a.material - b.material ||
  Number(a.hasUvs) - Number(b.hasUvs) ||
  Number(!!a.isSingleSided) - Number(!!b.isSingleSided) ||
  a.node - b.node;

function writePrimitives(
  raw: RawGeometry,
  positions: Float32Array,
  indices: Mesh['indices'],
  polygonEdges: Mesh['polygonEdges'],
): void {
  const corners = raw.cornerPositions.data;
  // `count` is each submesh's write cursor, and ends at its previous value.
  for (const submesh of raw.submeshes) submesh.count = 0;

  /** `a < b < c <= last` are relative to the corner `start`. Returns the next `offset`. */
  const writeTriangle = (
    offset: number,
    start: number,
    last: number,
    a: number,
    b: number,
    c: number,
  ): number => {
    indices[offset] = corners[start + a];
    indices[offset + 1] = corners[start + b];
    indices[offset + 2] = corners[start + c];
    polygonEdges[(offset / 3) | 0] =
      (b - a === 1 ? 1 : 0) | (c - b === 1 ? 2 : 0) | (c - a === last ? 4 : 0);
    return offset + 3;
  };

  const writePolygon = (offset: number, start: number, end: number): number => {
    triangulatePolygon(positions, corners, start, end, (a, b, c) => {
      offset = writeTriangle(offset, start, end - start - 1, a, b, c);
    });
    return offset;
  };

  raw.forEachBatch((batchStart, batchEnd, size, submesh) => {
    const { primitive } = submesh;
    let offset = (submesh.start + submesh.count) | 0;
    if (size === primitive || primitive === POINTS) {
      for (let corner = batchStart | 0; corner < batchEnd; corner++)
        indices[offset++] = corners[corner];
    } else {
      for (let start = batchStart | 0; start < batchEnd; start += size) {
        if (primitive === LINES) {
          for (let corner = start + 1; corner < start + size; corner++) {
            indices[offset++] = corners[corner - 1];
            indices[offset++] = corners[corner];
          }
        } else if (size === 4) {
          const diagonal = isFirstDiagonalInside(positions, corners, start) ? 0 : 1;
          offset = writeTriangle(offset, start, 3, 0, 1, 2 + diagonal);
          offset = writeTriangle(offset, start, 3, diagonal, 2, 3);
        } else {
          offset = writePolygon(offset, start, start + size);
        }
      }
    }
    submesh.count = offset - submesh.start;
  });
}
