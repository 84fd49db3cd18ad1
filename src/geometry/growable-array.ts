type TypedArray = Float64Array<ArrayBuffer> | Float32Array<ArrayBuffer> | Int32Array<ArrayBuffer>;
type TypedArrayConstructor<Data> = new (length: number) => Data;

/** Once any buffer is detached, V8 adds a detachment check to every typed array access. */
const MIN_BYTES_TO_FREE = 4e6;

/** Detaches large arrays. Waiting for garbage collection would double the peak memory. */
export function freeArrays(...arrays: ArrayBufferView<ArrayBuffer>[]): void {
  for (const { buffer } of arrays) if (buffer.byteLength > MIN_BYTES_TO_FREE) buffer.transfer(0);
}

/** For an array that is read before it is written, where each page would otherwise fault twice. */
export const allocateZeroed = <Data extends TypedArray>(
  ArrayType: TypedArrayConstructor<Data>,
  length: number,
): Data => new ArrayType(length).fill(0) as Data;

/** Hot loops call `reserve` once, and then write to `data` without bounds checks. */
export class GrowableArray<Data extends TypedArray> {
  data: Data;
  length: number;
  readonly #ArrayType: TypedArrayConstructor<Data>;

  constructor(ArrayType: TypedArrayConstructor<Data>, length = 0) {
    this.#ArrayType = ArrayType;
    this.data = new ArrayType(length + 64);
    this.length = length;
  }

  /** Grows `data` to at least `capacity` elements, and returns it. New elements are zero. */
  reserve(capacity: number): Data {
    const oldData = this.data;
    if (capacity > oldData.length) {
      // Untouched pages use no memory, so a large growth factor saves copies at no cost.
      this.data = new this.#ArrayType(Math.min(capacity * 5, capacity * 1.5 + 2 ** 23));
      this.data.set(oldData.subarray(0, this.length));
      freeArrays(oldData);
    }
    return this.data;
  }
}
