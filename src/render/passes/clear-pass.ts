import type { Frame } from '../frame.ts';
import { MultisampleTarget, RenderTarget } from '../gl/render-target.ts';
import type { PassCommand, RenderPass } from './pass.ts';

/** Selects and clears the scene target: a multisampled one, or the canvas. */
export class ClearPass implements RenderPass {
  readonly inputs = [] as const;
  readonly outputs = ['sceneTarget'] as const;
  #multisampleTarget?: MultisampleTarget;

  prepare({ context: { gl }, isMultisampled }: Frame): PassCommand<ClearPass> {
    return (_, { size }) => {
      const multisampleTarget = (this.#multisampleTarget ??= new MultisampleTarget(gl));
      multisampleTarget.resize(isMultisampled ? size : [1, 1]);
      const sceneTarget = isMultisampled ? multisampleTarget : new RenderTarget(gl, size, null);
      sceneTarget.clear();
      return { sceneTarget };
    };
  }

  dispose(): void {
    this.#multisampleTarget?.dispose();
  }
}
