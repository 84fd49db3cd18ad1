import type { MaterialResult } from '../formats/format.ts';
import type { ResolveFile } from '../io/file-source.ts';
import { HttpClient } from '../io/http-client.ts';
import { getErrorMessage, isModelError, ModelError } from '../model/errors.ts';
import { createPreviewModel, type Model } from '../model/model.ts';
import type { ImageSize, ImageSource } from '../model/texture.ts';
import { truncateWarnings, type ModelWarning } from '../model/warnings.ts';
import { computeTextureBytes, type ImageUse } from '../render/resources/model-images.ts';
import type { ModelOwner } from '../render/resources/retained-model.ts';
import { waitForTimer } from '../util/time-slicing.ts';
import { LibraryOverride } from './library-override.ts';
import { getSourceName, type ModelSource } from './model-source.ts';
import { runWithPageApi } from './page-api.ts';
import type { CacheEntry, CacheHandle } from './ref-counted-cache.ts';
import type { Services } from './services.ts';
import type { GeometryObserver, LoadedGeometry, SharedGeometry } from './shared-geometry.ts';

export interface ModelObserver {
  isNearViewport(): boolean;
  /** `total` is 0 if unknown. */
  onProgress(loaded: number, total: number): void;
  /** `model` can be rendered until the next preview, or until loading ends. */
  onPreview(model: Model): void;
  /** Asks for a warm-up frame, so that shaders compile during the download. */
  onWarmup(expectedTriangleCount: number): void;
  /** Receives each warning that arises after `loaded` has resolved. */
  onWarning(warning: ModelWarning): void;
}

export interface LoadedModel {
  model: Model;
  /** The name of the file's format. */
  format: string;
  warnings: ModelWarning[];
}

export type AcquireGeometry = (
  observer: GeometryObserver,
  prefetchFile?: ResolveFile,
) => CacheHandle<SharedGeometry>;

/** A larger file downloads for long enough to hide a shader compilation. */
const WARMUP_FILE_BYTES = 4e6;
const TYPICAL_BYTES_PER_TRIANGLE = 70;
const MAX_CONTEXT_DELAY_MS = 35;
/** After this, the untextured mesh is shown while the materials load. */
const MATERIAL_PREVIEW_DELAY_MS = 800;

/** A cache entry: it adds materials to a shared geometry, and keeps the result renderable. */
export class SharedModel implements CacheEntry<ModelObserver>, ModelOwner {
  readonly source: ModelSource;
  readonly observers = new Set<ModelObserver>();
  /** Resolves once the model is on the GPU. Rejects with a `ModelError`. */
  readonly loaded: Promise<LoadedModel>;
  readonly #services: Services;
  readonly #abortController = new AbortController();
  readonly #client: HttpClient;
  readonly #libraryOverride?: LibraryOverride;
  readonly #geometry: CacheHandle<SharedGeometry>;
  readonly #decodeWarnings = new Map<ImageSource, ModelWarning>();
  /** Resolves when the first bytes arrive, to 0 if the size is unknown. */
  readonly #fileSize = Promise.withResolvers<number>();
  /** The latest preview, and then the model. */
  #retainedModel?: Model;
  #state: 'loading' | 'loaded' | 'failed' = 'loading';

  constructor(source: ModelSource, services: Services, acquireGeometry: AcquireGeometry) {
    const { libraryUrl, credentials, resolveUrl } = source;
    this.source = source;
    this.#services = services;
    this.#client = new HttpClient(services.downloads, credentials, this.#abortController.signal);
    if (libraryUrl)
      this.#libraryOverride = new LibraryOverride(this.#client, libraryUrl, resolveUrl);
    this.#geometry = acquireGeometry(
      {
        onProgress: (loaded, total) => this.#reportProgress(loaded, total),
        onPreview: (mesh) => void this.#showPreview(createPreviewModel(mesh)),
      },
      this.#libraryOverride?.resolveFile,
    );
    this.loaded = this.#load();
    this.loaded.catch(() => {
      this.#state = 'failed';
      this.dispose();
    });
  }

  /** Aborts when no model uses the geometry any more. */
  get geometrySignal(): AbortSignal {
    return this.#geometry.entry.signal;
  }

  get isReusable(): boolean {
    return (
      this.#state !== 'failed' &&
      this.#geometry.entry.isReusable &&
      !this.#client.hasRetryableFailure
    );
  }

  dispose(): void {
    this.#abortController.abort();
    this.#geometry.release();
    if (this.#retainedModel) this.#services.renderer.release(this.#retainedModel);
  }

  isNearViewport(): boolean {
    return [...this.observers].some((observer) => observer.isNearViewport());
  }

  async decodeImage(
    { image, colorSpace }: ImageUse,
    size: ImageSize,
  ): Promise<ImageBitmap | undefined> {
    const { workers, assets } = this.#services;
    const { signal } = this.#abortController;
    const result = await workers
      .run(signal, (callWorker) =>
        callWorker('decodeImage', [assets.getDecoderUrls(), image, size, colorSpace]),
      )
      .catch((error: unknown) => ({ problem: `could not be decoded: ${getErrorMessage(error)}` }));
    if (!('problem' in result)) return result;
    if (signal.aborted || this.#decodeWarnings.has(image)) return undefined;
    const warning: ModelWarning = {
      code: 'missing-texture',
      message: `${image.label} ${result.problem}`,
    };
    this.#decodeWarnings.set(image, warning);
    if (this.#state === 'loaded')
      for (const observer of this.observers) observer.onWarning(warning);
    return undefined;
  }

  async #load(): Promise<LoadedModel> {
    const [{ model, format, warnings }] = await Promise.all([
      this.#readModel(),
      this.#initializeRenderer(),
    ]);
    this.#abortController.signal.throwIfAborted();
    await this.#replaceRetainedModel(model);
    this.#state = 'loaded';
    warnings.push(...this.#decodeWarnings.values(), ...this.#checkTextureBudget(model));
    return { model, format, warnings: truncateWarnings(warnings) };
  }

  async #readModel(): Promise<LoadedModel> {
    try {
      const loaded = await this.#geometry.entry.loaded;
      const { geometry } = loaded;
      const showPreview = () => this.#showPreview(createPreviewModel(geometry.mesh, geometry.up));
      const timer = setTimeout(showPreview, MATERIAL_PREVIEW_DELAY_MS);
      const { materials, warnings } = await this.#readMaterials(loaded).finally(() =>
        clearTimeout(timer),
      );
      return {
        model: { ...geometry, materials },
        format: loaded.formatName,
        warnings: [...loaded.warnings, ...warnings],
      };
    } catch (error) {
      if (isModelError(error)) throw error;
      const message = `${getSourceName(this.source)} could not be read: ${getErrorMessage(error)}`;
      throw new ModelError('network', message);
    }
  }

  async #readMaterials(loaded: LoadedGeometry): Promise<MaterialResult> {
    const { workers, assets } = this.#services;
    const { formatName, materialData, fileName, localPaths } = loaded;
    const { resolveFile } = this.#libraryOverride ?? loaded;
    const input = { fileName, localPaths, libraryOverride: await this.#libraryOverride?.input };
    return workers.run(this.#abortController.signal, (callWorker) =>
      runWithPageApi({ resolveFile, showPreview() {} }, (pagePort) =>
        callWorker(
          'readMaterials',
          [{ formatName, materialData }, input, assets.getDecoderUrls(), pagePort],
          [pagePort],
        ),
      ),
    );
  }

  async #initializeRenderer(): Promise<void> {
    // Creating a context blocks the main thread, which must first start the download and the worker.
    const fileSize = this.#fileSize.promise;
    const earlySize = await Promise.race([
      fileSize.finally(waitForTimer),
      waitForTimer(MAX_CONTEXT_DELAY_MS).then(() => 0),
    ]);
    try {
      const isNewContext = this.#services.renderer.initialize();
      if (isNewContext && earlySize <= WARMUP_FILE_BYTES) this.#requestWarmup(0);
      void fileSize.then(
        (size) =>
          size > WARMUP_FILE_BYTES && this.#requestWarmup(size / TYPICAL_BYTES_PER_TRIANGLE),
      );
    } catch (error) {
      const message = `${getSourceName(this.source)} can't be shown: ${getErrorMessage(error)}`;
      throw new ModelError('no-webgl', message);
    }
  }

  #checkTextureBudget(model: Model): ModelWarning[] {
    const { textureBudget } = this.#services.renderer;
    const byteCount = computeTextureBytes(model, Infinity);
    if (byteCount <= textureBudget) return [];
    const [required, budget] = [byteCount, textureBudget].map((bytes) =>
      Math.ceil(bytes / 2 ** 20),
    );
    const message = `${getSourceName(this.source)}: its textures were scaled down, as they need ${required} MiB and LitModel.textureBudget is ${budget} MiB.`;
    return [{ code: 'texture-budget', message }];
  }

  #reportProgress(loaded: number, total: number): void {
    this.#fileSize.resolve(total);
    for (const observer of this.observers) observer.onProgress(loaded, total);
  }

  #requestWarmup(expectedTriangleCount: number): void {
    const [observer] = this.observers;
    observer?.onWarmup(expectedTriangleCount);
  }

  async #showPreview(preview: Model): Promise<void> {
    if (this.#abortController.signal.aborted) return;
    // A rendering error is reported when the model itself is retained.
    await this.#replaceRetainedModel(preview).catch(() => {});
    if (this.#retainedModel !== preview) return;
    for (const observer of this.observers) observer.onPreview(preview);
  }

  #replaceRetainedModel(model: Model): Promise<void> {
    const { renderer } = this.#services;
    const uploaded = renderer.retain(model, this);
    if (this.#retainedModel) renderer.release(this.#retainedModel);
    this.#retainedModel = model;
    return uploaded;
  }
}
