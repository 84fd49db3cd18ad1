import type { GL } from './types.ts';

export interface TextureBinding {
  handle: WebGLTexture;
  /** Overrides the texture's own filter and wrap modes. */
  sampler?: WebGLSampler;
}

export type Uniforms = Record<string, number | readonly number[] | TextureBinding | undefined>;

interface ActiveUniform {
  name: string;
  type: number;
  location: WebGLUniformLocation | null;
}

/** A linked shader program whose uniforms are set by name. It lives as long as its context. */
export class Program {
  readonly #gl: GL;
  readonly #handle: WebGLProgram;
  #isLinked = false;
  #activeUniforms?: ActiveUniform[];

  /** Starts compiling and linking. The first `use` blocks until both finish. */
  constructor(gl: GL, vertexSource: string, fragmentSource: string) {
    this.#gl = gl;
    this.#handle = gl.createProgram();
    const stages = [
      [gl.VERTEX_SHADER, vertexSource],
      [gl.FRAGMENT_SHADER, fragmentSource],
    ] as const;
    for (const [type, source] of stages) {
      const shader = gl.createShader(type)!;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.#handle, shader);
      // GL defers the deletion while the shader is attached.
      gl.deleteShader(shader);
    }
    gl.linkProgram(this.#handle);
  }

  /** False while a parallel compilation is running, when `use` would block. */
  get isLinked(): boolean {
    const extension = !this.#isLinked && this.#gl.getExtension('KHR_parallel_shader_compile');
    return (this.#isLinked =
      !extension || !!this.#gl.getProgramParameter(this.#handle, extension.COMPLETION_STATUS_KHR));
  }

  /** Binds the program and sets its active uniforms. Other entries of `uniforms` are ignored. */
  use(uniforms: Uniforms): void {
    const gl = this.#gl;
    let textureUnit = 0;
    this.#activeUniforms ??= this.#queryActiveUniforms();
    gl.useProgram(this.#handle);
    for (const { name, type, location } of this.#activeUniforms) {
      const value = uniforms[name];
      if (type === gl.FLOAT) gl.uniform1f(location, value as number);
      else if (type === gl.FLOAT_VEC2) gl.uniform2fv(location, value as number[]);
      else if (type === gl.FLOAT_VEC3) gl.uniform3fv(location, value as number[]);
      else if (type === gl.FLOAT_VEC4) gl.uniform4fv(location, value as number[]);
      else if (type === gl.FLOAT_MAT3) gl.uniformMatrix3fv(location, false, value as number[]);
      else if (type === gl.FLOAT_MAT4) gl.uniformMatrix4fv(location, false, value as number[]);
      else if (type === gl.INT || type === gl.BOOL) gl.uniform1i(location, value as number);
      else if (type !== gl.SAMPLER_2D && type !== gl.SAMPLER_2D_SHADOW)
        throw new Error(`The uniform ${name} has the unsupported type ${type}.`);
      else {
        const texture = value as TextureBinding | undefined;
        gl.activeTexture(gl.TEXTURE0 + textureUnit);
        gl.bindTexture(gl.TEXTURE_2D, texture?.handle ?? null);
        gl.bindSampler(textureUnit, texture?.sampler ?? null);
        gl.uniform1i(location, textureUnit++);
      }
    }
  }

  /** Returns a function that sets the 4 × 4 matrix `name` while this program is in use. It is much faster than `use`. */
  createMatrixSetter(name: string): (matrix: readonly number[]) => void {
    const location = this.#activeUniforms!.find((uniform) => uniform.name === name)?.location;
    const values = new Float32Array(16);
    return (matrix) => {
      values.set(matrix);
      this.#gl.uniformMatrix4fv(location ?? null, false, values);
    };
  }

  #queryActiveUniforms(): ActiveUniform[] {
    const gl = this.#gl;
    const handle = this.#handle;
    if (!gl.getProgramParameter(handle, gl.LINK_STATUS)) {
      const logs = gl.getAttachedShaders(handle)?.map((shader) => gl.getShaderInfoLog(shader));
      throw new Error(`Shader link failed: ${gl.getProgramInfoLog(handle)} ${logs?.join(' ')}`);
    }
    const length = gl.getProgramParameter(handle, gl.ACTIVE_UNIFORMS) as number;
    return Array.from({ length }, (_, index) => {
      const { name, type } = gl.getActiveUniform(handle, index)!;
      return { name: name.replace('[0]', ''), type, location: gl.getUniformLocation(handle, name) };
    });
  }
}
