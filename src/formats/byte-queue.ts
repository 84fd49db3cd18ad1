import { checkFileSize } from './limit-checks.ts';

/** Holds the bytes of a stream that have arrived and are not yet consumed. */
export class ByteQueue {
  bytes = new Uint8Array(1 << 16);
  view = new DataView(this.bytes.buffer);
  /** The consumer advances this. */
  start = 0;
  end = 0;
  #totalBytes = 0;
  readonly #fileName: string;

  constructor(fileName: string) {
    this.#fileName = fileName;
  }

  get length(): number {
    return this.end - this.start;
  }

  /** Returns a view that is valid until the next `push`. */
  peek(): Uint8Array<ArrayBuffer> {
    return this.bytes.subarray(this.start, this.end);
  }

  push(chunk: Uint8Array): void {
    checkFileSize(this.#fileName, (this.#totalBytes += chunk.length));
    const pending = this.peek();
    const end = pending.length + chunk.length;
    if (end > this.bytes.length) {
      this.bytes = new Uint8Array(Math.max(end, pending.length * 2));
      this.view = new DataView(this.bytes.buffer);
      this.bytes.set(pending);
    } else if (this.start) {
      this.bytes.set(pending);
    }
    this.bytes.set(chunk, pending.length);
    this.start = 0;
    this.end = end;
  }
}
