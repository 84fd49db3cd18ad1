// The worker's entry point.
import { exposeApi } from '../rpc.ts';
import { WORKER_API } from './worker-api.ts';

/** Exported for pages that allow no worker, which import this module instead. */
export function startWorkerApi(port: MessagePort): void {
  exposeApi(port, WORKER_API);
  port.postMessage('ready');
}

if (!('document' in globalThis)) startWorkerApi(self as unknown as MessagePort);
