import { isFailure } from '../io/file-source.ts';
import { HttpClient } from '../io/http-client.ts';
import { quoteFileName } from '../io/paths.ts';
import { getErrorMessage } from '../model/errors.ts';
import type { Panorama } from '../model/panorama.ts';
import type { ModelWarning } from '../model/warnings.ts';
import type { CacheEntry } from './ref-counted-cache.ts';
import type { Services } from './services.ts';

/** A cache entry: it downloads, decodes and prefilters a panorama. */
export class SharedPanorama implements CacheEntry<object> {
  readonly url: string;
  readonly credentials: RequestCredentials;
  readonly observers = new Set<object>();
  /** Never rejects. */
  readonly loaded: Promise<Panorama | ModelWarning>;
  isReusable = true;
  readonly #abortController = new AbortController();

  constructor(url: string, credentials: RequestCredentials, services: Services) {
    this.url = url;
    this.credentials = credentials;
    this.loaded = this.#load(credentials, services).catch((error: unknown): ModelWarning => {
      this.isReusable = false;
      return {
        code: 'missing-environment',
        message: `The environment image${quoteFileName(url)} ${getErrorMessage(error)}`,
      };
    });
  }

  dispose(): void {
    this.#abortController.abort();
  }

  async #load(
    credentials: RequestCredentials,
    { downloads, workers, assets, renderer }: Services,
  ): Promise<Panorama> {
    const { signal } = this.#abortController;
    const file = await new HttpClient(downloads, credentials, signal).fetchFile(this.url);
    if (isFailure(file)) throw new Error(file.problem);
    const result = await workers.run(signal, (callWorker) =>
      callWorker('decodePanorama', [assets.getUrl('panorama'), file.blob]),
    );
    if ('problem' in result) throw new Error(result.problem);
    await renderer.retainPanorama(result, signal);
    return result;
  }
}
