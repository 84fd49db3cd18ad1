const SLICE_MS = 8;
const DEFAULT_BATCH_SIZE = 1 << 14;

/** Resolves in a new task. Timers are throttled in background tabs; messages are not. */
async function yieldToEventLoop(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.addEventListener('message', resolve);
    port1.start();
    port2.postMessage(0);
  });
  port1.close();
}

/** Splits a long main-thread job into tasks of about `SLICE_MS`. */
export class TimeSlicer {
  #sliceStartTime = performance.now();

  /** Starts a new slice, for a job that begins in a new task. */
  restart(): void {
    this.#sliceStartTime = performance.now();
  }

  async yieldIfDue(): Promise<void> {
    if (performance.now() - this.#sliceStartTime < SLICE_MS) return;
    await yieldToEventLoop();
    this.restart();
  }
}

/** Calls `processBatch` over the indices 0 to `count`, yielding to the event loop as needed. */
export async function runTimeSliced(
  count: number,
  processBatch: (start: number, end: number) => void,
  batchSize = DEFAULT_BATCH_SIZE,
): Promise<void> {
  const slicer = new TimeSlicer();
  for (let start = 0; start < count; start += batchSize) {
    await slicer.yieldIfDue();
    processBatch(start, Math.min(start + batchSize, count));
  }
}

/** Resolves after a timer, so that tasks that are already queued run first. */
export const waitForTimer = (delayMs = 0): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, delayMs));

/** Cloning a large array in `postMessage` would block the page, so such a copy is transferred. */
export async function copyTimeSliced<
  Data extends Float32Array<ArrayBuffer> | Uint32Array<ArrayBuffer> | Uint8Array<ArrayBuffer>,
>(source: Data): Promise<Data> {
  const target = new (source.constructor as new (length: number) => Data)(source.length);
  await runTimeSliced(source.length, (start, end) =>
    target.set(source.subarray(start, end), start),
  );
  return target;
}

/** A computation that yields wherever it can be paused. */
export type Job<Result> = Generator<undefined, Result, undefined>;

/** Runs `job` until it ends or `timeoutMs` has passed, and returns its last step. */
export function advanceJob<Result>(
  job: Job<Result>,
  timeoutMs: number,
): IteratorResult<undefined, Result> {
  const endTime = performance.now() + timeoutMs;
  let step = job.next();
  while (!step.done && performance.now() < endTime) step = job.next();
  return step;
}

/** Runs the rest of `job` in later tasks. Resolves to undefined once `isCancelled` returns true. */
export async function finishJob<Result>(
  job: Job<Result>,
  isCancelled: () => boolean,
): Promise<Result | undefined> {
  for (;;) {
    await yieldToEventLoop();
    if (isCancelled()) return undefined;
    const step = advanceJob(job, SLICE_MS);
    if (step.done) return step.value;
  }
}
