import { isFailure } from '../io/file-source.ts';
import { HttpClient } from '../io/http-client.ts';
import { quoteFileName } from '../io/paths.ts';
import { WHITE } from '../model/color.ts';
import { getErrorMessage } from '../model/errors.ts';
import type { Material } from '../model/material.ts';
import type { Model } from '../model/model.ts';
import { createColorTexture, type ImageSource } from '../model/texture.ts';
import type { ModelWarning } from '../model/warnings.ts';
import type { ModelOwner } from '../render/resources/retained-model.ts';
import type { Runtime } from '../runtime/runtime.ts';
import type { PartStyles } from '../scene/draw-list.ts';
import { getOrCreate } from '../util/cache.ts';

export interface OverrideOptions {
  owner: ModelOwner;
  credentials: RequestCredentials;
  onChange(): void;
  onWarning(warning: ModelWarning): void;
}

/** Derives a model whose color textures are the `background-image` of its material parts. */
export class TextureOverrideController {
  /** The model to render. It changes only once the new textures are uploaded. */
  model: Model;
  readonly #source: Model;
  readonly #runtime: Runtime;
  readonly #options: OverrideOptions;
  readonly #abortController = new AbortController();
  readonly #imagesByUrl = new Map<string, Promise<ImageSource | undefined>>();
  #key = '';
  #pending?: Promise<void>;

  constructor(runtime: Runtime, source: Model, options: OverrideOptions) {
    this.model = this.#source = source;
    this.#runtime = runtime;
    this.#options = options;
  }

  /** Resolves once `model` has the images of `styles`, or once other styles have replaced them. */
  async update(styles: PartStyles): Promise<void> {
    const urls = new Map(
      [...styles.materials].flatMap(([index, { imageUrl }]) =>
        imageUrl ? [[index, imageUrl] as const] : [],
      ),
    );
    const key = [...urls].join();
    if (key !== this.#key) this.#pending = this.#apply(urls, (this.#key = key));
    await this.#pending;
  }

  dispose(): void {
    this.#abortController.abort();
    this.#key = '';
    this.#replaceModel(this.#source);
  }

  async #apply(urls: ReadonlyMap<number, string>, key: string): Promise<void> {
    const { renderer } = this.#runtime;
    // An image that is no longer used is freed, and is retried if it failed and returns.
    const usedUrls = new Set(urls.values());
    for (const url of this.#imagesByUrl.keys())
      if (!usedUrls.has(url)) this.#imagesByUrl.delete(url);
    let model = this.#source;
    if (urls.size) {
      const materials = model.materials.map(async (material, index) => {
        const url = urls.get(index);
        const image =
          url && (await getOrCreate(this.#imagesByUrl, url, () => this.#loadImage(url)));
        return image ? replaceColorTexture(material, image) : material;
      });
      model = { ...model, materials: await Promise.all(materials) };
      if (key !== this.#key) return;
      // The model's next frame reports the same error.
      await renderer.retain(model, this.#options.owner).catch(() => {});
      if (key !== this.#key) return renderer.release(model);
    }
    this.#replaceModel(model);
    this.#options.onChange();
  }

  #replaceModel(model: Model): void {
    if (this.model !== this.#source) this.#runtime.renderer.release(this.model);
    this.model = model;
  }

  async #loadImage(url: string): Promise<ImageSource | undefined> {
    const { downloads, workers, assets } = this.#runtime;
    const { signal } = this.#abortController;
    const label = `The background-image${quoteFileName(url)}`;
    const file = await new HttpClient(downloads, this.#options.credentials, signal).fetchFile(url);
    const image = isFailure(file)
      ? file
      : await workers
          .run(signal, (callWorker) =>
            callWorker('inspectImage', [assets.getDecoderUrls(), file.blob]),
          )
          .catch(
            (error: unknown) =>
              ({
                problem: `could not be read: ${getErrorMessage(error)}`,
                type: 'unavailable',
              }) as const,
          );
    if (signal.aborted) return undefined;
    if (!isFailure(image)) return { ...image, label };
    this.#options.onWarning({ code: 'missing-texture', message: `${label} ${image.problem}` });
    return undefined;
  }
}

/** The new texture keeps the tiling of the old one. */
function replaceColorTexture(material: Material, image: ImageSource): Material {
  const previous = material.textures.baseColor;
  const texture = createColorTexture(image);
  const { uvTransform, uvSet, sampler } = previous ?? texture;
  const baseColor = {
    ...texture,
    uvTransform,
    uvSet,
    sampler: { ...texture.sampler, wrap: sampler.wrap },
  };
  const textures = { ...material.textures, baseColor };
  if (previous && textures.emissive === previous) textures.emissive = baseColor;
  return {
    ...material,
    baseColor: { ...material.baseColor, factor: WHITE },
    hasBakedLighting: false,
    textures,
  };
}
