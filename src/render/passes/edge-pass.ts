import { createEdgeFrame } from '../drawing/layers.ts';
import { getLightingUniforms } from '../drawing/lighting.ts';
import { drawMesh, prepareMeshDraws } from '../drawing/mesh.ts';
import type { Frame } from '../frame.ts';
import type { PassCommand, RenderPass } from './pass.ts';

/** Draws the creases and borders as lines. */
export class EdgePass implements RenderPass {
  readonly inputs = ['sceneTarget'] as const;
  readonly outputs = ['sceneTarget'] as const;

  prepare(frame: Frame): PassCommand<EdgePass> | undefined {
    const edgeFrame = createEdgeFrame(frame);
    if (!edgeFrame) return undefined;
    prepareMeshDraws(edgeFrame, edgeFrame.draws, 'opaque');
    return ({ sceneTarget }, tile) => {
      sceneTarget.bind();
      drawMesh(edgeFrame, edgeFrame.draws, 'opaque', getLightingUniforms(frame, tile));
      return { sceneTarget };
    };
  }
}
