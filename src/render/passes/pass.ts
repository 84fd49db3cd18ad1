import type { Frame } from '../frame.ts';
import type { RenderTarget } from '../gl/render-target.ts';
import type { GpuTexture } from '../gl/texture.ts';
import type { Tile } from '../tiles.ts';

/** The inputs and outputs of passes. An optional resource is absent if its pass was skipped. */
export interface PassResources {
  /** The main light's depth, for `Frame.shadowViews`. */
  shadowMap?: GpuTexture;
  /** The ambient occlusion of the ground. */
  contactShadowMap?: GpuTexture;
  /** The tile's color and depth buffers. */
  sceneTarget: RenderTarget;
}

export type ResourceName = keyof PassResources;

/** Renders one tile. It must restore any GL state other than bindings and blending. */
export type PassCommand<Pass extends Pick<RenderPass, 'inputs' | 'outputs'>> = (
  inputs: Pick<PassResources, Pass['inputs'][number]>,
  tile: Tile,
) => Pick<PassResources, Pass['outputs'][number]>;

export interface RenderPass {
  /** The resources that it reads or draws into. An earlier pass must output each. */
  readonly inputs: readonly ResourceName[];
  /** The resources that it creates or modifies. */
  readonly outputs: readonly ResourceName[];
  /**
   * Requests the pass's programs, so that all passes compile in parallel before any draws. Returns
   * the command to run for each tile, or undefined to skip the pass.
   */
  prepare(
    frame: Frame,
  ): ((inputs: PassResources, tile: Tile) => Partial<PassResources>) | undefined;
  /** Deletes the pass's GL objects. */
  dispose?(): void;
}
