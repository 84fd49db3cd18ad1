/** Limits how many asynchronous jobs run at once. Jobs start in the order of their calls. */
export class Semaphore {
  readonly #waiters = new Set<() => void>();
  #availableCount: number;

  constructor(maxConcurrency: number) {
    this.#availableCount = maxConcurrency;
  }

  async run<Result>(job: () => Promise<Result>): Promise<Result> {
    if (this.#availableCount) this.#availableCount--;
    else await new Promise<void>((resolve) => this.#waiters.add(resolve));
    try {
      return await job();
    } finally {
      const [resumeNext] = this.#waiters;
      if (this.#waiters.delete(resumeNext)) resumeNext();
      else this.#availableCount++;
    }
  }
}
