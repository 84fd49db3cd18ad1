import { hasSameGeometry, type ModelSource } from './model-source.ts';
import { RefCountedCache, type CacheHandle } from './ref-counted-cache.ts';
import type { Services } from './services.ts';
import { SharedGeometry, type GeometryObserver } from './shared-geometry.ts';
import { SharedModel, type AcquireGeometry, type ModelObserver } from './shared-model.ts';

export type ModelHandle = CacheHandle<SharedModel>;

/** An entry that has failed or is incomplete is not reusable, so the next request loads afresh. */
const canShareReferences = (entry: SharedGeometry | SharedModel, source: ModelSource): boolean =>
  entry.isReusable && entry.source.resolveUrl === source.resolveUrl;

/** A source with its own library uses none of the geometry's references. */
const canShareGeometry = (entry: SharedGeometry, source: ModelSource): boolean =>
  hasSameGeometry(entry.source, source) &&
  (source.libraryUrl ? !entry.hasFailed : canShareReferences(entry, source));

/**
 * Shares one download, parse and upload among the elements that have the same source. Sources that
 * differ only in their material library share their geometry.
 */
export class ModelCache {
  readonly #services: Services;
  readonly #geometries = new RefCountedCache<GeometryObserver, SharedGeometry>();
  readonly #models = new RefCountedCache<ModelObserver, SharedModel>();

  constructor(services: Services) {
    this.#services = services;
  }

  acquire(source: ModelSource, observer: ModelObserver): ModelHandle {
    const services = this.#services;
    const acquireGeometry: AcquireGeometry = (geometryObserver, prefetchFile) =>
      this.#geometries.acquire(
        geometryObserver,
        (entry) => canShareGeometry(entry, source),
        () => new SharedGeometry(source, services, prefetchFile),
      );
    return this.#models.acquire(
      observer,
      (entry) =>
        hasSameGeometry(entry.source, source) &&
        canShareReferences(entry, source) &&
        entry.source.libraryUrl === source.libraryUrl,
      () => new SharedModel(source, services, acquireGeometry),
    );
  }
}
