import type { Disposable, GL, Size } from './types.ts';

/** A 2D texture with immutable storage, linear filtering and clamped edges. */
export class GpuTexture implements Disposable {
  readonly handle: WebGLTexture;
  readonly format: number;
  readonly size: Size;
  readonly #gl: GL;

  /** A depth texture is set up for `sampler2DShadow`. */
  constructor(gl: GL, format: number, size: Size, hasMipmaps = false) {
    this.#gl = gl;
    this.handle = gl.createTexture();
    this.format = format;
    this.size = size;
    const levelCount = hasMipmaps ? 32 - Math.clz32(Math.max(...size)) : 1;
    this.bind();
    gl.texStorage2D(gl.TEXTURE_2D, levelCount, format, ...size);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    if (this.isDepth)
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  }

  get isDepth(): boolean {
    return this.format === this.#gl.DEPTH_COMPONENT24;
  }

  bind(): void {
    this.#gl.bindTexture(this.#gl.TEXTURE_2D, this.handle);
  }

  /** Copies `rowCount` rows of `bitmap`, from `top`, to the same rows of level 0. */
  writeRows(bitmap: ImageBitmap, top: number, rowCount: number): void {
    const gl = this.#gl;
    const [width] = this.size;
    this.bind();
    gl.pixelStorei(gl.UNPACK_SKIP_ROWS, top);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, top, width, rowCount, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
    gl.pixelStorei(gl.UNPACK_SKIP_ROWS, 0);
  }

  /** Replaces level 0 with RGBA values. */
  writeTexels(texels: Uint8Array | Float32Array): void {
    const gl = this.#gl;
    this.bind();
    const type = texels instanceof Float32Array ? gl.FLOAT : gl.UNSIGNED_BYTE;
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, ...this.size, gl.RGBA, type, texels);
  }

  /** Makes a `sampler2D` return the nearest texel, which for a depth texture is the depth itself. */
  disableFiltering(): void {
    const gl = this.#gl;
    this.bind();
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.NONE);
  }

  generateMipmaps(): void {
    this.bind();
    this.#gl.generateMipmap(this.#gl.TEXTURE_2D);
  }

  dispose(): void {
    this.#gl.deleteTexture(this.handle);
  }
}
