const SLOT_BITS = 10;
/** The bytes that select a slot: those after "vertex ", up to about the second number. */
const KEY_START = 8;
const KEY_END = 28;

/** Remembers the `vertex` lines of one block. Most repeat a recent one, and then need no parsing. */
export class LineCache {
  /** The end of the line that `find` last found. */
  lineEnd = 0;
  /** Per slot: the line's offset, its length and its position index. */
  readonly #slots = new Int32Array(3 << SLOT_BITS);
  #view = new DataView<ArrayBufferLike>(new ArrayBuffer(0));
  #byteLength = 0;

  setBlock(bytes: Uint8Array): void {
    this.#view = new DataView(bytes.buffer, bytes.byteOffset);
    this.#byteLength = bytes.length;
    this.#slots.fill(0);
  }

  /** Returns the position index of an earlier line that equals the one at `offset`, or 0. */
  find(offset: number): number {
    const view = this.#view;
    const slot = this.#getSlot(offset);
    const other = this.#slots[slot];
    const length = this.#slots[slot + 1];
    if (!length || offset + length >= this.#byteLength) return 0;
    // The words end with the line terminator, so a longer line does not match.
    for (let i = length - 3; i >= 0; i -= 4) {
      if (view.getInt32(offset + i, true) !== view.getInt32(other + i, true)) return 0;
    }
    this.lineEnd = offset + length;
    return this.#slots[slot + 2];
  }

  add(offset: number, lineEnd: number, position: number): void {
    // The comparison skips up to three bytes of the keyword, so a line must have more.
    if (lineEnd - offset < KEY_START) return;
    const slot = this.#getSlot(offset);
    this.#slots[slot] = offset;
    this.#slots[slot + 1] = lineEnd - offset;
    this.#slots[slot + 2] = position;
  }

  #getSlot(offset: number): number {
    if (offset + KEY_END > this.#byteLength) return 0;
    let hash = 0;
    for (let i = KEY_START; i < KEY_END; i += 4)
      hash = Math.imul(hash ^ (hash >>> 15) ^ this.#view.getInt32(offset + i, true), 0x9e3779b1);
    return (hash >>> (32 - SLOT_BITS)) * 3;
  }
}
