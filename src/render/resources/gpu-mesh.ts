import { ATTRIBUTE_SIZES, listAttributes, type Mesh, type Semantic } from '../../model/mesh.ts';
import { GpuBuffer } from '../gl/buffer.ts';
import type { Disposable, GL } from '../gl/types.ts';
import { VertexArray } from '../gl/vertex-array.ts';

/** The `layout(location)` values of mesh.vert.glsl. */
const ATTRIBUTE_LOCATIONS: Record<Semantic, number> = {
  position: 0,
  normal: 1,
  uv: 2,
  color: 3,
  edgeFlags: 4,
  uv1: 5,
  tangent: 6,
};

/** The vertex and index buffers of a mesh. */
export class GpuMesh implements Disposable {
  readonly vertexArray: VertexArray;
  readonly indexBuffer: GpuBuffer;
  /** Resolves when the upload is complete, and rejects if `dispose` is called first. */
  readonly ready: Promise<void>;
  readonly #vertexBuffers: GpuBuffer[] = [];
  readonly #abortController = new AbortController();

  constructor(gl: GL, mesh: Mesh, mode: 'time-sliced' | 'synchronous' = 'time-sliced') {
    this.vertexArray = new VertexArray(gl);
    this.indexBuffer = new GpuBuffer(gl, gl.ELEMENT_ARRAY_BUFFER);
    this.ready = this.#upload(gl, mesh, mode === 'synchronous');
  }

  dispose(): void {
    this.#abortController.abort();
    for (const resource of [this.vertexArray, this.indexBuffer, ...this.#vertexBuffers])
      resource.dispose();
  }

  async #upload(gl: GL, mesh: Mesh, isSynchronous: boolean): Promise<void> {
    const { signal } = this.#abortController;
    for (const [semantic, data] of listAttributes(mesh)) {
      const buffer = new GpuBuffer(gl, gl.ARRAY_BUFFER);
      this.#vertexBuffers.push(buffer);
      if (isSynchronous) buffer.writeStream(data);
      else await buffer.upload(data, signal);
      signal.throwIfAborted();
      const type = data instanceof Float32Array ? gl.FLOAT : gl.UNSIGNED_BYTE;
      const [location, size] = [ATTRIBUTE_LOCATIONS[semantic], ATTRIBUTE_SIZES[semantic]];
      this.vertexArray.setAttribute(location, buffer, size, type, semantic === 'color');
    }
    if (isSynchronous) this.indexBuffer.writeStream(mesh.indices);
    else await this.indexBuffer.upload(mesh.indices, signal);
  }
}
