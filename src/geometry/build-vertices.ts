import type { Bounds, Mesh, Vector } from '../model/mesh.ts';
import { freeArrays } from './growable-array.ts';
import type { VertexTable } from './merge-corners.ts';
import { writeNormalized } from './normal-math.ts';
import { findInlierBounds } from './outliers.ts';
import { BATCH_SIZE, type RawGeometry } from './raw-geometry.ts';

/**
 * Gathers the vertex attributes, with positions relative to the center of their framing bounds.
 *
 * @param normalSums By position, the normal of the vertices whose normal index is 0.
 */
export function buildVertices(
  raw: RawGeometry,
  { vertexCount, positionIndices, uvIndices, normalIndices, packedColors }: VertexTable,
  normalSums: Float64Array<ArrayBuffer>,
): Pick<Mesh, 'attributes' | 'origin' | 'bounds' | 'framingBounds' | 'vertexCount'> {
  const rawPositions = raw.positions.data;
  const rawNormals = raw.normals.data;
  const rawUvs = raw.uvs.data;
  const rawColors = raw.colors.data;
  const rawColorsLength = raw.colors.length;
  const hasNormals = normalIndices.length > 0;
  const hasNormalSums = normalSums.length > 0;

  const bounds = computeBounds(rawPositions, positionIndices, vertexCount);
  const { data: cornerVertices, length: cornerCount } = raw.cornerPositions;
  const getOffset = (corner: number): number => positionIndices[cornerVertices[corner] + 1] * 3;
  const framing = computeFraming(rawPositions, cornerCount, getOffset, bounds);
  const [originX, originY, originZ] = framing.origin;
  const positions = new Float32Array(vertexCount * 3);
  const normals = new Float32Array(vertexCount * 3);
  const uvs = uvIndices.length && raw.uvs.length > 2 ? new Float32Array(vertexCount * 2) : null;
  const colors = rawColorsLength ? new Uint8ClampedArray(vertexCount * 4) : null;
  const colorScale = raw.hasByteColors ? 1 : 255;

  forEachBatch(vertexCount, (start, end) => {
    for (let vertex = start | 0; vertex < end; vertex++) {
      const offset = vertex * 3;
      const positionOffset = positionIndices[vertex + 1] * 3;
      positions[offset] = rawPositions[positionOffset] - originX;
      positions[offset + 1] = rawPositions[positionOffset + 1] - originY;
      positions[offset + 2] = rawPositions[positionOffset + 2] - originZ;

      const normalOffset = hasNormals ? normalIndices[vertex + 1] * 3 : 0;
      if (normalOffset) writeNormalized(normals, offset, rawNormals, normalOffset);
      else if (hasNormalSums) writeNormalized(normals, offset, normalSums, positionOffset);

      if (uvs) {
        const uvOffset = uvIndices[vertex + 1] * 2;
        uvs[vertex * 2] = sanitizeUv(rawUvs[uvOffset]);
        uvs[vertex * 2 + 1] = sanitizeUv(rawUvs[uvOffset + 1]);
      }

      const colorOffset = positionIndices[vertex + 1] * 4;
      if (colors && colorOffset < rawColorsLength) {
        colors[vertex * 4] = rawColors[colorOffset] * colorScale;
        colors[vertex * 4 + 1] = rawColors[colorOffset + 1] * colorScale;
        colors[vertex * 4 + 2] = rawColors[colorOffset + 2] * colorScale;
        colors[vertex * 4 + 3] = rawColors[colorOffset + 3] * 255;
      }
    }
  });
  freeArrays(rawPositions, rawNormals, rawUvs, rawColors, normalSums);
  freeArrays(positionIndices, uvIndices, normalIndices);
  const colorWords = packedColors.length ? packedColors.slice(1, vertexCount + 1) : colors;
  const attributes = {
    position: positions,
    normal: normals,
    ...(uvs && { uv: uvs }),
    ...(colorWords && { color: new Uint8Array(colorWords.buffer) }),
  };
  return { ...framing, attributes, vertexCount };
}

export function computeFraming(
  ...args: Parameters<typeof findInlierBounds>
): Pick<Mesh, 'origin' | 'bounds' | 'framingBounds'> {
  const bounds = args[3];
  const framingBounds = findInlierBounds(...args) ?? bounds;
  const origin = framingBounds.min.map(
    (min, axis) => (min + framingBounds.max[axis]) / 2,
  ) as Vector;
  return { origin, bounds, framingBounds };
}

const sanitizeUv = (coordinate: number): number => (Math.abs(coordinate) < 1e30 ? coordinate : 0);

function forEachBatch(count: number, visit: (start: number, end: number) => void): void {
  for (let start = 0; start < count; start += BATCH_SIZE)
    visit(start, Math.min(start + BATCH_SIZE, count));
}

/** Without `positionIndices`, vertex i is position i. */
export function computeBounds(
  positions: Float64Array,
  positionIndices: Int32Array | undefined,
  vertexCount: number,
): Bounds {
  const min: Vector = [Infinity, Infinity, Infinity];
  const max: Vector = [-Infinity, -Infinity, -Infinity];
  forEachBatch(vertexCount, (start, end) => {
    for (let axis = 0; axis < 3; axis++) {
      let axisMin = min[axis];
      let axisMax = max[axis];
      for (let vertex = start | 0; vertex < end; vertex++) {
        const value =
          positions[(positionIndices ? positionIndices[vertex + 1] : vertex) * 3 + axis];
        if (value < axisMin) axisMin = value;
        if (value > axisMax) axisMax = value;
      }
      // Adding zero converts -0 to 0.
      min[axis] = axisMin + 0;
      max[axis] = axisMax + 0;
    }
  });
  return { min, max };
}
