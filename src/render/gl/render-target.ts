import { createSizeTracker } from './size-tracker.ts';
import type { GpuTexture } from './texture.ts';
import type { Disposable, GL, Size } from './types.ts';

/** A framebuffer, or the canvas. `size` is the area in use, from the bottom left. */
export class RenderTarget implements Disposable {
  size: Size;
  protected readonly gl: GL;
  protected readonly framebuffer: WebGLFramebuffer | null;

  /** @param framebuffer Owned by the new object. `null` is the canvas. */
  constructor(gl: GL, size: Size, framebuffer: WebGLFramebuffer | null) {
    this.gl = gl;
    this.size = size;
    this.framebuffer = framebuffer;
  }

  /** Binds the target for drawing and reading, and sets the viewport to `size`. */
  bind(): void {
    this.gl.bindFramebuffer(this.gl.FRAMEBUFFER, this.framebuffer);
    this.gl.viewport(0, 0, ...this.size);
  }

  clear(): void {
    this.bind();
    this.gl.clear(this.gl.COLOR_BUFFER_BIT | this.gl.DEPTH_BUFFER_BIT);
  }

  /** Copies the color buffer to `destination`, resolving samples or scaling without filtering. */
  blitTo(destination: RenderTarget): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.framebuffer);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, destination.framebuffer);
    const rectangles = [0, 0, ...this.size, 0, 0, ...destination.size] as const;
    gl.blitFramebuffer(...rectangles, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  }

  /** Returns RGBA bytes. It blocks until the GPU has run all earlier commands. */
  readPixels(): Uint8Array {
    const [width, height] = this.size;
    const pixels = new Uint8Array(width * height * 4);
    this.bind();
    this.gl.readPixels(0, 0, width, height, this.gl.RGBA, this.gl.UNSIGNED_BYTE, pixels);
    return pixels;
  }

  dispose(): void {
    this.gl.deleteFramebuffer(this.framebuffer);
  }
}

/** Renders to one level of a texture, which it does not own. */
export class TextureTarget extends RenderTarget {
  constructor(gl: GL, texture: GpuTexture, level = 0) {
    super(gl, [texture.size[0] >> level, texture.size[1] >> level], gl.createFramebuffer());
    this.attach(texture, level);
  }

  /** Attaches `texture` for the second output of a shader. */
  attachSecondOutput(texture: GpuTexture): void {
    const { gl } = this;
    this.bind();
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT1, gl.TEXTURE_2D, texture.handle, 0);
    gl.drawBuffers([gl.COLOR_ATTACHMENT0, gl.COLOR_ATTACHMENT1]);
  }

  /** Attaches `texture` as the color or the depth buffer, as its format indicates. */
  attach(texture: GpuTexture, level = 0): void {
    const { gl } = this;
    const attachment = texture.isDepth ? gl.DEPTH_ATTACHMENT : gl.COLOR_ATTACHMENT0;
    this.bind();
    gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, texture.handle, level);
  }
}

/** WebGL2 guarantees this many. */
const SAMPLE_COUNT = 4;

/** Multisampled color and depth buffers. */
export class MultisampleTarget extends RenderTarget {
  readonly #attachments: [buffer: WebGLRenderbuffer, format: number, attachment: number][];
  readonly #trackSize = createSizeTracker();
  #allocatedSize: Size = [0, 0];

  constructor(gl: GL) {
    super(gl, [0, 0], gl.createFramebuffer());
    this.#attachments = [
      [gl.createRenderbuffer(), gl.RGBA8, gl.COLOR_ATTACHMENT0],
      [gl.createRenderbuffer(), gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT],
    ];
  }

  resize(size: Size): void {
    const { gl } = this;
    const allocation = this.#trackSize((this.size = size));
    if (allocation.join() === this.#allocatedSize.join()) return;
    this.#allocatedSize = allocation;
    this.bind();
    for (const [buffer, format, attachment] of this.#attachments) {
      gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
      gl.renderbufferStorageMultisample(gl.RENDERBUFFER, SAMPLE_COUNT, format, ...allocation);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer);
    }
  }

  override dispose(): void {
    super.dispose();
    for (const [buffer] of this.#attachments) this.gl.deleteRenderbuffer(buffer);
  }
}
