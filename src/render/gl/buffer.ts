import { runTimeSliced } from '../../util/time-slicing.ts';
import type { Disposable, GL } from './types.ts';

const BYTES_PER_UPLOAD = 1 << 19;

export class GpuBuffer implements Disposable {
  readonly #gl: GL;
  readonly #handle: WebGLBuffer;
  readonly #target: number;

  /** @param target `ARRAY_BUFFER` or `ELEMENT_ARRAY_BUFFER`. */
  constructor(gl: GL, target: number) {
    this.#gl = gl;
    this.#handle = gl.createBuffer();
    this.#target = target;
  }

  bind(): void {
    this.#gl.bindBuffer(this.#target, this.#handle);
  }

  /** Replaces the contents with data that is drawn once. */
  writeStream(data: ArrayBufferView): void {
    this.bind();
    this.#gl.bufferData(this.#target, data, this.#gl.STREAM_DRAW);
  }

  /** Uploads static data in time slices. Other frames may be rendered between them. */
  async upload(data: ArrayBufferView, signal: AbortSignal): Promise<void> {
    const gl = this.#gl;
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    const uploadRange = (start: number, end: number): void => {
      signal.throwIfAborted();
      // Binding an index buffer would modify the current vertex array.
      gl.bindVertexArray(null);
      this.bind();
      if (!start) gl.bufferData(this.#target, bytes.length, gl.STATIC_DRAW);
      gl.bufferSubData(this.#target, start, bytes, start, end - start);
    };
    await runTimeSliced(bytes.length, uploadRange, BYTES_PER_UPLOAD);
  }

  dispose(): void {
    this.#gl.deleteBuffer(this.#handle);
  }
}
