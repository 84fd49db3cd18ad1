import { getMeshVariant } from '../geometry/mesh-variants.ts';
import { OcclusionMaps, type OcclusionMapType } from '../render/occlusion/occlusion-maps.ts';
import type { Runtime } from '../runtime/runtime.ts';
import type { Scene } from '../scene/scene.ts';
import { Semaphore } from '../util/semaphore.ts';
import { getSimplifiedMesh } from './lod/simplify-mesh.ts';

/** Self-shadowing draws the mesh hundreds of times, so a larger one is simplified to half of this. */
const MAX_OCCLUDER_TRIANGLES = 100_000;
const FADE_FRAME_COUNT = 10;

export const isRefinable = ({ settings }: Scene): boolean => settings.shading === 'pbr';

/** Bakes the self-shadowing of one element's model, and renders its converged frames. */
export class RefinementController {
  readonly maps = new OcclusionMaps();
  readonly #runtime: Runtime;
  readonly #geometrySignal: AbortSignal;
  /** A converged frame needs both maps to stay those of its scene. */
  readonly #lock = new Semaphore(1);
  #abortController = new AbortController();
  #volumeUpdate?: Promise<void>;

  /** @param geometrySignal Aborts when the mesh is no longer used. */
  constructor(runtime: Runtime, geometrySignal: AbortSignal) {
    this.#runtime = runtime;
    this.#geometrySignal = geometrySignal;
  }

  /** Bakes the volume in the background. A change of the scene does not cancel this. */
  updateVolume(scene: Scene): Promise<void> {
    const { signal } = this.#abortController;
    if (this.maps.isCurrent('volume', scene)) return Promise.resolve();
    return (this.#volumeUpdate ??= this.#runInBackground(scene, signal, () =>
      this.#bake('volume', scene, signal),
    ).finally(() => (this.#volumeUpdate = undefined)));
  }

  /** Renders the converged frame in the background, and fades `canvas` to it. */
  async refine(
    scene: Scene,
    canvas: HTMLCanvasElement,
    sceneSignal: AbortSignal,
    annotate: (canvas: HTMLCanvasElement) => void,
  ): Promise<void> {
    const signal = AbortSignal.any([sceneSignal, this.#abortController.signal]);
    // It keeps this width if rendering fails.
    const converged = Object.assign(document.createElement('canvas'), { width: 0 });
    await this.updateVolume(scene);
    await this.#runInBackground(scene, signal, () =>
      this.#renderConverged(scene, converged, signal),
    );
    if (converged.width === canvas.width) {
      annotate(converged);
      await fadeCanvas(canvas, converged, signal);
    }
    converged.width = 0;
  }

  /** Renders the converged frame ahead of the other elements' background work. */
  renderSnapshot(scene: Scene, canvas: HTMLCanvasElement): Promise<void> {
    return this.#lock.run(() => this.#renderConverged(scene, canvas));
  }

  /** Cancels the background work, and frees the maps. */
  reset(): void {
    this.#abortController.abort();
    this.#abortController = new AbortController();
    void this.#lock.run(async () => this.maps.dispose());
  }

  async #runInBackground(
    scene: Scene,
    signal: AbortSignal,
    job: () => Promise<void>,
  ): Promise<void> {
    try {
      await this.#getOccluderMesh(scene);
      await this.#runtime.refinementLimiter.run(async () => signal.aborted || this.#lock.run(job));
    } catch (error) {
      if (!signal.aborted) console.error('<lit-model>: refinement failed.', error);
    }
  }

  /** @param signal Present for background work. */
  async #renderConverged(
    scene: Scene,
    canvas: HTMLCanvasElement,
    signal?: AbortSignal,
  ): Promise<void> {
    const { normalMode, hasWireframe } = scene.settings;
    const variant = { ...scene, mesh: await getMeshVariant(scene.mesh, normalMode, hasWireframe) };
    await this.#bake('volume', variant, signal);
    await this.#bake('screen', variant, signal);
    const options = {
      canvas,
      signal,
      occlusion: this.maps,
      quality: 'converged',
      waitForGpu: true,
    } as const;
    await this.#runtime.renderer.render(variant, options);
  }

  async #bake(type: OcclusionMapType, scene: Scene, signal?: AbortSignal): Promise<void> {
    if (!hasOcclusion(scene) || this.maps.isCurrent(type, scene)) return;
    const occluderMesh = await this.#getOccluderMesh(scene);
    await this.#runtime.renderer.bakeOcclusion(scene, {
      type,
      occluderMesh,
      maps: this.maps,
      signal,
    });
  }

  async #getOccluderMesh(scene: Scene) {
    const { mesh } = scene.model;
    if (mesh.triangleCount <= MAX_OCCLUDER_TRIANGLES || !hasOcclusion(scene)) return mesh;
    const ratio = MAX_OCCLUDER_TRIANGLES / 2 / mesh.triangleCount;
    return (await getSimplifiedMesh(this.#runtime, mesh, ratio, this.#geometrySignal)) ?? mesh;
  }
}

const hasOcclusion = ({ settings, mesh }: Scene): boolean =>
  settings.occlusionIntensity > 0 && mesh.triangleCount > 1;

/** Blends `canvas` toward `target` over a few frames, ending on an exact copy. */
async function fadeCanvas(
  canvas: HTMLCanvasElement,
  target: HTMLCanvasElement,
  signal: AbortSignal,
): Promise<void> {
  const context = canvas.getContext('2d')!;
  for (
    let remainingCount = FADE_FRAME_COUNT;
    remainingCount > 0 && !signal.aborted;
    remainingCount--
  ) {
    context.save();
    context.globalAlpha = 1 / remainingCount;
    context.globalCompositeOperation = 'destination-out';
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.globalCompositeOperation = 'lighter';
    context.drawImage(target, 0, 0);
    context.restore();
    await new Promise((resolve) =>
      canvas.ownerDocument.defaultView?.requestAnimationFrame(resolve),
    );
  }
}
