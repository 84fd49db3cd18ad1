import { Semaphore } from '../util/semaphore.ts';

export const STALL_TIMEOUT_MS = 30_000;
/** Chrome fails requests once a page has over a thousand in flight. */
const MAX_CONCURRENT_REFERENCES = 128;

/** Tracks the downloads of all models on a page. */
export class DownloadMonitor {
  readonly referenceLimiter = new Semaphore(MAX_CONCURRENT_REFERENCES);
  #lastDataTime = 0;

  /** Awaits a read of a response body, and calls `onStall` if it takes `STALL_TIMEOUT_MS`. */
  async watchRead<Result>(read: Promise<Result>, onStall: () => void): Promise<Result> {
    const timer = setTimeout(onStall, STALL_TIMEOUT_MS);
    const result = await read.finally(() => clearTimeout(timer));
    this.#lastDataTime = performance.now();
    return result;
  }

  /**
   * Awaits a response, and calls `onStall` once no download has had data for `STALL_TIMEOUT_MS`.
   * Until then, the browser may be queueing the request behind the others.
   */
  async watchResponse(response: Promise<Response>, onStall: () => void): Promise<Response> {
    let timer: ReturnType<typeof setTimeout>;
    const startTimer = (startTime: number): void => {
      const checkActivity = (): void =>
        this.#lastDataTime > startTime ? startTimer(this.#lastDataTime) : onStall();
      timer = setTimeout(checkActivity, startTime + STALL_TIMEOUT_MS - performance.now());
    };
    startTimer(performance.now());
    const result = await response.finally(() => clearTimeout(timer));
    // The body of an error response is not read, so its headers count as data.
    this.#lastDataTime = performance.now();
    return result;
  }
}
