import { sortByDepth } from '../../scene/depth-sort.ts';
import { getLightingUniforms } from '../drawing/lighting.ts';
import { selectDraws } from '../drawing/material.ts';
import { drawMesh, prepareMeshDraws } from '../drawing/mesh.ts';
import type { Frame } from '../frame.ts';
import { GpuBuffer } from '../gl/buffer.ts';
import type { PassCommand, RenderPass } from './pass.ts';

/** Blends the transparent triangles and the fringes of cutouts, from back to front. */
export class TransparentPass implements RenderPass {
  readonly inputs = ['sceneTarget', 'shadowMap'] as const;
  readonly outputs = ['sceneTarget'] as const;
  #indexBuffer?: GpuBuffer;

  prepare(frame: Frame): PassCommand<TransparentPass> | undefined {
    const unsorted = selectDraws(frame, 'transparent');
    if (!unsorted.length) return undefined;
    prepareMeshDraws(frame, unsorted, 'transparent');
    const { indices, draws } = sortByDepth(frame.scene, unsorted);
    return ({ sceneTarget, shadowMap }, tile) => {
      const { gl } = frame.context;
      const indexBuffer = (this.#indexBuffer ??= new GpuBuffer(gl, gl.ELEMENT_ARRAY_BUFFER));
      indexBuffer.writeStream(indices);
      sceneTarget.bind();
      gl.depthMask(false);
      drawMesh(
        frame,
        draws,
        'transparent',
        getLightingUniforms(frame, tile, shadowMap),
        indexBuffer,
      );
      gl.depthMask(true);
      return { sceneTarget };
    };
  }

  dispose(): void {
    this.#indexBuffer?.dispose();
  }
}
