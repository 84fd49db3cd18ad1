import { PositionWelder } from '../../geometry/position-welder.ts';
import {
  BATCH_SIZE,
  packColor,
  SMOOTHING_BY_ANGLE,
  type RawGeometry,
} from '../../geometry/raw-geometry.ts';
import { createTruncatedError } from '../../model/errors.ts';
import { MAX_ELEMENT_COUNT } from '../../model/limits.ts';
import { TRIANGLES } from '../../model/mesh.ts';
import { FLAT_HIERARCHY, type Hierarchy } from '../../model/model.ts';
import type { ParseWarnings } from '../../model/warnings.ts';
import { ByteQueue } from '../byte-queue.ts';
import { decodeHeader, findSignature, isBinaryData } from '../format-detection.ts';
import { decodeKey } from '../text/scanner.ts';

const COUNT_OFFSET = 80;
const HEADER_BYTES = 84;
/** A record has a normal, three positions and a 16-bit attribute. */
const RECORD_BYTES = 50;
const POSITIONS_OFFSET = 12;
const ATTRIBUTE_OFFSET = 48;
const COLOR_FLAG = 0x8000;
const MAX_PLAUSIBLE_COORDINATE = 1e12;

/** The header is free text and the count may be wrong, so the first records decide. */
export function isBinaryStl(header: Uint8Array): boolean {
  if (header.length < HEADER_BYTES) return false;
  const view = new DataView(header.buffer, header.byteOffset);
  const count = view.getUint32(COUNT_OFFSET, true);
  if (header.length === HEADER_BYTES + count * RECORD_BYTES) return true;
  if (findSignature(header)?.isBinaryFormat) return false;
  const magnitudes: number[] = [];
  for (let record = HEADER_BYTES; record + RECORD_BYTES <= header.length; record += RECORD_BYTES) {
    for (let offset = POSITIONS_OFFSET; offset < ATTRIBUTE_OFFSET; offset += 4)
      magnitudes.push(Math.abs(view.getFloat32(record + offset, true)));
  }
  const nonZero = magnitudes.filter((magnitude) => magnitude !== 0);
  // Without coordinates to judge, the count must be one that no text spells, unless zeros pad it.
  if (!nonZero.length)
    return count > 0 && count <= MAX_ELEMENT_COUNT && !/^v\s/m.test(decodeHeader(header));
  const plausibleCount = nonZero.filter(
    (magnitude) => magnitude > 1e-20 && magnitude < MAX_PLAUSIBLE_COORDINATE,
  ).length;
  return (
    isBinaryData(header) && plausibleCount > Math.max(nonZero.length * 0.75, magnitudes.length / 10)
  );
}

/** Reads every whole record, because some exporters write a wrong triangle count. */
export class BinaryStlReader {
  readonly #raw: RawGeometry;
  readonly #warnings: ParseWarnings;
  readonly #welder: PositionWelder;
  readonly #queue: ByteQueue;
  /** -1 until the header is read. */
  #declaredCount = -1;
  #recordCount = 0;
  /** The number of corners that the declared records have. */
  #declaredCornerCount = 0;
  /** Present in a file from Magics. */
  #defaultColor?: number;

  /** @param size The expected byte count, or 0. */
  constructor(raw: RawGeometry, warnings: ParseWarnings, size: number) {
    this.#raw = raw;
    this.#warnings = warnings;
    // A closed surface has half as many vertices as triangles.
    this.#welder = new PositionWelder(raw, size / RECORD_BYTES / 2);
    this.#queue = new ByteQueue(warnings.fileName);
    raw.beginRun(0, 3, 0, raw.addSubmesh(TRIANGLES), SMOOTHING_BY_ANGLE);
  }

  push(chunk: Uint8Array): void {
    const queue = this.#queue;
    queue.push(chunk);
    if (this.#declaredCount < 0) {
      if (queue.length < HEADER_BYTES) return;
      this.#readHeader();
    }
    while (queue.length >= RECORD_BYTES)
      this.#readRecords(Math.min(Math.floor(queue.length / RECORD_BYTES), BATCH_SIZE));
  }

  finish(): Hierarchy {
    this.#welder.dispose();
    const counts = `its header declares ${this.#declaredCount} triangles, and it has ${this.#recordCount}`;
    const hasPartialRecord = this.#queue.length > 0;
    if (hasPartialRecord && this.#recordCount < this.#declaredCount)
      throw createTruncatedError(this.#warnings.fileName, counts);
    // What follows the declared records is then padding.
    if ((hasPartialRecord || this.#hasImplausibleSurplus()) && this.#declaredCount)
      this.#raw.cornerPositions.length = this.#declaredCornerCount;
    else if (this.#recordCount < this.#declaredCount)
      this.#warnings.add('bad-number', 0, `${counts}. If part of it is missing, export it again.`);
    return FLAT_HIERARCHY;
  }

  #hasImplausibleSurplus(): boolean {
    const { cornerPositions, positions } = this.#raw;
    const isImplausible = (position: number): boolean =>
      positions.data
        .subarray(position * 3, position * 3 + 3)
        .some((value) => !(Math.abs(value) < MAX_PLAUSIBLE_COORDINATE));
    return (
      this.#recordCount > this.#declaredCount &&
      cornerPositions.data
        .subarray(
          this.#declaredCornerCount,
          Math.min(this.#declaredCornerCount + 30, cornerPositions.length),
        )
        .some(isImplausible)
    );
  }

  #readHeader(): void {
    const { bytes, view } = this.#queue;
    this.#declaredCount = view.getUint32(COUNT_OFFSET, true);
    const offset = decodeKey(bytes.subarray(0, COUNT_OFFSET - 4)).indexOf('COLOR=') + 6;
    if (offset >= 6)
      this.#defaultColor = packColor(bytes[offset], bytes[offset + 1], bytes[offset + 2]);
    this.#queue.start = HEADER_BYTES;
  }

  #readRecords(count: number): void {
    const { view, start } = this.#queue;
    const { cornerPositions } = this.#raw;
    const welder = this.#welder;
    const positions = welder.reserve(count * 3);
    const positionArray = this.#raw.positions;
    const corners = cornerPositions.reserve(cornerPositions.length + count * 3);
    const end = start + count * RECORD_BYTES;
    for (let record = start | 0; record < end; record += RECORD_BYTES) {
      const first = cornerPositions.length;
      for (let corner = 0, offset = record + POSITIONS_OFFSET; corner < 3; corner++, offset += 12) {
        const { length } = positionArray;
        positions[length] = view.getFloat32(offset, true);
        positions[length + 1] = view.getFloat32(offset + 4, true);
        positions[length + 2] = view.getFloat32(offset + 8, true);
        corners[first + corner] = welder.weld();
      }
      // Zero padding reads as triangles whose corners coincide.
      if (corners[first] !== corners[first + 1] || corners[first] !== corners[first + 2]) {
        cornerPositions.length = first + 3;
        const color = this.#decodeColor(view.getUint16(record + ATTRIBUTE_OFFSET, true));
        if (color) this.#raw.setFaceColor(first, color);
      }
      if (++this.#recordCount === this.#declaredCount)
        this.#declaredCornerCount = cornerPositions.length;
    }
    this.#queue.start = end;
  }

  /** VisCAM sets the flag on a face that has a color. Magics clears it, and has red in the low bits. */
  #decodeColor(attribute: number): number {
    const isMagics = this.#defaultColor !== undefined;
    if (isMagics === attribute >= COLOR_FLAG) return this.#defaultColor ?? 0;
    const [low, green, high] = [0, 5, 10].map((shift) =>
      Math.round((((attribute >> shift) & 31) * 255) / 31),
    );
    return isMagics ? packColor(low, green, high) : packColor(high, green, low);
  }
}
