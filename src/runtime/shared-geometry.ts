import type { FileSource, ResolveFile } from '../io/file-source.ts';
import { collectStream, trackProgress, type ProgressCallback } from '../io/file-stream.ts';
import { HttpClient } from '../io/http-client.ts';
import { indexFilesByPath, openLocalFile, type LocalFiles } from '../io/local-files.ts';
import { getFileName } from '../io/paths.ts';
import { UrlResolver } from '../io/url-resolver.ts';
import { isZipHeader, ZIP_SIGNATURE_BYTES } from '../io/zip-header.ts';
import type { Mesh } from '../model/mesh.ts';
import type { ModelWarning } from '../model/warnings.ts';
import { peekBytes } from '../util/chunks.ts';
import { ChunkSender } from './chunk-channel.ts';
import type { ModelSource } from './model-source.ts';
import { runWithPageApi } from './page-api.ts';
import type { CacheEntry } from './ref-counted-cache.ts';
import type { Services } from './services.ts';
import type { CallWorker } from './worker-pool.ts';
import type { DetectedGeometry } from './worker/read-model.ts';

export interface GeometryObserver {
  onProgress: ProgressCallback;
  /** Receives a mesh to display until the model is complete. */
  onPreview(mesh: Mesh): void;
}

export interface LoadedGeometry extends DetectedGeometry, Omit<FileSource, 'stream'> {
  fileName: string;
}

/** A cache entry: it opens a model's file, and streams it to a worker that reads its geometry. */
export class SharedGeometry implements CacheEntry<GeometryObserver> {
  readonly source: ModelSource;
  readonly observers = new Set<GeometryObserver>();
  readonly #abortController = new AbortController();
  /** Aborts on `dispose`. */
  readonly signal = this.#abortController.signal;
  readonly loaded: Promise<LoadedGeometry>;
  hasFailed = false;
  readonly #services: Services;
  readonly #client: HttpClient;
  readonly #warnings: ModelWarning[] = [];

  /** @param prefetchFile Replaces the file's own resolver while the geometry is read. */
  constructor(source: ModelSource, services: Services, prefetchFile?: ResolveFile) {
    this.source = source;
    this.#services = services;
    this.#client = new HttpClient(services.downloads, source.credentials, this.signal);
    this.loaded = services.workers.run(this.signal, async (callWorker) => {
      const file = await this.#extractIfZip(callWorker, await this.#openInput(callWorker));
      return this.#readGeometry(callWorker, file, prefetchFile ?? file.resolveFile);
    });
    this.loaded.catch(() => (this.hasFailed = true));
  }

  get isReusable(): boolean {
    return !this.hasFailed && !this.#client.hasRetryableFailure;
  }

  dispose(): void {
    this.#abortController.abort();
  }

  async #openInput(callWorker: CallWorker): Promise<FileSource> {
    const { input, resolveUrl } = this.source;
    let file: FileSource;
    if (typeof input === 'string') {
      const decoderUrls = this.#services.assets.getDecoderUrls();
      callWorker('preloadDecoder', [getFileName(input), decoderUrls]).catch(() => {});
      const { stream, finalUrl } = await this.#client.openStream(input);
      const { resolveFile } = new UrlResolver(this.#client, input, finalUrl, resolveUrl);
      file = { stream, resolveFile, localPaths: [] };
    } else {
      file = await this.#openLocalFiles(callWorker, indexFilesByPath(input));
    }
    const stream = trackProgress(file.stream, (loaded, total) => {
      for (const observer of this.observers) observer.onProgress(loaded, total);
    });
    return { ...file, stream };
  }

  async #openLocalFiles(callWorker: CallWorker, files: LocalFiles, zipName?: string) {
    const sizesByPath = new Map([...files].map(([path, { size }]) => [path, size]));
    const { path, warnings } = await callWorker('selectModelFile', [sizesByPath, zipName]);
    this.#warnings.push(...warnings);
    return openLocalFile(files, path);
  }

  async #extractIfZip(callWorker: CallWorker, file: FileSource): Promise<FileSource> {
    const [header, chunks] = await peekBytes(file.stream.chunks, ZIP_SIGNATURE_BYTES);
    const stream = { ...file.stream, chunks };
    if (!isZipHeader(header)) return { ...file, stream };
    const decoderUrl = this.#services.assets.getUrl('zip');
    const files = await callWorker('extractZip', [
      decoderUrl,
      stream.name,
      await collectStream(stream),
    ]);
    return this.#openLocalFiles(callWorker, files, stream.name);
  }

  async #readGeometry(
    callWorker: CallWorker,
    { stream, ...file }: FileSource,
    resolveFile: ResolveFile,
  ): Promise<LoadedGeometry> {
    const { port1, port2: chunkPort } = new MessageChannel();
    const sender = new ChunkSender(port1);
    const fileName = stream.name.toWellFormed();
    const showPreview = (mesh: Mesh): void => {
      for (const observer of this.observers) observer.onPreview(mesh);
    };
    const result = await runWithPageApi({ resolveFile, showPreview }, (pagePort) => {
      const ports = [chunkPort, pagePort] as const;
      const call = callWorker(
        'readGeometry',
        [
          { fileName, size: stream.size, decoderUrls: this.#services.assets.getDecoderUrls() },
          ...ports,
        ],
        [...ports],
      );
      return Promise.race([call, sender.send(stream).then(() => call)]);
    }).finally(() => sender.close());
    return { ...result, ...file, fileName, warnings: [...this.#warnings, ...result.warnings] };
  }
}
