import type { RawGeometry } from '../../geometry/raw-geometry.ts';
import { LINES, TRIANGLES, type PrimitiveType } from '../../model/mesh.ts';
import { CR, isBlank, LETTER_F, LF, MINUS, SLASH, SPACE, ZERO } from '../text/ascii.ts';
import type { Scanner } from '../text/scanner.ts';
import type { SubmeshTracker } from './submesh-tracker.ts';

/** Including the sign. A longer index could overflow int32 and wrap to a valid one. */
const MAX_INDEX_BYTES = 9;

/**
 * Reads the arguments of an `f`, `l` or `p` statement and, after `f`, the `f` statements on the
 * following lines. The caller has reserved capacity. Returns the number of primitives read.
 */
export function readElements(
  scanner: Scanner,
  raw: RawGeometry,
  tracker: SubmeshTracker,
  primitive: PrimitiveType,
): number {
  const { bytes } = scanner;
  const { cornerPositions, cornerUvs, cornerNormals } = raw;
  const positions = cornerPositions.data;
  const uvs = cornerUvs.data;
  const normals = cornerNormals.data;
  const positionLimit = (raw.positions.length / 3) | 0;
  const uvLimit = raw.uvs.length >> 1;
  const normalLimit = (raw.normals.length / 3) | 0;
  const firstCorner = cornerPositions.length | 0;
  // Early calls are short, because V8 compiles a function twice if its first calls run long.
  const maxExtraLines = primitive === TRIANGLES ? firstCorner >> 4 : 0;
  let offset = scanner.offset | 0;
  let cornerCount = firstCorner;
  let extraLines = 0;
  let normalCount = 0;
  let hasAnyUvs = false;
  let currentRunKey = -1;

  for (;;) {
    const elementStart = cornerCount;
    let slashCount = 0;
    let uvFlag = 0;
    let byte;
    for (;;) {
      const start = offset;
      byte = bytes[offset];
      const isRelative = byte === MINUS;
      if (isRelative) byte = bytes[(offset = (offset + 1) | 0)];
      let index = 0;
      for (; (byte ^ ZERO) < 10; byte = bytes[(offset = (offset + 1) | 0)])
        index = (Math.imul(index, 10) + (byte ^ ZERO)) | 0;

      if ((byte > SPACE && byte !== SLASH) || ((offset - start) | 0) > MAX_INDEX_BYTES) {
        scanner.offset = start;
        index = scanner.readIrregularIndex() | 0;
        byte = bytes[(offset = scanner.offset | 0)];
      }
      if (offset === start) {
        // A slash with no position index before it.
        if (
          byte === SLASH &&
          !slashCount &&
          (cornerCount === elementStart || bytes[offset + 1] <= SPACE)
        )
          positions[cornerCount++] = markInvalid(raw);
      } else if (slashCount === 0) {
        positions[cornerCount] = resolveIndex(raw, index, isRelative, positionLimit);
        cornerCount = (cornerCount + 1) | 0;
      } else if (slashCount === 1) {
        uvs[(cornerCount - 1) | 0] = resolveIndex(raw, index, isRelative, uvLimit);
        uvFlag = 1;
      } else if (slashCount === 2) {
        normals[(cornerCount - 1) | 0] = resolveIndex(raw, index, isRelative, normalLimit);
        normalCount = (normalCount + 1) | 0;
      } else {
        positions[cornerCount - 1] = markInvalid(raw);
      }

      if (byte === SPACE) {
        slashCount = 0;
      } else if (byte === SLASH) {
        slashCount = (slashCount + 1) | 0;
        if (bytes[(offset + 1) | 0] === SLASH) {
          slashCount = (slashCount + 1) | 0;
          offset = (offset + 1) | 0;
        }
      } else if (byte === LF || byte === CR) break;
      else slashCount = 0;
      offset = (offset + 1) | 0;
    }

    if (cornerCount === elementStart) positions[cornerCount++] = markInvalid(raw);
    const size = (cornerCount - elementStart) | 0;
    const runKey = (size << 1) | uvFlag;
    if (runKey !== currentRunKey) {
      currentRunKey = runKey;
      // CAD exporters write a wire as a face of two corners.
      const type = size === LINES && primitive === TRIANGLES ? LINES : primitive;
      tracker.beginRun(elementStart, size, scanner.line + extraLines, type, uvFlag > 0);
      hasAnyUvs ||= uvFlag > 0;
    }
    const next = scanner.findNextLine(offset);
    if (extraLines >= maxExtraLines || bytes[next] !== LETTER_F || !isBlank(bytes[(next + 1) | 0]))
      break;
    offset = (next + 2) | 0;
    extraLines = (extraLines + 1) | 0;
  }

  scanner.offset = offset;
  scanner.line += extraLines;
  cornerPositions.length = cornerCount;
  if (hasAnyUvs) cornerUvs.length = cornerCount;
  if (normalCount) cornerNormals.length = cornerCount;
  if (normalCount < cornerCount - firstCorner && primitive === TRIANGLES) raw.needsNormals = true;
  const elementCount = extraLines + 1;
  return Math.max(cornerCount - firstCorner - elementCount * (primitive - 1), elementCount);
}

/** Returns an absolute index. One at or past `limit` is kept, as a later line may define it. */
function resolveIndex(raw: RawGeometry, index: number, isRelative: boolean, limit: number): number {
  const resolved = isRelative ? (limit - index) | 0 : index;
  if (resolved > 0 && resolved < limit) return resolved;
  const invalid = markInvalid(raw);
  return isRelative ? invalid : index;
}

/** Schedules validation, and returns an index that fails it. */
function markInvalid(raw: RawGeometry): number {
  raw.needsValidation = true;
  return -1;
}
