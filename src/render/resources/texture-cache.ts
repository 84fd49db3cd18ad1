import { Semaphore } from '../../util/semaphore.ts';
import type { GlContext } from '../gl/context.ts';
import { computeTextureBytes } from './model-images.ts';
import type { RetainedModel } from './retained-model.ts';
import { TextureSet, type ScheduleDecode } from './texture-set.ts';

const MAX_CONCURRENT_DECODES = 3;
/** Larger images are decoded one at a time. A decoded 8192² image takes 256 MiB. */
const MAX_CONCURRENT_DECODE_PIXELS = 2048 ** 2;

interface CacheEntry {
  textureSet: TextureSet;
  uploaded: Promise<void>;
  /** Counted from the start of the upload. */
  byteCount: number;
}

/**
 * Keeps the textures of one context within a budget. Inactive models are evicted, least recently
 * active first. If the active models do not fit, their largest textures are scaled down.
 */
export class TextureCache {
  readonly #context: GlContext;
  readonly #getBudget: () => number;
  readonly #entries = new Map<RetainedModel, CacheEntry>();
  readonly #decodeLimiter = new Semaphore(MAX_CONCURRENT_DECODES);
  readonly #largeDecodeLimiter = new Semaphore(1);

  constructor(context: GlContext, getBudget: () => number) {
    this.#context = context;
    this.#getBudget = getBudget;
  }

  /** Returns the complete textures of an active model. They may be evicted at any later time. */
  async acquire(retained: RetainedModel): Promise<TextureSet> {
    const entry = this.#getEntry(retained);
    // An eviction is not a failure: the caller sees `isDisposed`, and tries again.
    await entry.uploaded.catch((error: unknown) => {
      if (entry.textureSet.isDisposed) return;
      this.evict(retained);
      throw error;
    });
    return entry.textureSet;
  }

  getIfComplete(retained: RetainedModel): TextureSet | undefined {
    const textureSet = this.#entries.get(retained)?.textureSet;
    return textureSet?.materials && textureSet;
  }

  evict(retained: RetainedModel): void {
    this.#entries.get(retained)?.textureSet.dispose();
    this.#entries.delete(retained);
  }

  /** Evicts until the entries and `extraBytes` fit the budget. */
  enforceBudget(extraBytes = 0, maxSize = this.#selectMaxSize()): void {
    const getExcess = (): number =>
      [...this.#entries.values()].reduce((sum, { byteCount }) => sum + byteCount, extraBytes) -
      this.#getBudget();
    const entries = [...this.#entries].filter(([, { byteCount }]) => byteCount);
    const inactive = entries
      .filter(([retained]) => !retained.isActive)
      .toSorted(([a], [b]) => a.lastActiveTime - b.lastActiveTime);
    // The canvas of an active model keeps its pixels, and its next frame uploads smaller textures.
    const oversized = entries.filter(
      ([{ model }, { byteCount }]) => byteCount > computeTextureBytes(model, maxSize),
    );
    for (const [retained] of [...inactive, ...oversized]) {
      if (getExcess() <= 0) return;
      this.evict(retained);
    }
  }

  #getEntry(retained: RetainedModel): CacheEntry {
    const { model } = retained;
    const existing = this.#entries.get(retained);
    if (existing?.byteCount === computeTextureBytes(model, Infinity)) return existing;
    const maxSize = this.#selectMaxSize(retained);
    const byteCount = computeTextureBytes(model, maxSize);
    // An upload in progress is not restarted for a higher resolution.
    if (existing && (existing.byteCount >= byteCount || !existing.textureSet.materials))
      return existing;

    this.evict(retained);
    this.enforceBudget(byteCount, maxSize);
    const textureSet = new TextureSet(this.#context, retained);
    const entry = {
      textureSet,
      byteCount,
      uploaded: textureSet.upload(maxSize, this.#scheduleDecode),
    };
    this.#entries.set(retained, entry);
    return entry;
  }

  /** Returns the largest texture side at which the active models, with `requester`, fit the budget. */
  #selectMaxSize(requester?: RetainedModel): number {
    const active = new Set([...this.#entries.keys()].filter(({ isActive }) => isActive));
    if (requester) active.add(requester);
    const sumBytes = (maxSize: number): number =>
      [...active].reduce((sum, { model }) => sum + computeTextureBytes(model, maxSize), 0);
    let maxSize = this.#context.maxTextureSize;
    while (maxSize > 1 && sumBytes(maxSize) > this.#getBudget()) maxSize >>= 1;
    return maxSize;
  }

  readonly #scheduleDecode: ScheduleDecode = ([width, height], job) =>
    width * height > MAX_CONCURRENT_DECODE_PIXELS
      ? this.#largeDecodeLimiter.run(() => this.#decodeLimiter.run(job))
      : this.#decodeLimiter.run(job);
}
