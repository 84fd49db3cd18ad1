import { MAX_COORDINATE } from '../model/limits.ts';
import { TRIANGLES, type Submesh } from '../model/mesh.ts';
import type { ParseWarnings } from '../model/warnings.ts';
import {
  isValidElementSize,
  RUN_ELEMENT_SIZE,
  RUN_LINE,
  RUN_START,
  RUN_STRIDE,
  RUN_SUBMESH,
  type RawGeometry,
} from './raw-geometry.ts';

const DROPPED_FACE_MESSAGE =
  'skipped a face or point with a missing or invalid vertex, or a face with under 2 or over 50,000 corners. Export the model again.';
const BAD_INDEX_MESSAGE =
  'a face uses a texture coordinate or normal that is not in the file. Export the model again.';

const isValidPosition = (positions: Float64Array, offset: number): boolean =>
  Math.abs(positions[offset]) + Math.abs(positions[offset + 1]) + Math.abs(positions[offset + 2]) <
  MAX_COORDINATE;

function isValidNormal(normals: Float64Array, offset: number): boolean {
  const lengthSquared = normals[offset] ** 2 + normals[offset + 1] ** 2 + normals[offset + 2] ** 2;
  return lengthSquared > 0 && lengthSquared < Infinity;
}

/**
 * Removes the elements that have an invalid size or position, and sets invalid UV and normal
 * indices to 0. Later steps check no index.
 */
export function validateGeometry(raw: RawGeometry, warnings: ParseWarnings): void {
  const runs = raw.runs.data;
  const cornerPositions = raw.cornerPositions.data;
  const cornerUvs = raw.cornerUvs.data;
  const cornerNormals = raw.cornerNormals.data;
  const cornerColors = raw.cornerColors.length ? raw.cornerColors.data : undefined;
  const positions = raw.positions.data;
  const normals = raw.normals.data;
  const hasUvs = raw.cornerUvs.length > 0;
  const hasNormals = raw.cornerNormals.length > 0;
  const positionLimit = raw.positions.length / 3;
  const uvLimit = raw.uvs.length / 2;
  const normalLimit = raw.normals.length / 3;
  let validCornerCount = 0;

  /** Copies an element to `validCornerCount`, which advances only if the element is valid. */
  const compactElement = (start: number, size: number, line: number, submesh: Submesh): void => {
    if (!isValidElementSize(size, submesh))
      return warnings.add('dropped-face', line, DROPPED_FACE_MESSAGE);
    let hasBadIndex = false;
    for (let source = start, target = validCornerCount; source < start + size; source++, target++) {
      const position = (cornerPositions[target] = cornerPositions[source]);
      if (position < 1 || position >= positionLimit || !isValidPosition(positions, position * 3))
        return warnings.add('dropped-face', line, DROPPED_FACE_MESSAGE);
      if (cornerColors) cornerColors[target] = cornerColors[source];
      if (hasUvs) {
        const uv = cornerUvs[source];
        const isInRange = uv >>> 0 < uvLimit;
        cornerUvs[target] = isInRange ? uv : 0;
        hasBadIndex ||= !isInRange;
      }
      if (hasNormals) {
        const normal = cornerNormals[source];
        const isInRange = normal >>> 0 < normalLimit;
        const isValid = isInRange && isValidNormal(normals, normal * 3);
        cornerNormals[target] = isValid ? normal : 0;
        hasBadIndex ||= !isInRange;
        if (!isValid && submesh.primitive === TRIANGLES) raw.needsNormals = true;
      }
    }
    if (hasBadIndex) warnings.add('bad-index', line, BAD_INDEX_MESSAGE);
    validCornerCount += size;
  };

  for (let offset = 0; offset < raw.runs.length; offset += RUN_STRIDE) {
    const end = raw.getRunEnd(offset);
    const size = runs[offset + RUN_ELEMENT_SIZE];
    const submesh = raw.submeshes[runs[offset + RUN_SUBMESH]];
    let start = runs[offset + RUN_START];
    runs[offset + RUN_START] = validCornerCount;
    // Line 0 means "no line", and does not increment.
    for (let line = runs[offset + RUN_LINE]; start < end; start += size, line &&= line + 1)
      compactElement(start, size, line, submesh);
  }
  raw.cornerPositions.length = validCornerCount;
}
