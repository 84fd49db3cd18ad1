import type { Frame } from '../frame.ts';
import { RenderTarget } from '../gl/render-target.ts';
import type { PassCommand, RenderPass } from './pass.ts';

/** Resolves a multisampled scene target to the canvas. */
export class ResolvePass implements RenderPass {
  readonly inputs = ['sceneTarget'] as const;
  readonly outputs = ['sceneTarget'] as const;

  prepare({ context, isMultisampled }: Frame): PassCommand<ResolvePass> | undefined {
    if (!isMultisampled) return undefined;
    return ({ sceneTarget }, { size }) => {
      const canvasTarget = new RenderTarget(context.gl, size, null);
      sceneTarget.blitTo(canvasTarget);
      canvasTarget.bind();
      return { sceneTarget: canvasTarget };
    };
  }
}
