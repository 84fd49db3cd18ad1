import type { Sampler } from '../../model/texture.ts';
import { getOrCreate } from '../../util/cache.ts';
import { waitForTimer } from '../../util/time-slicing.ts';
import { Program } from './program.ts';
import { createSizeTracker } from './size-tracker.ts';
import type { GL, Size } from './types.ts';

export interface ShaderSource {
  /** Unique among shader sources. */
  name: string;
  vertex: string;
  fragment: string;
}

/** A number is defined with its value, another truthy value as 1, and a falsy value not at all. */
export type Defines = Record<string, unknown>;

const MAX_ANISOTROPY = 8;

/** A WebGL2 context, with its caches of programs and samplers. */
export class GlContext {
  readonly gl: GL;
  readonly maxTextureSize: number;
  readonly maxRenderbufferSize: number;
  readonly canvas = document.createElement('canvas');
  readonly #programs = new Map<string, Program>();
  readonly #samplers = new Map<string, WebGLSampler>();
  readonly #trackSize = createSizeTracker();

  constructor() {
    this.canvas.width = this.canvas.height = 1;
    const gl = this.canvas.getContext('webgl2', { antialias: false });
    if (!gl)
      throw new Error('this browser has no WebGL2. Update it, or turn on hardware acceleration.');
    this.gl = gl;
    // A context that is already lost reports null.
    this.maxTextureSize = (gl.getParameter(gl.MAX_TEXTURE_SIZE) as number | null) ?? 1;
    this.maxRenderbufferSize = (gl.getParameter(gl.MAX_RENDERBUFFER_SIZE) as number | null) ?? 1;
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** Enables rendering to `RGBA16F`, and returns whether the GPU supports it. */
  enableFloatTargets(): boolean {
    const { gl } = this;
    return !!(
      gl.getExtension('EXT_color_buffer_float') ?? gl.getExtension('EXT_color_buffer_half_float')
    );
  }

  get programCount(): number {
    return this.#programs.size;
  }

  /** Returns a cached program, or starts compiling a new one. */
  getProgram({ name, vertex, fragment }: ShaderSource, defines: Defines = {}): Program {
    const directives = Object.entries(defines)
      .filter(([, value]) => value)
      .map(([macro, value]) => `#define ${macro} ${typeof value === 'number' ? value : 1}\n`)
      .join('');
    return getOrCreate(this.#programs, name + directives, () => {
      const header = `#version 300 es\nprecision highp float;\n${directives}`;
      return new Program(this.gl, header + vertex, header + fragment);
    });
  }

  /** Returns a cached sampler for mipmapped textures. */
  getSampler({ wrap, magFilter }: Sampler): WebGLSampler {
    return getOrCreate(this.#samplers, wrap.join() + magFilter, () => {
      const { gl } = this;
      const sampler = gl.createSampler();
      gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
      const wrapModes = { repeat: gl.REPEAT, clamp: gl.CLAMP_TO_EDGE, mirror: gl.MIRRORED_REPEAT };
      gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_S, wrapModes[wrap[0]]);
      gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_T, wrapModes[wrap[1]]);
      const extension = gl.getExtension('EXT_texture_filter_anisotropic');
      // Direct3D magnifies linearly whenever anisotropy is on.
      if (magFilter === 'nearest') gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
      else if (extension)
        gl.samplerParameterf(sampler, extension.TEXTURE_MAX_ANISOTROPY_EXT, MAX_ANISOTROPY);
      return sampler;
    });
  }

  /** Resizes the canvas to at least `size`. It also shrinks, as `drawImage` costs by its area. */
  reserveCanvas(size: Size): void {
    const [width, height] = this.#trackSize(size);
    if (this.canvas.width !== width) this.canvas.width = width;
    if (this.canvas.height !== height) this.canvas.height = height;
  }

  /** Polls until all commands have run and all programs are linked, without blocking the page. */
  async waitForGpu(): Promise<void> {
    const { gl } = this;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    do await waitForTimer();
    while (
      (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) ||
      [...this.#programs.values()].some((program) => !program.isLinked)
    );
    gl.deleteSync(fence);
  }
}
