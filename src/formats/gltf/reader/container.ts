// Reads a GLB as it arrives, because its JSON names the decoders to fetch meanwhile.
import type { GLTF } from '@gltf-transform/core';
import {
  createMalformedError,
  createTruncatedError,
  createUnreadableError,
} from '../../../model/errors.ts';
import { hasSignature, type Bytes } from '../../../util/chunks.ts';
import { ByteQueue } from '../../byte-queue.ts';
import type { GeometryInput } from '../../format.ts';

const GLB_SIGNATURE = [0x67, 0x6c, 0x54, 0x46];
const GLB_HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const BINARY_CHUNK_TYPE = 0x004e4942;

interface Container {
  json: GLTF.IGLTF;
  /** Reads the rest of the file. */
  readBinaryChunk: () => Promise<Bytes | undefined>;
}

export async function readContainer({
  fileName,
  header,
  chunks,
}: GeometryInput): Promise<Container> {
  const queue = new ByteQueue(fileName);
  const iterator = chunks[Symbol.asyncIterator]();
  const fillQueue = async (length: number): Promise<void> => {
    for (let next; queue.length < length && !(next = await iterator.next()).done;)
      queue.push(next.value);
  };
  if (!hasSignature(header, GLB_SIGNATURE)) {
    await fillQueue(Infinity);
    return { json: parseJson(fileName, queue.peek()), readBinaryChunk: async () => undefined };
  }

  const requireBytes = async (length: number): Promise<void> => {
    await fillQueue(length);
    if (queue.length < length)
      throw createTruncatedError(
        fileName,
        `it declares at least ${length} bytes, and has ${queue.length}`,
      );
  };
  const readWord = (offset: number): number => queue.view.getUint32(offset, true);
  const jsonStart = GLB_HEADER_BYTES + CHUNK_HEADER_BYTES;
  await requireBytes(jsonStart);
  if (readWord(4) !== 2) throw createVersionError(fileName, String(readWord(4)));
  const jsonEnd = jsonStart + readWord(GLB_HEADER_BYTES);
  await requireBytes(jsonEnd);
  return {
    json: parseJson(fileName, queue.peek().subarray(jsonStart, jsonEnd)),
    async readBinaryChunk() {
      await fillQueue(Infinity);
      const start = jsonEnd + CHUNK_HEADER_BYTES;
      if (queue.length < start || readWord(jsonEnd + 4) !== BINARY_CHUNK_TYPE) return undefined;
      const end = start + readWord(jsonEnd);
      await requireBytes(end);
      return queue.peek().subarray(start, end);
    },
  };
}

const createVersionError = (fileName: string, version: string) =>
  createUnreadableError(fileName, `glTF version ${version.slice(0, 12)}`, 'Export it as glTF 2.0.');

function parseJson(fileName: string, bytes: Uint8Array): GLTF.IGLTF {
  // Some exporters pad the chunk with zeros.
  const text = new TextDecoder().decode(
    bytes.subarray(0, bytes.findLastIndex((byte) => byte > 32) + 1),
  );
  let json: Partial<GLTF.IGLTF> | null;
  try {
    json = JSON.parse(text) as typeof json;
  } catch {
    throw text.endsWith('}')
      ? createMalformedError(fileName, 'it is not valid JSON')
      : createTruncatedError(fileName, 'its JSON is incomplete');
  }
  const version: unknown = json?.asset?.version;
  if (typeof version !== 'string')
    throw createUnreadableError(fileName, 'JSON without a glTF "asset"', 'Check the address.');
  if (!version.startsWith('2')) throw createVersionError(fileName, version);
  // Later minor versions are compatible, but the library accepts only this one.
  return { ...json, asset: { version: '2.0' } };
}
