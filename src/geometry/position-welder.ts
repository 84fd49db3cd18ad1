import { MAX_COORDINATE } from '../model/limits.ts';
import { allocateZeroed, freeArrays } from './growable-array.ts';
import type { RawGeometry } from './raw-geometry.ts';

const WORDS_PER_POSITION = 6;
const MIN_SLOTS_PER_POSITION = 1.5;
/** The estimate comes from a size that may be wrong. */
const MAX_EXPECTED_COUNT = 2e6;

const createHashTable = (positionCount: number): Int32Array<ArrayBuffer> =>
  allocateZeroed(Int32Array, 2 ** Math.ceil(Math.log2((positionCount + 1) * 2)));

/** Adds positions to a `RawGeometry` as they are read, and gives equal positions one index. */
export class PositionWelder {
  readonly #raw: RawGeometry;
  /** Open addressing. A slot holds a position index, or 0 if it is empty. */
  #hashTable: Int32Array<ArrayBuffer>;
  /** The bits of the positions. Comparing them makes NaN equal to itself. */
  #words = new Int32Array(0);

  /** @param expectedCount An estimate of the distinct positions, which saves rehashing. */
  constructor(raw: RawGeometry, expectedCount: number) {
    this.#raw = raw;
    this.#hashTable = createHashTable(Math.min(expectedCount, MAX_EXPECTED_COUNT));
  }

  /** Reserves capacity for `count` more calls of `weld`, and returns `raw.positions.data`. */
  reserve(count: number): Float64Array {
    const { positions, positionCount } = this.#raw;
    const data = positions.reserve(positions.length + count * 3);
    this.#words = new Int32Array(data.buffer);
    if ((positionCount + count) * MIN_SLOTS_PER_POSITION > this.#hashTable.length) {
      freeArrays(this.#hashTable);
      this.#hashTable = createHashTable((positionCount + count) * 2);
      for (let position = 1; position <= positionCount; position++) this.#findOrInsert(position);
    }
    return data;
  }

  /** Returns the index of the position that the caller has written at `raw.positions.length`. */
  weld(): number {
    const { positions } = this.#raw;
    const { data, length } = positions;
    // Adding zero converts -0 to 0.
    data[length] += 0;
    data[length + 1] += 0;
    data[length + 2] += 0;
    const candidate = (length / 3) | 0;
    const position = this.#findOrInsert(candidate);
    if (position === candidate) {
      positions.length = (length + 3) | 0;
      const sum = Math.abs(data[length]) + Math.abs(data[length + 1]) + Math.abs(data[length + 2]);
      if (!(sum < MAX_COORDINATE)) this.#raw.needsValidation = true;
    }
    return position;
  }

  dispose(): void {
    freeArrays(this.#hashTable);
  }

  #findOrInsert(position: number): number {
    const words = this.#words;
    const hashTable = this.#hashTable;
    const mask = (hashTable.length - 1) | 0;
    const offset = Math.imul(position, WORDS_PER_POSITION);
    let hash = 0;
    for (let i = 0; i < WORDS_PER_POSITION; i += 2) {
      hash = Math.imul(hash ^ words[offset + i + 1], 0x9e3779b1);
      hash = Math.imul(hash ^ (hash >>> 15) ^ words[offset + i], 0x85ebca6b);
      hash ^= hash >>> 16;
    }
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const other = hashTable[slot];
      if (!other) return (hashTable[slot] = position);
      const otherOffset = Math.imul(other, WORDS_PER_POSITION);
      let i = 0;
      while (i < WORDS_PER_POSITION && words[offset + i] === words[otherOffset + i]) i++;
      if (i === WORDS_PER_POSITION) return other;
    }
  }
}
