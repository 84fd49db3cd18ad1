import type { ResolveFile } from '../io/file-source.ts';
import type { Mesh } from '../model/mesh.ts';
import { exposeApi } from './rpc.ts';

/**
 * What a worker can call on the page while it reads a model. The page fetches every file, because
 * a blob worker's requests have no Referer and miss preloads.
 */
export interface PageApi {
  resolveFile: ResolveFile;
  showPreview(mesh: Mesh): void;
}

/** Serves `api` while `job` runs. `job` transfers the port to a worker. */
export function runWithPageApi<Result>(
  api: PageApi,
  job: (pagePort: MessagePort) => Promise<Result>,
): Promise<Result> {
  const { port1, port2 } = new MessageChannel();
  exposeApi(port1, api);
  return job(port2).finally(() => port1.close());
}
