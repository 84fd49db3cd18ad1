import { DownloadMonitor } from '../io/download-monitor.ts';
import type { Mesh } from '../model/mesh.ts';
import { Renderer } from '../render/renderer.ts';
import type { OrbitMotion } from '../scene/orbit-motion.ts';
import { Semaphore } from '../util/semaphore.ts';
import { AssetLocator } from './asset-locator.ts';
import { ModelCache } from './model-cache.ts';
import { RefCountedCache } from './ref-counted-cache.ts';
import type { Services } from './services.ts';
import type { SharedPanorama } from './shared-panorama.ts';
import { WorkerPool } from './worker-pool.ts';

/** The state that all elements on a page share. Its members start their work on first use. */
export class Runtime implements Services {
  readonly assets = new AssetLocator();
  readonly downloads = new DownloadMonitor();
  readonly workers = new WorkerPool(this.assets);
  readonly renderer = new Renderer();
  readonly models = new ModelCache(this);
  readonly panoramas = new RefCountedCache<object, SharedPanorama>();
  /** The shared camera of each `camera-group`, by name. */
  readonly cameraGroups = new Map<string, OrbitMotion>();
  /** Elements refine in turn, and meshes are simplified in turn, which bounds the memory of each. */
  readonly refinementLimiter = new Semaphore(1);
  readonly simplificationLimiter = new Semaphore(1);
  /** The simplified version of each mesh: `null` while it is built, or if that failed. */
  readonly lodMeshes = new WeakMap<Mesh, Mesh | null>();
}
