import type { ReactiveController } from 'lit';
import type { ResolveUrl } from '../../io/url-resolver.ts';
import { getErrorMessage, isModelError, ModelError } from '../../model/errors.ts';
import type { Bounds } from '../../model/mesh.ts';
import type { Model, UpAxis } from '../../model/model.ts';
import type { ModelWarning } from '../../model/warnings.ts';
import type { ModelHandle } from '../../runtime/model-cache.ts';
import { hasSameGeometry, type ModelSource } from '../../runtime/model-source.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import type { GroupPart, Part } from '../css/part-styles.ts';
import { emitEvent } from '../events.ts';
import type { ModelAttributes } from '../model-attributes.ts';
import { getCredentials, toAbsoluteUrl } from '../request-options.ts';
import type { EnvironmentController } from './environment-controller.ts';
import type { RenderController } from './render-controller.ts';
import type { SceneController } from './scene-controller.ts';
import type { ViewportController } from './viewport-controller.ts';

/** The public description of a loaded model. */
export interface ModelInfo {
  readonly format: 'obj' | 'gltf' | 'ply' | 'stl';
  readonly triangles: number;
  /** Line segments. */
  readonly lines: number;
  readonly points: number;
  readonly vertices: number;
  /** In file space. */
  readonly bounds: Bounds;
  /** The up axis in use. */
  readonly up: UpAxis;
  readonly groups: readonly GroupPart[];
  readonly materials: readonly Part[];
  readonly warnings: readonly ModelWarning[];
}

type Host = ModelAttributes & { resolveUrl?: ResolveUrl | null };
type LoadStatus = 'idle' | 'loading' | 'loaded' | 'error';

interface Dependencies {
  viewport: ViewportController;
  scene: SceneController;
  environment: EnvironmentController;
  rendering: RenderController;
  states: CustomStateSet;
}

const PROGRESS_THROTTLE_MS = 100;
/** `mtl` may outlast a change of `src` to one of these. */
const WITHOUT_LIBRARY = /\.(glb|gltf|ply|stl)(\.gz)?([?#]|$)/i;

function createReadyPromise(): PromiseWithResolvers<ModelInfo> {
  const ready = Promise.withResolvers<ModelInfo>();
  // A page need not observe `ready`, so its rejection is not an unhandled one.
  ready.promise.catch(() => {});
  return ready;
}

/** Acquires the model for the host's source, and reports its status through events and states. */
export class LoadController implements ReactiveController {
  status: LoadStatus = 'idle';
  info: ModelInfo | null = null;
  /** The model that `info` describes, without the textures that CSS replaces. */
  loadedModel?: Model;
  error?: ModelError;
  /** From 0 to 1, or undefined if the size is unknown. */
  progress?: number;
  readonly #host: Host;
  readonly #runtime: Runtime;
  readonly #dependencies: Dependencies;
  #files?: readonly Blob[];
  #handle?: ModelHandle;
  /** After a change of `mtl`, the model that stays on display until the next one is ready. */
  #outgoingHandle?: ModelHandle;
  #ready = createReadyPromise();
  #isReadySettled = false;
  #isProgressUpdatePending = false;

  constructor(host: Host, runtime: Runtime, dependencies: Dependencies) {
    this.#host = host;
    this.#runtime = runtime;
    this.#dependencies = dependencies;
    host.addController(this);
  }

  get ready(): Promise<ModelInfo> {
    return this.#ready.promise;
  }

  /** Selects `files` as the source, or `src` if it is undefined. This retries what has failed. */
  setFiles(files: readonly Blob[] | undefined): void {
    this.#files = files;
    if (this.error || (this.info && this.#handle?.entry.isReusable === false)) this.#unload();
    this.invalidateSource();
  }

  /** Unloads the model if its source has changed. The next update loads the new one. */
  invalidateSource(): void {
    this.#host.requestUpdate();
    const current = (this.#handle ?? this.#outgoingHandle)?.entry.source;
    if (!current) return;
    const next = this.#getSource();
    // Frameworks pass a new `resolveUrl` function on each render, so only its presence counts.
    if (!next || !hasSameGeometry(next, current) || !next.resolveUrl !== !current.resolveUrl)
      this.#unload();
    else if (next.libraryUrl !== current.libraryUrl) this.#retireModel();
  }

  hostConnected(): void {
    this.#host.requestUpdate();
  }

  hostDisconnected(): void {
    // Deferred, so that moving the element in the DOM keeps its model.
    setTimeout(() => {
      if (this.#host.isConnected) return;
      this.#unload();
      this.#dependencies.environment.clear();
    });
  }

  hostUpdate(): void {
    const host = this.#host;
    const source = !this.#handle && host.isConnected && this.#getSource();
    const isDue = host.loading === 'eager' || this.#dependencies.viewport.isNear || this.#files;
    if (source && (isDue || this.#outgoingHandle)) void this.#load(source);
    if (this.#handle) this.#dependencies.environment.update();
  }

  handleEnvironmentChange(): void {
    const { environment, rendering } = this.#dependencies;
    rendering.invalidate();
    if (this.info && environment.warning) this.#reportWarning({ ...environment.warning });
  }

  #getSource(): ModelSource | undefined {
    const host = this.#host;
    const { src, mtl, resolveUrl } = host;
    const input = this.#files ?? toAbsoluteUrl(host, src);
    if (!input) return undefined;
    return {
      input,
      libraryUrl: this.#files || WITHOUT_LIBRARY.test(src ?? '') ? '' : toAbsoluteUrl(host, mtl),
      credentials: getCredentials(host),
      resolveUrl: resolveUrl ?? undefined,
    };
  }

  async #load(source: ModelSource): Promise<void> {
    const { viewport, scene, environment, rendering } = this.#dependencies;
    const isCurrent = (): boolean => handle === this.#handle;
    const lateWarnings: ModelWarning[] = [];
    let isReported = false;
    const onWarning = (warning: ModelWarning): void => {
      if (!isReported) lateWarnings.push(warning);
      else if (isCurrent()) this.#reportWarning({ ...warning });
    };
    const handle = this.#runtime.models.acquire(source, {
      isNearViewport: () => viewport.isNear !== false,
      onProgress: (loaded, total) => isCurrent() && this.#reportProgress(loaded, total),
      onPreview: (model) => isCurrent() && !this.info && rendering.showPreview(model),
      onWarmup: (triangleCount) => void rendering.warmUp(triangleCount),
      onWarning,
    });
    this.#handle = handle;
    if (!this.info) {
      this.progress = 0;
      this.#setStatus('loading');
    }
    try {
      const { model, format, warnings } = await handle.entry.loaded;
      await environment.waitUntilLoaded();
      if (!isCurrent()) return;
      const parts = await rendering.showModel(model, handle.entry, onWarning);
      if (!isCurrent()) return;
      this.#releaseOutgoing();
      if (environment.warning) lateWarnings.push(environment.warning);
      isReported = true;
      this.loadedModel = model;
      const { mesh } = model;
      this.#reportLoad({
        format: format as ModelInfo['format'],
        triangles: mesh.triangleCount,
        lines: mesh.lineCount,
        points: mesh.pointCount,
        vertices: mesh.vertexCount,
        get up() {
          return scene.getUpAxis(model);
        },
        // Other elements share the originals.
        ...structuredClone({ bounds: mesh.bounds, warnings: [...warnings, ...lateWarnings] }),
        ...parts,
      });
    } catch (error) {
      if (isCurrent()) this.#reportError(error);
    }
  }

  #reportProgress(loaded: number, total: number): void {
    this.progress = total ? loaded / total : undefined;
    if (!this.#isProgressUpdatePending) {
      this.#isProgressUpdatePending = true;
      setTimeout(() => {
        this.#isProgressUpdatePending = false;
        this.#host.requestUpdate();
      }, PROGRESS_THROTTLE_MS);
    }
    this.#host.dispatchEvent(
      new ProgressEvent('progress', { loaded, total, lengthComputable: total > 0 }),
    );
  }

  #reportLoad(info: ModelInfo): void {
    this.info = info;
    this.#setStatus('loaded');
    this.#ready.resolve(info);
    this.#isReadySettled = true;
    for (const warning of info.warnings) this.#reportWarning(warning);
    // A `warning` listener may have changed the source.
    if (this.info === info) emitEvent(this.#host, 'load', {});
  }

  #reportWarning(warning: ModelWarning): void {
    emitEvent(this.#host, 'warning', { ...warning, warning });
  }

  #reportError(cause: unknown): void {
    const error = isModelError(cause)
      ? cause
      : new ModelError('no-webgl', `The model can't be drawn: ${getErrorMessage(cause)}`);
    this.error = error;
    this.info = null;
    this.loadedModel = undefined;
    this.#releaseOutgoing();
    this.#dependencies.rendering.clear();
    this.#setStatus('error');
    this.#ready.reject(error);
    this.#isReadySettled = true;
    this.#host.dispatchEvent(new ErrorEvent('error', { error, message: error.message }));
  }

  /** Lets the next update load the source, while the model stays on display. */
  #retireModel(): void {
    if (this.error) return this.#unload();
    this.#renewReady();
    if (this.#outgoingHandle) this.#handle?.release();
    else this.#outgoingHandle = this.#handle;
    this.#handle = undefined;
  }

  #releaseOutgoing(): void {
    this.#outgoingHandle?.release();
    this.#outgoingHandle = undefined;
  }

  #unload(): void {
    this.#renewReady();
    this.#releaseOutgoing();
    this.#handle?.release();
    this.#handle = this.error = this.loadedModel = undefined;
    this.info = null;
    this.#dependencies.rendering.clear();
    this.#setStatus('idle');
  }

  /** A pending promise carries over to the next source. */
  #renewReady(): void {
    if (this.#isReadySettled) this.#ready = createReadyPromise();
    this.#isReadySettled = false;
  }

  #setStatus(status: LoadStatus): void {
    this.status = status;
    const { states } = this.#dependencies;
    states.clear();
    states.add(status);
    this.#host.requestUpdate();
  }
}
