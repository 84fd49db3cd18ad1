import type { RawGeometry } from '../../geometry/raw-geometry.ts';
import { isBlank, LETTER_N, LETTER_T, LETTER_V, SPACE } from '../text/ascii.ts';
import type { Scanner } from '../text/scanner.ts';

/** If `v`, `vt` or `vn` is at `offset`, consumes it and returns its `suffix`. Otherwise returns 0. */
function consumeVertexKeyword(scanner: Scanner, offset: number): number {
  const { bytes } = scanner;
  if (bytes[offset] !== LETTER_V) return 0;
  const suffix = bytes[(offset = (offset + 1) | 0)];
  if (suffix === LETTER_T || suffix === LETTER_N) offset = (offset + 1) | 0;
  if (!isBlank(bytes[offset])) return 0;
  scanner.offset = (offset + 1) | 0;
  return Math.max(suffix, SPACE);
}

/**
 * Reads the arguments of a `v`, `vt` or `vn` statement, and any of those statements on the
 * following lines. The caller has reserved capacity.
 *
 * @param suffix The keyword's second byte, or `SPACE` for `v`.
 */
export function readVertices(scanner: Scanner, raw: RawGeometry, suffix: number): void {
  const { positions, uvs, normals } = raw;
  for (;;) {
    const array = suffix === SPACE ? positions : suffix === LETTER_T ? uvs : normals;
    const size = suffix === LETTER_T ? 2 : 3;
    const { data, length } = array;
    // Numbers beyond `size`, such as a color, are written to the array's spare capacity.
    const count = scanner.readNumbers(data, length);
    array.length = (length + size) | 0;
    if (count < size) {
      data.fill(0, length + count, length + size);
      if (suffix === SPACE)
        scanner.warnBadNumber('a vertex lacks a coordinate. Export the model again.');
      // A position may omit z, and a texture coordinate may omit v.
      if (suffix === SPACE ? count < 2 : suffix === LETTER_N) {
        data[length] = NaN;
        raw.needsValidation = true;
      }
    } else if (suffix === LETTER_N) {
      if (!(data[length] || data[length + 1] || data[length + 2])) raw.needsValidation = true;
    } else if (count >= 6 && suffix === SPACE) {
      raw.setColor(length / 3, data[length + 3], data[length + 4], data[length + 5]);
    }

    suffix = consumeVertexKeyword(scanner, scanner.findNextLine(scanner.offset));
    if (!suffix) return;
    scanner.line++;
  }
}
