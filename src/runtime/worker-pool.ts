import type { AssetLocator } from './asset-locator.ts';
import { createRemoteCall, type RemoteCall } from './rpc.ts';
import { WorkerFactory, type WorkerHandle } from './worker-factory.ts';
import type { WorkerApi } from './worker/worker-api.ts';

export type CallWorker = RemoteCall<WorkerApi>;

interface PooledWorker {
  handle: Promise<WorkerHandle>;
  jobCount: number;
}

const MAX_WORKER_COUNT = 4;
/** Lets a model's consecutive jobs reuse one worker. */
const IDLE_TIMEOUT_MS = 100;

export class WorkerPool {
  readonly #factory: WorkerFactory;
  readonly #workers = new Set<PooledWorker>();

  constructor(assets: AssetLocator) {
    this.#factory = new WorkerFactory(assets);
  }

  /** Runs `job` with the least-loaded worker. Its calls reject when `signal` aborts. */
  async run<Result>(
    signal: AbortSignal,
    job: (callWorker: CallWorker) => Promise<Result>,
  ): Promise<Result> {
    signal.throwIfAborted();
    const worker = this.#selectWorker();
    worker.jobCount++;
    try {
      return await job(createRemoteCall<WorkerApi>(worker.handle, signal));
    } finally {
      worker.jobCount--;
      // Terminating the worker is the only way to cancel a running call.
      if (signal.aborted) this.#terminateIfIdle(worker);
      else setTimeout(() => this.#terminateIfIdle(worker), IDLE_TIMEOUT_MS);
    }
  }

  #selectWorker(): PooledWorker {
    const [leastLoaded] = [...this.#workers].toSorted((a, b) => a.jobCount - b.jobCount);
    const isFull = this.#workers.size >= Math.min(MAX_WORKER_COUNT, navigator.hardwareConcurrency);
    if (leastLoaded && (isFull || !leastLoaded.jobCount)) return leastLoaded;
    const worker = { handle: this.#factory.startWorker(), jobCount: 0 };
    // A failure to start rejects the worker's calls.
    worker.handle.catch(() => this.#workers.delete(worker));
    this.#workers.add(worker);
    return worker;
  }

  #terminateIfIdle(worker: PooledWorker): void {
    // An eviction or a context loss needs a worker to decode textures again, possibly offline.
    const isIrreplaceable = this.#factory.needsNetwork && this.#workers.size === 1;
    if (worker.jobCount || isIrreplaceable || !this.#workers.delete(worker)) return;
    worker.handle.then(
      (handle) => handle.terminate(),
      () => {},
    );
  }
}
