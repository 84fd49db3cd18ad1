import type { Material } from '../model/material.ts';
import type { Model } from '../model/model.ts';
import type { Panorama } from '../model/panorama.ts';
import type { OpacityMask } from '../scene/opacity.ts';
import type { Scene } from '../scene/scene.ts';
import { Semaphore } from '../util/semaphore.ts';
import type { FrameOptions } from './frame.ts';
import { RenderDevice, type BakeOptions, type RenderOptions } from './render-device.ts';
import { computeTextureBytes } from './resources/model-images.ts';
import { RetainedModel, type ModelOwner } from './resources/retained-model.ts';

const MAX_CONTEXT_LOSSES = 3;
export const DEFAULT_TEXTURE_BUDGET = 512 * 2 ** 20;

/**
 * Renders every element's scenes in one WebGL context, as browsers allow only about sixteen. A lost
 * context may never be restored, so it is replaced, and models are uploaded again on demand.
 */
export class Renderer {
  /** The bytes of GPU memory for all models' textures. Call `updateResidency` after a change. */
  textureBudget = DEFAULT_TEXTURE_BUDGET;
  readonly #retainedModels = new Map<Model, RetainedModel>();
  /** Each upload reserves part of the budget, so off-screen models take turns. */
  readonly #backgroundUploadLimiter = new Semaphore(1);
  #device?: RenderDevice;

  /** Creates the context if needed, and returns whether it did. Throws without WebGL2. */
  initialize(): boolean {
    const previous = this.#device;
    return this.#getDevice() !== previous;
  }

  /** Uploads `model`, and keeps it renderable until `release`. */
  async retain(model: Model, owner: ModelOwner): Promise<void> {
    this.#retainedModels.set(model, new RetainedModel(model, owner));
    const upload = () => this.#runWithModel(model, (device, retained) => device.upload(retained));
    const isBackground = !owner.isNearViewport() && computeTextureBytes(model, Infinity) > 0;
    await (isBackground ? this.#backgroundUploadLimiter.run(upload) : upload());
  }

  release(model: Model): void {
    const retained = this.#retainedModels.get(model);
    if (!retained) return;
    this.#retainedModels.delete(model);
    this.#device?.release(retained);
    this.updateResidency();
  }

  /** Uploads and prefilters `panorama`, and keeps it until `signal` aborts. */
  async retainPanorama(panorama: Panorama, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => this.#device?.releasePanorama(panorama));
    await this.#getDevice().acquirePanorama(panorama).ready;
  }

  /** Frees the GPU memory of the models that are no longer near the viewport. */
  updateResidency(): void {
    const now = performance.now();
    const activeModels: RetainedModel[] = [];
    for (const retained of this.#retainedModels.values()) {
      const { isActive, lastActiveTime } = retained;
      retained.lastActiveTime = isActive ? Infinity : Math.min(lastActiveTime, now);
      if (isActive) activeModels.push(retained);
    }
    this.#device?.trim(activeModels);
  }

  /** Renders `scene` if its model is retained. Returns the duration in ms. */
  async render(scene: Scene, options: RenderOptions): Promise<number> {
    const job = (device: RenderDevice, retained: RetainedModel) =>
      device.render(retained, scene, options);
    return (await this.#runWithModel(scene.model, job))?.durationMs ?? 0;
  }

  async bakeOcclusion(scene: Scene, options: BakeOptions): Promise<void> {
    await this.#runWithModel(scene.model, (device, retained) =>
      device.bakeOcclusion(retained, scene, options),
    );
  }

  /** Renders before it returns, blocking the page. Evicted textures have a low resolution. */
  renderSynchronously(scene: Scene, canvas: HTMLCanvasElement, options: FrameOptions): void {
    const retained = this.#retainedModels.get(scene.model);
    if (retained) this.#getDevice().renderSynchronously(retained, scene, canvas, options);
  }

  /** Returns the model's materials, with what their texels indicate stated in their fields. */
  async resolveMaterials(model: Model): Promise<Material[]> {
    const materials = await this.#runWithModel(model, async (device, retained) => {
      if (!retained.opacities) await device.upload(retained);
      return retained.resolveMaterials();
    });
    if (!materials) throw new Error('The model was unloaded.');
    return materials;
  }

  /** Returns the masks of the model's cutouts, by material index. */
  getOpacityMasks(model: Model): (OpacityMask | undefined)[] {
    return this.#retainedModels.get(model)?.opacities?.map((opacity) => opacity?.mask) ?? [];
  }

  #getDevice(): RenderDevice {
    if (!this.#device || this.#device.isLost)
      this.#device = new RenderDevice(() => this.textureBudget);
    return this.#device;
  }

  /**
   * Runs `job` with `model` pinned. It is repeated after a context loss, and if it resolves to
   * undefined, which means that it was interrupted. A release cancels it.
   */
  async #runWithModel<Result>(
    model: Model,
    job: (device: RenderDevice, retained: RetainedModel) => Promise<Result | undefined>,
  ): Promise<Result | undefined> {
    const retained = this.#retainedModels.get(model);
    if (!retained) return undefined;
    const isRetained = (): boolean => this.#retainedModels.get(model) === retained;
    retained.pinCount++;
    try {
      for (let lossCount = 0; isRetained();) {
        const device = this.#getDevice();
        const result = await job(device, retained).catch((error: unknown) => {
          if (isRetained() && !device.isLost) throw error;
        });
        if (!device.isLost && result) return result;
        if (device.isLost && ++lossCount > MAX_CONTEXT_LOSSES)
          throw new Error(`the WebGL context was lost ${lossCount} times.`);
      }
      return undefined;
    } finally {
      retained.pinCount--;
      if (!retained.isActive) this.updateResidency();
    }
  }
}
