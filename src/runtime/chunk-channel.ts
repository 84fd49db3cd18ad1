// Streams chunks to a worker, with backpressure. WebKit cannot transfer a ReadableStream.
import type { FileStream } from '../io/file-source.ts';
import type { Bytes, Chunks } from '../util/chunks.ts';

type SenderMessage = Bytes | 'end' | 'abort';

/** Enough to keep the worker busy. More would buffer a fast download in memory. */
const MAX_BYTES_IN_FLIGHT = 6 << 20;

export class ChunkSender {
  readonly #port: MessagePort;

  constructor(port: MessagePort) {
    this.#port = port;
  }

  /** Transfers each chunk, and recycles the buffers that the receiver returns. */
  async send({ chunks, bufferPool }: FileStream): Promise<void> {
    let bytesInFlight = 0;
    let notifySender: (() => void) | undefined;
    this.#port.addEventListener('message', (event) => {
      const buffer = event.data as ArrayBuffer;
      bytesInFlight -= buffer.byteLength;
      bufferPool.push(buffer);
      notifySender?.();
    });
    this.#port.start();
    for await (const chunk of chunks) {
      bytesInFlight += chunk.buffer.byteLength;
      this.#post(chunk, [chunk.buffer]);
      while (bytesInFlight > MAX_BYTES_IN_FLIGHT)
        await new Promise<void>((resolve) => (notifySender = resolve));
    }
    this.#post('end');
  }

  /** Aborts a receiver that has not reached the end. */
  close(): void {
    this.#post('abort');
    this.#port.close();
  }

  #post(message: SenderMessage, transfer: Transferable[] = []): void {
    this.#port.postMessage(message, transfer);
  }
}

/**
 * Yields the chunks that a `ChunkSender` sends. Each is valid until the next is requested.
 *
 * @param onIdle Called after each wait for a chunk, with its duration in ms.
 */
export async function* receiveChunks(
  port: MessagePort,
  onIdle: (durationMs: number) => void,
): Chunks {
  const queue: SenderMessage[] = [];
  let notifyReceiver: (() => void) | undefined;
  port.addEventListener('message', (event) => {
    queue.push(event.data as SenderMessage);
    notifyReceiver?.();
  });
  port.start();
  for (;;) {
    if (!queue.length) {
      const startTime = performance.now();
      await new Promise<void>((resolve) => (notifyReceiver = resolve));
      onIdle(performance.now() - startTime);
    }
    const message = queue.shift()!;
    if (message === 'end') return;
    if (message === 'abort') throw new Error('The chunk stream was aborted.');
    yield message;
    port.postMessage(message.buffer, [message.buffer]);
  }
}
