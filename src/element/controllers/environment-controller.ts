import type { Panorama } from '../../model/panorama.ts';
import type { ModelWarning } from '../../model/warnings.ts';
import type { CacheHandle } from '../../runtime/ref-counted-cache.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { SharedPanorama } from '../../runtime/shared-panorama.ts';
import type { ModelAttributes } from '../model-attributes.ts';
import { getCredentials, toAbsoluteUrl } from '../request-options.ts';

/** Loads the host's `environment-image`. The previous one stays until the next is ready. */
export class EnvironmentController {
  /** Undefined for the studio. */
  panorama?: Panorama;
  /** Why the current `environment-image` is not in use. */
  warning?: ModelWarning;
  readonly #host: ModelAttributes;
  readonly #runtime: Runtime;
  readonly #onChange: () => void;
  #url = '';
  #pending?: Promise<void>;
  #requestedHandle?: CacheHandle<SharedPanorama>;
  #displayedHandle?: CacheHandle<SharedPanorama>;

  constructor(host: ModelAttributes, runtime: Runtime, onChange: () => void) {
    this.#host = host;
    this.#runtime = runtime;
    this.#onChange = onChange;
  }

  /** Starts loading the image, if the attribute has changed. */
  update(): void {
    this.#setUrl(toAbsoluteUrl(this.#host, this.#host.environmentImage));
  }

  clear(): void {
    this.#setUrl('');
  }

  async waitUntilLoaded(): Promise<void> {
    for (let awaited; awaited !== this.#pending;) await (awaited = this.#pending);
  }

  #setUrl(url: string): void {
    if (url === this.#url) return;
    this.#url = url;
    if (this.#requestedHandle !== this.#displayedHandle) this.#requestedHandle?.release();
    const credentials = getCredentials(this.#host);
    const createEntry = () => new SharedPanorama(url, credentials, this.#runtime);
    this.#requestedHandle = url
      ? this.#runtime.panoramas.acquire(
          {},
          (entry) => entry.url === url && entry.credentials === credentials,
          createEntry,
        )
      : undefined;
    this.#pending = this.#show(this.#requestedHandle);
  }

  async #show(handle?: CacheHandle<SharedPanorama>): Promise<void> {
    const result = handle && (await handle.entry.loaded);
    if (handle !== this.#requestedHandle) return;
    this.#displayedHandle?.release();
    this.#displayedHandle = handle;
    this.panorama = result && 'texels' in result ? result : undefined;
    this.warning = result && 'code' in result ? result : undefined;
    this.#onChange();
  }
}
