import workerSource from 'virtual:worker-source';
import type { AssetLocator } from './asset-locator.ts';
import type { Endpoint } from './rpc.ts';
import { getTrustedTypePolicy } from './trusted-types.ts';
import type { startWorkerApi } from './worker/main.ts';

export type WorkerHandle = Endpoint & { terminate(): void };

async function startFromUrl(url: string): Promise<WorkerHandle> {
  const worker = new Worker(getTrustedTypePolicy().createScriptURL(url), { type: 'module' });
  // A Content Security Policy violation is reported asynchronously, by an `error` event.
  await new Promise((resolve, reject) => {
    worker.addEventListener('message', resolve);
    worker.addEventListener('error', reject);
  });
  return worker;
}

/** A blob needs no request, and works when the script is on another origin. */
function startFromBlob(): Promise<WorkerHandle> {
  const url = URL.createObjectURL(new Blob([workerSource], { type: 'text/javascript' }));
  return startFromUrl(url).finally(() => URL.revokeObjectURL(url));
}

async function startOnMainThread(url: string): Promise<WorkerHandle> {
  const workerModule = (await import(/* @vite-ignore */ /* webpackIgnore: true */ url)) as {
    startWorkerApi: typeof startWorkerApi;
  };
  const { port1, port2 } = new MessageChannel();
  workerModule.startWorkerApi(port2);
  return Object.assign(port1, { terminate: () => port1.close() });
}

const STRATEGIES = [startFromBlob, startFromUrl, startOnMainThread];

/** Starts workers by the first strategy that the page's Content Security Policy allows. */
export class WorkerFactory {
  readonly #assets: AssetLocator;
  /** Starting from the last successful strategy avoids repeated violation reports. */
  #strategyIndex = 0;

  constructor(assets: AssetLocator) {
    this.#assets = assets;
  }

  /** Whether starting a worker needs the server, which may since have become unreachable. */
  get needsNetwork(): boolean {
    return STRATEGIES[this.#strategyIndex] === startFromUrl;
  }

  async startWorker(): Promise<WorkerHandle> {
    const url = this.#assets.getUrl('worker');
    for (let index = this.#strategyIndex; index < STRATEGIES.length; index++) {
      const worker = await STRATEGIES[index](url).catch(() => {});
      if (!worker) continue;
      this.#strategyIndex = index;
      return worker;
    }
    throw new Error(`the page's policy lacks "worker-src blob:", and ${url} could not be loaded.`);
  }
}
