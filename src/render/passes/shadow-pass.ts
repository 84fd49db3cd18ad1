import { DepthMap, prepareShadowCasters } from '../drawing/depth-map.ts';
import type { Frame } from '../frame.ts';
import type { PassCommand, RenderPass } from './pass.ts';

const MAP_SIZE = 1536;

/** Renders the main light's shadow map. */
export class ShadowPass implements RenderPass {
  readonly inputs = [] as const;
  readonly outputs = ['shadowMap'] as const;
  #depthMap?: DepthMap;

  prepare(frame: Frame): PassCommand<ShadowPass> | undefined {
    const { shadowViews, context } = frame;
    if (!shadowViews) return undefined;
    prepareShadowCasters(frame);
    return () => {
      this.#depthMap ??= new DepthMap(context.gl, MAP_SIZE);
      this.#depthMap.update(frame, shadowViews.matrices);
      return { shadowMap: this.#depthMap.texture };
    };
  }

  dispose(): void {
    this.#depthMap?.dispose();
  }
}
