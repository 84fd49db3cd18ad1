import { createTooLargeError } from '../model/errors.ts';
import { MAX_FILE_BYTES } from '../model/limits.ts';
import type { Bytes, Chunks } from '../util/chunks.ts';
import { clamp } from '../util/clamp.ts';
import type { FileStream } from './file-source.ts';

const MIN_BUFFER_BYTES = 1 << 16;
const MAX_BUFFER_BYTES = 1 << 21;
/** Each chunk costs main-thread time, so a read waits for the bytes of about this duration. */
const BATCH_MS = 10;
const MAX_BATCH_MS = 50;
/** The first bytes are not batched, because a stall would then withhold most of what has arrived. */
const UNBATCHED_BYTES = 1 << 18;

/** Wraps each batch of reads, which ends soon after any data arrives. */
type WatchRead = <Result>(read: Promise<Result>) => Promise<Result>;

/** @param size The expected byte count, or 0. */
export function createFileStream(
  name: string,
  body: ReadableStream<Bytes>,
  size: number,
  watchRead: WatchRead = (read) => read,
): FileStream {
  const bufferPool: ArrayBuffer[] = [];
  return { name, size, bufferPool, chunks: readBatches(body, size, bufferPool, watchRead) };
}

/** Reads `body` in large chunks, into buffers from `bufferPool`. Leaving the loop cancels it. */
async function* readBatches(
  body: ReadableStream<Bytes>,
  size: number,
  bufferPool: ArrayBuffer[],
  watchRead: WatchRead,
): Chunks {
  let reader: ReadableStreamBYOBReader;
  let isByteStream = true;
  try {
    reader = body.getReader({ mode: 'byob' });
  } catch {
    // WebKit's response bodies are not byte streams. The default reader ignores `read` arguments.
    isByteStream = false;
    reader = body.getReader() as unknown as ReadableStreamBYOBReader;
  }
  const bufferBytes = clamp(size || MAX_BUFFER_BYTES, MIN_BUFFER_BYTES, MAX_BUFFER_BYTES);
  // The offset prevents a division by zero.
  const startTime = performance.now() - BATCH_MS;
  try {
    for (let batchedBytes = -UNBATCHED_BYTES; ;) {
      const bytesPerMs = batchedBytes / (performance.now() - startTime);
      const minLength = isByteStream ? clamp(bytesPerMs * BATCH_MS, 1, bufferBytes) : 1;
      const pooled = bufferPool.pop();
      let chunk = new Uint8Array(
        pooled?.byteLength === bufferBytes ? pooled : new ArrayBuffer(bufferBytes),
        0,
        0,
      );
      let isDone = false;
      // The `min` option of `read` would hide a slow trickle of bytes from `watchRead`.
      const fillChunk = async (): Promise<void> => {
        const deadline = performance.now() + MAX_BATCH_MS;
        do {
          const { length } = chunk;
          const { value, done } = await reader.read(new Uint8Array(chunk.buffer, length));
          if (value)
            chunk = isByteStream ? new Uint8Array(value.buffer, 0, length + value.length) : value;
          isDone = done;
        } while (chunk.length < minLength && !isDone && performance.now() < deadline);
      };
      await watchRead(fillChunk());
      batchedBytes += chunk.length;
      if (chunk.length) yield chunk;
      if (isDone) return;
    }
  } finally {
    bufferPool.length = 0;
    reader.cancel().catch(() => {});
  }
}

/** Reads `stream` to its end. */
export async function collectStream({ name, chunks, bufferPool }: FileStream): Promise<Blob> {
  const parts: Blob[] = [];
  let byteCount = 0;
  for await (const chunk of chunks) {
    byteCount += chunk.length;
    if (byteCount > MAX_FILE_BYTES) throw createTooLargeError(name, 'over 2 GiB');
    parts.push(new Blob([chunk]));
    bufferPool.push(chunk.buffer);
  }
  return new Blob(parts);
}

/** @param total The expected byte count, or 0 if unknown. */
export type ProgressCallback = (loaded: number, total: number) => void;

export function trackProgress(stream: FileStream, onProgress: ProgressCallback): FileStream {
  async function* countChunks(): Chunks {
    let loaded = 0;
    for await (const chunk of stream.chunks) {
      loaded += chunk.length;
      // CORS hides Content-Encoding, so `size` may be the compressed size.
      onProgress(loaded, loaded > stream.size ? 0 : stream.size);
      yield chunk;
    }
  }
  return { ...stream, chunks: countChunks() };
}
