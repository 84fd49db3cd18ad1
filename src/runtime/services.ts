import type { DownloadMonitor } from '../io/download-monitor.ts';
import type { Renderer } from '../render/renderer.ts';
import type { AssetLocator } from './asset-locator.ts';
import type { WorkerPool } from './worker-pool.ts';

/** The members of `Runtime` that loading a model uses. */
export interface Services {
  readonly assets: AssetLocator;
  readonly downloads: DownloadMonitor;
  readonly workers: WorkerPool;
  readonly renderer: Renderer;
}
