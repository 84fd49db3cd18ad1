import type { GpuBuffer } from './buffer.ts';
import type { Disposable, GL } from './types.ts';

export class VertexArray implements Disposable {
  readonly #gl: GL;
  readonly #handle: WebGLVertexArrayObject;

  constructor(gl: GL) {
    this.#gl = gl;
    this.#handle = gl.createVertexArray();
  }

  bind(): void {
    this.#gl.bindVertexArray(this.#handle);
  }

  /** Sources the attribute at `location` from a tightly packed `buffer`. */
  setAttribute(
    location: number,
    buffer: GpuBuffer,
    size: number,
    type: number,
    isNormalized: boolean,
  ): void {
    this.bind();
    buffer.bind();
    this.#gl.enableVertexAttribArray(location);
    this.#gl.vertexAttribPointer(location, size, type, isNormalized, 0, 0);
  }

  dispose(): void {
    this.#gl.deleteVertexArray(this.#handle);
  }
}
