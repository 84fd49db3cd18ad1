import { createTooLargeError } from '../../model/errors.ts';
import { MAX_LINE_BYTES } from '../../model/limits.ts';
import { checkFileSize } from '../limit-checks.ts';
import { BACKSLASH, CR, isBlank, isNoBreakSpace, LF } from './ascii.ts';

/** Fits in the CPU cache. */
const BLOCK_BYTES = 1 << 16;

/**
 * Regroups chunks into blocks of whole statements. A block ends with a line terminator, so `onBlock`
 * needs no bounds checks. It is a copy, so `onBlock` may modify it.
 */
export class LineBuffer {
  #bytes = new Uint8Array(BLOCK_BYTES * 2);
  #length = 0;
  #searchStart = 0;
  #totalBytes = 0;
  readonly #fileName: string;
  readonly #onBlock: (bytes: Uint8Array, end: number) => void;

  constructor(fileName: string, onBlock: (bytes: Uint8Array, end: number) => void) {
    this.#fileName = fileName;
    this.#onBlock = onBlock;
  }

  push(chunk: Uint8Array): void {
    checkFileSize(this.#fileName, this.#totalBytes + chunk.length);
    for (let start = 0; start < chunk.length; start += BLOCK_BYTES) {
      this.#append(chunk.subarray(start, start + BLOCK_BYTES));
      const end = this.#findLastStatementEnd();
      this.#onBlock(this.#bytes, end);
      if (end) this.#bytes.copyWithin(0, end, this.#length);
      this.#length -= end;
      this.#searchStart = Math.max(this.#length - 1, 0);
      if (this.#length > MAX_LINE_BYTES)
        throw createTooLargeError(this.#fileName, 'a line is over 16 MiB');
    }
  }

  flush(): void {
    // A trailing backslash would consume a single line terminator.
    this.#append(Uint8Array.of(LF, LF));
    this.#onBlock(this.#bytes, this.#length);
  }

  #append(data: Uint8Array): void {
    const oldBytes = this.#bytes;
    // Keep one spare byte for the lookahead after a CR.
    if (this.#length + data.length >= oldBytes.length) {
      this.#bytes = new Uint8Array(oldBytes.length * 2);
      this.#bytes.set(oldBytes);
    }
    this.#bytes.set(data, this.#length);
    this.#length += data.length;
    this.#totalBytes += data.length;
  }

  #findLastStatementEnd(): number {
    const bytes = this.#bytes;
    for (let offset = this.#length - 1; offset >= this.#searchStart; offset--) {
      // A CR ends a line only if the next byte is known and is not LF.
      const isLoneCr =
        bytes[offset] === CR && offset + 1 < this.#length && bytes[offset + 1] !== LF;
      if (bytes[offset] !== LF && !isLoneCr) continue;
      let previous = !isLoneCr && bytes[offset - 1] === CR ? offset - 2 : offset - 1;
      while (isBlank(bytes[previous]) || isNoBreakSpace(bytes, previous - 1))
        previous -= isBlank(bytes[previous]) ? 1 : 2;
      if (bytes[previous] !== BACKSLASH) return offset + 1;
    }
    return 0;
  }
}
