import fragment from '../../../shaders/passes/prefilter.frag.glsl';
import { PANORAMA_SIZE, type Panorama } from '../../model/panorama.ts';
import { createRayShader, drawFullViewport } from '../drawing/rays.ts';
import type { GlContext } from '../gl/context.ts';
import { TextureTarget } from '../gl/render-target.ts';
import { GpuTexture } from '../gl/texture.ts';
import type { Disposable, GL } from '../gl/types.ts';

const SHADER = createRayShader('prefilter', fragment);
/** For the levels from 1. The last is the cosine lobe. */
const SAMPLE_COUNTS = [8, 32, 128, 384, 768];

const getLevelRoughness = (level: number): number => (level / SAMPLE_COUNTS.length) ** 1.4;

function uploadPanorama(gl: GL, { texels }: Panorama): GpuTexture {
  const texture = new GpuTexture(gl, gl.RGBA16F, PANORAMA_SIZE, true);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.REPEAT);
  texture.writeTexels(texels);
  return texture;
}

/** A panorama whose mipmap levels are prefiltered for increasing roughness. */
export class PanoramaTexture implements Disposable {
  readonly texture: GpuTexture;
  readonly ready: Promise<void>;
  #isDisposed = false;

  constructor(context: GlContext, panorama: Panorama) {
    this.texture = uploadPanorama(context.gl, panorama);
    this.ready = this.#prefilter(context, panorama);
  }

  dispose(): void {
    this.#isDisposed = true;
    this.texture.dispose();
  }

  async #prefilter(context: GlContext, panorama: Panorama): Promise<void> {
    const { gl } = context;
    const program = context.getProgram(SHADER);
    await context.waitForGpu();
    const source = uploadPanorama(gl, panorama);
    source.generateMipmaps();
    for (const [index, uSampleCount] of SAMPLE_COUNTS.entries()) {
      if (this.#isDisposed || gl.isContextLost()) break;
      const target = new TextureTarget(gl, this.texture, index + 1);
      target.clear();
      drawFullViewport(gl, program, {
        uPanorama: source,
        uSampleCount,
        uAlphaSquared: getLevelRoughness(index + 1) ** 4,
      });
      target.dispose();
      await context.waitForGpu();
    }
    source.dispose();
  }
}
