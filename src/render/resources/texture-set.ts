import { listTextures, type TextureSlot } from '../../model/material.ts';
import { TRIANGLES } from '../../model/mesh.ts';
import type { Texture } from '../../model/texture.ts';
import { estimateHoleFraction, extractChannel, selectOpacitySource } from '../../scene/opacity.ts';
import { analyzeTexels } from '../../scene/texture-analysis.ts';
import { getOrCreate } from '../../util/cache.ts';
import { TimeSlicer } from '../../util/time-slicing.ts';
import type { GlContext } from '../gl/context.ts';
import type { GpuTexture } from '../gl/texture.ts';
import type { Disposable, Size } from '../gl/types.ts';
import { getImageUses, limitSize, listImageUses, type ImageUse } from './model-images.ts';
import type { MaterialOpacity, RetainedModel } from './retained-model.ts';
import { createImageTexture, readTexels, uploadBitmap } from './upload-image.ts';

export interface BoundTexture {
  handle: WebGLTexture;
  source: Texture;
  isNormalMap: boolean;
}

/** The textures of one material that were decoded, with `opacity` as `MaterialOpacity` selects. */
export type MaterialTextures = Partial<Record<TextureSlot, BoundTexture>>;

/** Runs `job` once there is memory for a decoded image of `size`. */
export type ScheduleDecode = (size: Size, job: () => Promise<void>) => Promise<void>;

/** These are prime, so that point sampling does not alias with a regular pattern. */
const THUMBNAIL_SIZE = 127;
const MASK_SIZE = 1031;
/** A texture atlas has holes only between its charts, and is drawn in one pass. */
const MIN_FRINGE_HOLE_FRACTION = 0.01;

/** The textures of a model in one context, at one resolution. */
export class TextureSet implements Disposable {
  /** By material index. Present once the set is complete. */
  materials?: MaterialTextures[];
  readonly #context: GlContext;
  readonly #retained: RetainedModel;
  readonly #textures = new Map<ImageUse, GpuTexture>();
  readonly #abortController = new AbortController();

  constructor(context: GlContext, retained: RetainedModel) {
    this.#context = context;
    this.#retained = retained;
  }

  get isDisposed(): boolean {
    return this.#abortController.signal.aborted;
  }

  /** Decodes and uploads every image. Rejects if `dispose` is called meanwhile. */
  async upload(maxSize: number, scheduleDecode: ScheduleDecode): Promise<void> {
    const retained = this.#retained;
    await Promise.all(
      listImageUses(retained.model).map((use) =>
        scheduleDecode(use.image.size, () => this.#uploadImage(use, maxSize)),
      ),
    );
    retained.opacities ??= await this.#analyzeOpacities();
    this.#bindMaterials();
  }

  /** Fills the set synchronously, from the thumbnails of an earlier upload. */
  uploadThumbnails(): void {
    for (const [use, { thumbnail }] of this.#retained.readbacks) {
      const texture = this.#createTexture(use, thumbnail.size);
      texture.writeTexels(thumbnail.texels);
      texture.generateMipmaps();
    }
    this.#bindMaterials();
  }

  dispose(): void {
    this.#abortController.abort();
    for (const texture of this.#textures.values()) texture.dispose();
  }

  #createTexture(use: ImageUse, size: Size): GpuTexture {
    this.#abortController.signal.throwIfAborted();
    const texture = createImageTexture(this.#context.gl, use.colorSpace, size);
    this.#textures.set(use, texture);
    return texture;
  }

  async #uploadImage(use: ImageUse, maxSize: number): Promise<void> {
    const { signal } = this.#abortController;
    const { owner, readbacks } = this.#retained;
    const size = limitSize(use.image.size, maxSize);
    signal.throwIfAborted();
    const bitmap = await owner.decodeImage(use, size);
    if (!bitmap) return;
    try {
      await uploadBitmap(this.#context, this.#createTexture(use, size), bitmap, signal);
    } finally {
      bitmap.close();
    }
    if (readbacks.has(use)) return;
    const thumbnailSize = limitSize(size, THUMBNAIL_SIZE);
    const texels = await readTexels(this.#context, this.#textures.get(use)!, thumbnailSize, signal);
    readbacks.set(use, {
      analysis: analyzeTexels(texels),
      thumbnail: { size: thumbnailSize, texels },
    });
  }

  async #analyzeOpacities(): Promise<(MaterialOpacity | undefined)[]> {
    const { model, readbacks } = this.#retained;
    const { signal } = this.#abortController;
    const uses = getImageUses(model);
    const getAnalysis = (texture: Texture) => {
      const use = uses.get(texture)!;
      return this.#textures.has(use) ? readbacks.get(use)?.analysis : undefined;
    };
    if (!uses.size) return [];
    const submeshesByMaterial = Map.groupBy(
      model.mesh.submeshes.filter(({ primitive, hasUvs }) => primitive === TRIANGLES && hasUvs),
      ({ material }) => material,
    );
    const channelsByUse = new Map<ImageUse, Map<string, Promise<Uint8Array>>>();
    const opacities: (MaterialOpacity | undefined)[] = [];
    const slicer = new TimeSlicer();
    for (const [index, material] of model.materials.entries()) {
      const source = selectOpacitySource(material, getAnalysis);
      const opacity: MaterialOpacity | undefined = source && { ...source, hasFringe: false };
      opacities.push(opacity);
      if (!opacity || opacity.isTranslucent) continue;
      const { texture, channel } = opacity;
      const use = uses.get(texture)!;
      const gpuTexture = this.#textures.get(use)!;
      const size = limitSize(gpuTexture.size, MASK_SIZE);
      const channels = getOrCreate(
        channelsByUse,
        use,
        () => new Map<string, Promise<Uint8Array>>(),
      );
      const values = await getOrCreate(channels, channel, async () =>
        extractChannel(await readTexels(this.#context, gpuTexture, size, signal), channel),
      );
      opacity.mask = { texture, size, values, cutoff: opacity.cutoff };
      const submeshes = submeshesByMaterial.get(index) ?? [];
      opacity.hasFringe =
        estimateHoleFraction(opacity.mask, model.mesh, submeshes) > MIN_FRINGE_HOLE_FRACTION;
      await slicer.yieldIfDue();
    }
    return opacities;
  }

  #bindMaterials(): void {
    const { model, readbacks, opacities } = this.#retained;
    const uses = getImageUses(model);
    const bindTexture = (source: Texture | undefined): BoundTexture | undefined => {
      const use = source && uses.get(source);
      const texture = use && this.#textures.get(use);
      if (!texture) return undefined;
      const isNormalMap = source.isNormalMap ?? readbacks.get(use)!.analysis.isNormalMap;
      return { handle: texture.handle, source, isNormalMap };
    };
    this.materials = model.materials.map((material, index) => ({
      ...Object.fromEntries(
        listTextures(material).map(([slot, source]) => [slot, bindTexture(source)]),
      ),
      opacity: bindTexture(opacities?.[index]?.texture),
    }));
  }
}
