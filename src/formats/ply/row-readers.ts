// Both encodings decode to the same rows, so the rest of the parser serves either.
import { GrowableArray } from '../../geometry/growable-array.ts';
import { createMalformedError, createTruncatedError } from '../../model/errors.ts';
import type { ParseWarnings } from '../../model/warnings.ts';
import { ByteQueue } from '../byte-queue.ts';
import { LineBuffer } from '../text/line-buffer.ts';
import { Scanner } from '../text/scanner.ts';
import type { PlyElement, PlyHeader, ScalarType } from './ply-header.ts';

/**
 * Receives one row. Property i is at `values[offsets[i]]`. For a list, that is the item count, and
 * the items follow it.
 */
export type RowHandler = (values: Float64Array, offsets: Int32Array) => void;

/** In the order of the cases of `readScalar`. */
const TYPES: ScalarType[] = [
  'float32',
  'uint8',
  'int32',
  'uint32',
  'float64',
  'int8',
  'int16',
  'uint16',
];
const TYPE_SIZES = Uint8Array.from(TYPES, (type) => Number(type.replace(/\D+/, '')) / 8);

/** Walks through the header's elements, and counts the rows of each. */
abstract class RowReader {
  protected readonly warnings: ParseWarnings;
  protected readonly values = new GrowableArray(Float64Array);
  protected offsets = new Int32Array(0);
  /** Per property, indices into `TYPES`. `countTypes` is -1 for a scalar. */
  protected types = new Int8Array(0);
  protected countTypes = new Int8Array(0);
  /** 0 after the last element. */
  protected remainingCount = 0;
  readonly #elements: PlyElement[];
  readonly #handlers: RowHandler[];
  #elementIndex = -1;

  /** @param handlers One for each element of `header`. */
  constructor(header: PlyHeader, handlers: RowHandler[], warnings: ParseWarnings) {
    this.warnings = warnings;
    this.#elements = header.elements;
    this.#handlers = handlers;
    this.#beginNextElement();
  }

  abstract push(chunk: Uint8Array): void;

  finish(): void {
    if (!this.remainingCount) return;
    const { name, count } = this.#elements[this.#elementIndex];
    const cause = `its header declares ${count} "${name.slice(0, 40).toWellFormed()}" elements, more than it has`;
    throw createTruncatedError(this.warnings.fileName, cause);
  }

  protected emitRow(): void {
    this.#handlers[this.#elementIndex](this.values.data, this.offsets);
    if (!--this.remainingCount) this.#beginNextElement();
  }

  #beginNextElement(): void {
    const { count = 0, properties = [] } = this.#elements.at(++this.#elementIndex) ?? {};
    this.remainingCount = count;
    this.offsets = new Int32Array(properties.length);
    this.types = Int8Array.from(properties, ({ type }) => TYPES.indexOf(type));
    this.countTypes = Int8Array.from(properties, ({ countType }) => TYPES.indexOf(countType!));
    this.values.reserve(properties.length);
  }
}

export class TextRowReader extends RowReader {
  readonly #scanner = new Scanner(this.warnings);
  readonly #lineBuffer = new LineBuffer(this.warnings.fileName, (bytes, end) =>
    this.#readBlock(bytes, end),
  );
  /** A line that lacks values. It means truncation if no other follows it. */
  #incompleteLine = 0;

  constructor(header: PlyHeader, handlers: RowHandler[], warnings: ParseWarnings) {
    super(header, handlers, warnings);
    this.#scanner.line += header.lineCount;
  }

  push(chunk: Uint8Array): void {
    this.#lineBuffer.push(chunk);
  }

  override finish(): void {
    this.#lineBuffer.flush();
    super.finish();
  }

  #readBlock(bytes: Uint8Array, end: number): void {
    const scanner = this.#scanner;
    const values = this.values.reserve(end);
    scanner.setBlock(bytes, end);
    while (this.remainingCount && scanner.seekStatement()) {
      if (this.#incompleteLine)
        throw createMalformedError(
          this.warnings.fileName,
          `line ${this.#incompleteLine} has fewer values than the header declares`,
        );
      const valueCount = scanner.readNumbers(values, 0);
      const { offsets, countTypes } = this;
      let end = 0;
      for (let property = 0; property < offsets.length && end <= valueCount; property++) {
        offsets[property] = end;
        const itemCount = countTypes[property] < 0 ? 0 : values[end];
        end += itemCount === itemCount >>> 0 ? itemCount + 1 : Infinity;
      }
      if (end <= valueCount) this.emitRow();
      else if (valueCount) this.#incompleteLine = scanner.line;
    }
  }
}

export class BinaryRowReader extends RowReader {
  readonly #queue = new ByteQueue(this.warnings.fileName);
  readonly #isLittleEndian: boolean;

  constructor(header: PlyHeader, handlers: RowHandler[], warnings: ParseWarnings) {
    super(header, handlers, warnings);
    this.#isLittleEndian = header.encoding === 'binary_little_endian';
  }

  push(chunk: Uint8Array): void {
    if (!this.remainingCount) return;
    this.#queue.push(chunk);
    while (this.remainingCount && this.#readRow()) this.emitRow();
  }

  /** Returns false, and consumes nothing, if part of the row has not arrived. */
  #readRow(): boolean {
    const { offsets, types, countTypes } = this;
    const { view, end } = this.#queue;
    const isLittleEndian = this.#isLittleEndian;
    let offset = this.#queue.start;
    let values = this.values.data;
    let valueCount = 0;
    for (let property = 0; property < types.length; property++) {
      offsets[property] = valueCount;
      const type = types[property];
      const countType = countTypes[property];
      const size = TYPE_SIZES[type];
      let itemCount = 1;
      if (countType >= 0) {
        if (offset + TYPE_SIZES[countType] > end) return false;
        itemCount = readScalar(view, offset, countType, isLittleEndian);
        if (itemCount !== itemCount >>> 0)
          throw createMalformedError(this.warnings.fileName, `a list has the length ${itemCount}`);
        offset += TYPE_SIZES[countType];
        values[valueCount++] = itemCount;
      }
      if (offset + itemCount * size > end) return false;
      if (valueCount + itemCount + types.length > values.length) {
        this.values.length = valueCount;
        values = this.values.reserve(valueCount + itemCount + types.length);
      }
      for (let item = 0; item < itemCount; item++, offset += size)
        values[valueCount++] = readScalar(view, offset, type, isLittleEndian);
    }
    this.#queue.start = offset;
    return true;
  }
}

function readScalar(view: DataView, offset: number, type: number, isLittleEndian: boolean): number {
  switch (type) {
    case 0:
      return view.getFloat32(offset, isLittleEndian);
    case 1:
      return view.getUint8(offset);
    case 2:
      return view.getInt32(offset, isLittleEndian);
    case 3:
      return view.getUint32(offset, isLittleEndian);
    case 4:
      return view.getFloat64(offset, isLittleEndian);
    case 5:
      return view.getInt8(offset);
    case 6:
      return view.getInt16(offset, isLittleEndian);
    default:
      return view.getUint16(offset, isLittleEndian);
  }
}
