export type Bytes = Uint8Array<ArrayBuffer>;
export type Chunks = AsyncIterable<Bytes>;

/** Iterates `stream`, which is not async-iterable in WebKit. Leaving the loop cancels it. */
export async function* iterateStream(stream: ReadableStream<Bytes>): Chunks {
  const reader = stream.getReader();
  try {
    for (let next; !(next = await reader.read()).done;) yield next.value;
  } finally {
    reader.cancel().catch(() => {});
  }
}

/**
 * Returns the first `length` bytes, and an iterable of all the data. It returns fewer bytes if the
 * data ends, or if `isSufficient` accepts those that have arrived.
 */
export async function peekBytes(
  chunks: Chunks,
  length: number,
  isSufficient?: (header: number[]) => boolean,
): Promise<[header: Bytes, chunks: Chunks]> {
  const iterator = chunks[Symbol.asyncIterator]();
  const peeked: Bytes[] = [];
  const header: number[] = [];
  for (let next, isDone; !isDone && !(next = await iterator.next()).done;) {
    header.push(...next.value.subarray(0, length - header.length));
    isDone = header.length === length || isSufficient?.(header);
    // The producer may reuse a chunk's buffer once the next chunk is requested.
    peeked.push(isDone ? next.value : Uint8Array.from(next.value));
  }
  const replay: AsyncIterableIterator<Bytes> = {
    [Symbol.asyncIterator]: () => replay,
    next: async () => (peeked.length ? { value: peeked.shift()! } : iterator.next()),
    async return() {
      // Not awaited: it would wait for a pending read.
      iterator.return?.().catch(() => {});
      return { done: true, value: undefined };
    },
  };
  return [Uint8Array.from(header), replay];
}

export const hasSignature = (header: Uint8Array, signature: readonly number[]): boolean =>
  signature.every((byte, index) => byte === header[index]);

/** `Blob.bytes()` is missing from the Chrome releases of 2025. */
export const readBlob = async (blob: Blob): Promise<Bytes> =>
  new Uint8Array(await blob.arrayBuffer());
