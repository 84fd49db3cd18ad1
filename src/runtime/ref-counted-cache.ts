/** An entry that its observers keep alive. */
export interface CacheEntry<Observer> {
  readonly observers: Set<Observer>;
  dispose(): void;
}

export interface CacheHandle<Entry> {
  readonly entry: Entry;
  release(): void;
}

/** Shares entries among observers, and disposes of each when its last observer releases it. */
export class RefCountedCache<Observer, Entry extends CacheEntry<Observer>> {
  readonly #entries = new Set<Entry>();

  /** Adds `observer` to the first entry that `matches`, or to a new one. */
  acquire(
    observer: Observer,
    matches: (entry: Entry) => boolean,
    createEntry: () => Entry,
  ): CacheHandle<Entry> {
    const entry = [...this.#entries].find(matches) ?? createEntry();
    this.#entries.add(entry);
    entry.observers.add(observer);
    const disposeIfUnused = (): void => {
      if (!entry.observers.size && this.#entries.delete(entry)) entry.dispose();
    };
    return {
      entry,
      release() {
        entry.observers.delete(observer);
        // Deferred, so that an element that replaces this one in the same task reuses the entry.
        queueMicrotask(disposeIfUnused);
      },
    };
  }
}
