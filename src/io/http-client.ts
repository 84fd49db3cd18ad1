import { createTooLargeError, getErrorMessage, ModelError } from '../model/errors.ts';
import { MAX_FILE_BYTES } from '../model/limits.ts';
import { getOrCreate } from '../util/cache.ts';
import type { Chunks } from '../util/chunks.ts';
import { Semaphore } from '../util/semaphore.ts';
import { STALL_TIMEOUT_MS, type DownloadMonitor } from './download-monitor.ts';
import { NOT_FOUND, type FileFailure, type FileStream, type ResolvedFile } from './file-source.ts';
import { collectStream, createFileStream } from './file-stream.ts';
import { getFileName } from './paths.ts';

const MAX_CONCURRENT_REFERENCES = 16;

export interface Download {
  stream: FileStream;
  /** After redirects. */
  finalUrl: string;
}

interface VersionedDownload extends Download {
  /** Differs between two responses if the file has changed. */
  version: string;
}

export type FetchResult = (ResolvedFile & { finalUrl: string }) | FileFailure;

class DownloadError extends ModelError {
  readonly problem: string;
  readonly type: 'missing' | 'transient' | 'stalled' | 'permanent';

  constructor(url: string, problem: string, type: DownloadError['type'], status?: number) {
    super(status ? 'http' : 'network', `${getFileName(url)} ${problem}`);
    this.problem = problem;
    this.type = type;
  }
}

const isTransient = (error: unknown): boolean =>
  // A browser's blob storage can also fail, under memory pressure.
  error instanceof DownloadError
    ? error.type === 'transient'
    : (error as Error).name === 'NotReadableError';

function retryIfTransient<Result>(attempt: () => Promise<Result>): Promise<Result> {
  return attempt().catch((error: unknown) => {
    if (isTransient(error)) return attempt();
    throw error;
  });
}

/** Yields the chunks of `download`. If its connection drops, a second download supplies the rest. */
async function* resumeIfTransient(
  download: VersionedDownload,
  retry: () => Promise<VersionedDownload>,
): Chunks {
  let offset = 0;
  try {
    for await (const chunk of download.stream.chunks) {
      offset += chunk.length;
      yield chunk;
    }
  } catch (error) {
    if (!isTransient(error)) throw error;
    const { stream, version } = await retry();
    for await (const chunk of stream.chunks) {
      if (version !== download.version) throw error;
      const skipped = Math.min(offset, chunk.length);
      offset -= skipped;
      if (skipped < chunk.length) yield chunk.slice(skipped);
    }
  }
}

/** Throws unless `response` is the whole file. */
function checkResponse(url: string, { type, ok, status, headers }: Response): void {
  if (type === 'opaqueredirect') {
    const problem = "is outside the model's directory, where a redirect is not followed.";
    throw new DownloadError(url, problem, 'permanent');
  }
  if (!ok) {
    const isMissing = status === 404 || status === 410;
    const problem = `could not be fetched: HTTP status ${status}.${isMissing ? ' Check the URL.' : ''}`;
    const failureType = isMissing ? 'missing' : status >= 500 ? 'transient' : 'permanent';
    throw new DownloadError(url, problem, failureType, status);
  }
  const [, last, length] = /^bytes 0-(\d+)\/(\d+)/i.exec(headers.get('content-range') ?? '') ?? [];
  if (status === 206 && Number(last) + 1 !== Number(length)) {
    const problem = 'is incomplete: the server sent an unrequested range, with HTTP status 206.';
    throw new DownloadError(url, problem, 'permanent');
  }
}

/** Fetches the files of one model, with the same credentials and abort signal. */
export class HttpClient {
  /** Whether a reference failed for a reason that may not recur. */
  hasRetryableFailure = false;
  readonly #monitor: DownloadMonitor;
  readonly #credentials: RequestCredentials;
  readonly #signal: AbortSignal;
  readonly #limiter = new Semaphore(MAX_CONCURRENT_REFERENCES);
  readonly #resultsByUrl = new Map<string, Promise<FetchResult>>();

  constructor(monitor: DownloadMonitor, credentials: RequestCredentials, signal: AbortSignal) {
    this.#monitor = monitor;
    this.#credentials = credentials;
    this.#signal = signal;
  }

  /** Starts the download of a model. It and its chunks reject with a `ModelError`. */
  async openStream(url: string): Promise<Download> {
    const request = () => this.#request(url, 'follow');
    const download = await retryIfTransient(request);
    return {
      ...download,
      stream: { ...download.stream, chunks: resumeIfTransient(download, request) },
    };
  }

  /** Downloads a library or image, once per URL. */
  fetchFile(url: string, redirect: RequestRedirect = 'follow'): Promise<FetchResult> {
    const download = () => retryIfTransient(() => this.#downloadFile(url, redirect));
    return getOrCreate(this.#resultsByUrl, url, () =>
      this.#limiter
        .run(() => this.#monitor.referenceLimiter.run(download))
        .catch((error: unknown): FileFailure => {
          if (!(error instanceof DownloadError))
            return { problem: `could not be read: ${getErrorMessage(error)}`, type: 'unavailable' };
          this.hasRetryableFailure ||= error.type === 'transient' || error.type === 'stalled';
          return error.type === 'missing'
            ? NOT_FOUND
            : { problem: error.problem, type: 'unavailable' };
        }),
    );
  }

  async #downloadFile(url: string, redirect: RequestRedirect): Promise<FetchResult> {
    const { stream, finalUrl } = await this.#request(url, redirect);
    const blob = await collectStream(stream);
    // Single-page applications answer every unknown URL with their HTML.
    const isHtml = /^\s*<(!doctype html|html|head)/i.test(await blob.slice(0, 64).text());
    return isHtml ? NOT_FOUND : { location: url, finalUrl, name: stream.name, blob };
  }

  async #request(url: string, redirect: RequestRedirect): Promise<VersionedDownload> {
    this.#signal.throwIfAborted();
    const monitor = this.#monitor;
    const stall = new AbortController();
    const onStall = (): void => stall.abort();
    const createError = (problem: string): DownloadError =>
      stall.signal.aborted
        ? new DownloadError(url, `stalled: no data for ${STALL_TIMEOUT_MS / 1000} s.`, 'stalled')
        : new DownloadError(url, problem, 'transient');

    const signal = AbortSignal.any([this.#signal, stall.signal]);
    const request = fetch(url, { credentials: this.#credentials, redirect, signal });
    const response = await monitor.watchResponse(request, onStall).catch(() => {
      throw createError(
        'could not be fetched. Check the URL and the connection; another origin must allow it by CORS.',
      );
    });
    const { headers } = response;
    const body = response.body ?? new Blob().stream();
    const name = getFileName(url);
    const size = headers.has('content-encoding') ? 0 : Number(headers.get('content-length'));
    try {
      checkResponse(url, response);
      if (size > MAX_FILE_BYTES) throw createTooLargeError(name, 'over 2 GiB');
    } catch (error) {
      body.cancel().catch(() => {});
      throw error;
    }

    const stream = createFileStream(name, body, size, (read) => monitor.watchRead(read, onStall));
    async function* readChunks(): Chunks {
      try {
        yield* stream.chunks;
      } catch {
        throw createError('was truncated, as the connection dropped. Try again.');
      }
    }
    const version = [size, headers.get('etag'), headers.get('last-modified')].join();
    return { stream: { ...stream, chunks: readChunks() }, finalUrl: response.url || url, version };
  }
}
