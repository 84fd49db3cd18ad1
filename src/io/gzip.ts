import { createUnreadableError } from '../model/errors.ts';
import { hasSignature, iterateStream, peekBytes, type Chunks } from '../util/chunks.ts';

const GZIP_SIGNATURE = [0x1f, 0x8b];
/** Each write is inflated at once, and can expand a thousandfold. */
const MAX_WRITE_BYTES = 1 << 16;

export async function decompressIfGzip(fileName: string, source: Chunks): Promise<Chunks> {
  const [header, chunks] = await peekBytes(source, GZIP_SIGNATURE.length);
  return hasSignature(header, GZIP_SIGNATURE) ? decompressGzip(fileName, chunks) : chunks;
}

async function* decompressGzip(fileName: string, chunks: Chunks): Chunks {
  const { readable, writable } = new DecompressionStream('gzip');
  const writer = writable.getWriter();
  let sourceError: unknown;
  const writeChunks = async (): Promise<void> => {
    for await (const chunk of chunks) {
      for (let start = 0; start < chunk.length; start += MAX_WRITE_BYTES) {
        try {
          await writer.write(chunk.slice(start, start + MAX_WRITE_BYTES));
        } catch {
          // The reader receives the same decompression error.
          return;
        }
      }
    }
    await writer.close().catch(() => {});
  };
  writeChunks().catch((error: unknown) => writer.abort((sourceError = error)).catch(() => {}));
  try {
    yield* iterateStream(readable);
  } catch {
    const content = 'a damaged or incomplete gzip file';
    throw sourceError ?? createUnreadableError(fileName, content, 'Compress it again.');
  }
}
