import { drawCaps, prepareCaps } from '../drawing/layers.ts';
import { getLightingUniforms } from '../drawing/lighting.ts';
import { selectDraws } from '../drawing/material.ts';
import { drawMesh, prepareMeshDraws } from '../drawing/mesh.ts';
import type { Frame } from '../frame.ts';
import type { PassCommand, RenderPass } from './pass.ts';

/** Draws the opaque triangles, the solid part of cutouts, all lines and points, and the caps. */
export class OpaquePass implements RenderPass {
  readonly inputs = ['sceneTarget', 'shadowMap'] as const;
  readonly outputs = ['sceneTarget'] as const;

  prepare(frame: Frame): PassCommand<OpaquePass> {
    const draws = selectDraws(frame, 'opaque');
    prepareMeshDraws(frame, draws, 'opaque');
    prepareCaps(frame, 'opaque');
    return ({ sceneTarget, shadowMap }, tile) => {
      sceneTarget.bind();
      const uniforms = getLightingUniforms(frame, tile, shadowMap);
      drawMesh(frame, draws, 'opaque', uniforms);
      drawCaps(frame, 'opaque', uniforms);
      return { sceneTarget };
    };
  }
}
