import type { Mesh } from '../model/mesh.ts';
import type { Panorama } from '../model/panorama.ts';
import type { Scene } from '../scene/scene.ts';
import { getOrCreate } from '../util/cache.ts';
import { Semaphore } from '../util/semaphore.ts';
import { TimeSlicer, waitForTimer } from '../util/time-slicing.ts';
import { createFrame, type Frame, type FrameOptions, type FrameResources } from './frame.ts';
import { GlContext } from './gl/context.ts';
import type { Disposable } from './gl/types.ts';
import { bakeScreen, bakeVolume } from './occlusion/bake.ts';
import type { OcclusionMaps, OcclusionMapType } from './occlusion/occlusion-maps.ts';
import { Pipeline } from './passes/pipeline.ts';
import { GpuMesh } from './resources/gpu-mesh.ts';
import { MeshCache } from './resources/mesh-cache.ts';
import { PanoramaTexture } from './resources/panorama-texture.ts';
import type { RetainedModel } from './resources/retained-model.ts';
import { TextureCache } from './resources/texture-cache.ts';
import { TextureSet } from './resources/texture-set.ts';
import type { Tile } from './tiles.ts';

export interface RenderOptions extends FrameOptions {
  /** Receives the frame. Without it the frame is a warm-up, which only exercises the driver. */
  canvas?: HTMLCanvasElement;
  /** Polls for completion before the copy to `canvas`, which would otherwise block the page. */
  waitForGpu?: boolean;
  /** Makes it background work, which waits for user input to end and rejects on abort. */
  signal?: AbortSignal;
  isUserInput?: boolean;
  /** Called when the frame is on `canvas`, before the browser can present it. */
  onDraw?: () => void;
}

export interface BakeOptions extends Pick<RenderOptions, 'signal'> {
  type: OcclusionMapType;
  /** The model's mesh, or a simplified one. */
  occluderMesh: Mesh;
  /** Receives the result. */
  maps: OcclusionMaps;
}

/** Background work resumes this long after the last frame of user input. */
const INPUT_IDLE_MS = 150;

export interface FrameResult {
  /** Without shader compilation. */
  durationMs: number;
}

/**
 * One GL context with its cached resources. It renders one frame at a time. An asynchronous method
 * resolves to undefined if an eviction or another frame interrupted it.
 */
export class RenderDevice {
  readonly #context = new GlContext();
  readonly #meshes = new MeshCache(this.#context.gl);
  readonly #textures: TextureCache;
  readonly #panoramas = new Map<Panorama, PanoramaTexture>();
  readonly #renderLock = new Semaphore(1);
  readonly #slicer = new TimeSlicer();
  /** Exists only while a model is active, as it holds screen-sized buffers. */
  #pipeline?: Pipeline;
  #pendingFrameCount = 0;
  #synchronousFrameCount = 0;
  #lastInputTime = -Infinity;

  constructor(getTextureBudget: () => number) {
    this.#textures = new TextureCache(this.#context, getTextureBudget);
  }

  get isLost(): boolean {
    return this.#context.gl.isContextLost();
  }

  /** Uploads the model's textures and, if it is about to be rendered, its mesh. */
  async upload(retained: RetainedModel): Promise<TextureSet | undefined> {
    const { mesh } = retained.model;
    const [textureSet] = await Promise.all([
      this.#textures.acquire(retained),
      retained.owner.isNearViewport() ? this.#meshes.acquire(mesh, mesh).ready : undefined,
    ]);
    return textureSet.isDisposed ? undefined : textureSet;
  }

  release(retained: RetainedModel): void {
    this.#textures.evict(retained);
  }

  /** Starts uploading and prefiltering `panorama`, unless it is cached. */
  acquirePanorama(panorama: Panorama): PanoramaTexture {
    if (!this.#context.enableFloatTargets())
      throw new Error('needs floating-point render targets, which this GPU lacks.');
    return getOrCreate(
      this.#panoramas,
      panorama,
      () => new PanoramaTexture(this.#context, panorama),
    );
  }

  releasePanorama(panorama: Panorama): void {
    this.#panoramas.get(panorama)?.dispose();
    this.#panoramas.delete(panorama);
  }

  /** Deletes the meshes of all other models, and enforces the texture budget. */
  trim(activeModels: readonly RetainedModel[]): void {
    this.#meshes.keepOnly(new Set(activeModels.map(({ model }) => model.mesh)));
    this.#textures.enforceBudget();
    if (activeModels.length) return;
    this.#pipeline?.dispose();
    this.#pipeline = undefined;
  }

  async render(
    retained: RetainedModel,
    scene: Scene,
    options: RenderOptions,
  ): Promise<FrameResult | undefined> {
    const resources = await this.#acquireResources(retained, scene);
    await this.#waitForInputIdle(options.signal);
    if (options.isUserInput) this.#lastInputTime = Infinity;
    // Queued frames share one time slice.
    if (!this.#pendingFrameCount++) this.#slicer.restart();
    return this.#renderLock
      .run(async () => {
        await this.#slicer.yieldIfDue();
        const initialCount = this.#synchronousFrameCount;
        const isInterrupted = (): boolean => {
          options.signal?.throwIfAborted();
          return (
            resources.textureSet.isDisposed ||
            this.isLost ||
            initialCount !== this.#synchronousFrameCount
          );
        };
        if (isInterrupted()) return undefined;
        return this.#renderFrame(createFrame(scene, resources, options), options, isInterrupted);
      })
      .finally(() => {
        this.#pendingFrameCount--;
        if (options.isUserInput) this.#lastInputTime = performance.now();
      });
  }

  /** Bakes one occlusion map, in steps between which other frames can run. */
  async bakeOcclusion(
    retained: RetainedModel,
    scene: Scene,
    { type, occluderMesh, maps, signal }: BakeOptions,
  ): Promise<true | undefined> {
    const context = this.#context;
    if (!context.enableFloatTargets()) return true;
    const [frame, occluders] = await Promise.all(
      [scene, { ...scene, mesh: occluderMesh }].map(async (variant) => {
        const resources = await this.#acquireResources(retained, variant);
        return resources.textureSet.isDisposed
          ? undefined
          : { ...createFrame(variant, resources, { triangleCount: 0 }), ...resources };
      }),
    );
    if (!frame || !occluders) return undefined;
    const resources = new Set<Disposable>();
    const steps = (type === 'volume' ? bakeVolume : bakeScreen)(frame, occluders, resources);
    const runStep = async (): Promise<'done' | 'interrupted' | undefined> => {
      signal?.throwIfAborted();
      if (frame.textureSet.isDisposed || this.isLost) return 'interrupted';
      const { done, value: texture } = steps.next();
      if (done) {
        resources.delete(texture);
        maps.set(type, { texture, scene, context, bakeTime: performance.now() });
        return 'done';
      }
      // A frame that is queued behind an unfinished step would block the page.
      await context.waitForGpu();
      return undefined;
    };
    try {
      for (;;) {
        await this.#waitForInputIdle(signal);
        const status = await this.#renderLock.run(runStep);
        if (status) return status === 'done' || undefined;
      }
    } finally {
      for (const resource of resources) resource.dispose();
    }
  }

  /** Bypasses the lock and the caches, neither of which can be waited for. */
  renderSynchronously(
    retained: RetainedModel,
    scene: Scene,
    canvas: HTMLCanvasElement,
    options: FrameOptions,
  ): void {
    const context = this.#context;
    this.#synchronousFrameCount++;
    const gpuMesh = new GpuMesh(context.gl, scene.mesh, 'synchronous');
    const thumbnails = new TextureSet(context, retained);
    const textureSet = this.#textures.getIfComplete(retained) ?? thumbnails;
    if (textureSet === thumbnails) thumbnails.uploadThumbnails();
    const panoramaTexture =
      scene.environment && this.acquirePanorama(scene.environment.panorama).texture;
    const gpuEdges = scene.edges && new GpuMesh(context.gl, scene.edges.mesh, 'synchronous');
    const frame = createFrame(
      scene,
      { context, gpuMesh, gpuEdges, retained, textureSet, panoramaTexture },
      options,
    );
    const pipeline = new Pipeline();
    const renderTile = pipeline.prepare(frame);
    context.reserveCanvas(frame.tiles[0].size);
    for (const tile of frame.tiles) {
      renderTile(tile);
      this.#copyTile(frame, tile, canvas);
    }
    for (const resource of [pipeline, thumbnails, gpuMesh, gpuEdges]) resource?.dispose();
  }

  async #acquireResources(
    retained: RetainedModel,
    { mesh, edges, environment }: Scene,
  ): Promise<FrameResources> {
    const gpuMesh = this.#meshes.acquire(retained.model.mesh, mesh);
    const gpuEdges = edges?.draws.length
      ? this.#meshes.acquire(retained.model.mesh, edges.mesh)
      : undefined;
    const panorama = environment && this.acquirePanorama(environment.panorama);
    const [textureSet] = await Promise.all([
      this.#textures.acquire(retained),
      gpuMesh.ready,
      gpuEdges?.ready,
      panorama?.ready,
    ]);
    return {
      context: this.#context,
      gpuMesh,
      gpuEdges,
      retained,
      textureSet,
      panoramaTexture: panorama?.texture,
    };
  }

  async #waitForInputIdle(signal: AbortSignal | undefined): Promise<void> {
    while (signal?.aborted === false && performance.now() - this.#lastInputTime < INPUT_IDLE_MS)
      await waitForTimer(INPUT_IDLE_MS / 3);
  }

  async #renderFrame(
    frame: Frame,
    { canvas, waitForGpu, onDraw }: RenderOptions,
    isInterrupted: () => boolean,
  ): Promise<FrameResult | undefined> {
    const context = this.#context;
    if (canvas) context.reserveCanvas(frame.tiles[0].size);
    const { programCount } = context;
    const renderTile = (this.#pipeline ??= new Pipeline()).prepare(frame);
    // Drivers compile a program both when it is linked and when it is first used.
    const isCompiling = !canvas || context.programCount > programCount;
    if (isCompiling) await context.waitForGpu();

    const startTime = performance.now();
    for (const tile of frame.tiles) {
      if (isInterrupted()) return undefined;
      renderTile(tile);
      if (waitForGpu || isCompiling) await context.waitForGpu();
      if (isInterrupted()) return undefined;
      if (canvas) this.#copyTile(frame, tile, canvas);
    }
    onDraw?.();
    return { durationMs: performance.now() - startTime };
  }

  /** Copies the rendered tile to `canvas`, which also scales it. */
  #copyTile(
    { scene, outputSize: [width, height] }: Frame,
    tile: Tile,
    canvas: HTMLCanvasElement,
  ): void {
    const source = this.#context.canvas;
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    const destination = canvas.getContext('2d')!;
    const [scaleX, scaleY] = [width / scene.size.width, height / scene.size.height];
    const rect = [
      tile.left * scaleX,
      tile.top * scaleY,
      tile.size[0] * scaleX,
      tile.size[1] * scaleY,
    ] as const;
    destination.clearRect(...rect);
    destination.drawImage(source, 0, source.height - tile.size[1], ...tile.size, ...rect);
  }
}
