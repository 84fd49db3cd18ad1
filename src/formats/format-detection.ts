import { decompressIfGzip } from '../io/gzip.ts';
import { createTooLargeError, createUnreadableError } from '../model/errors.ts';
import { peekBytes, type Chunks } from '../util/chunks.ts';
import type { ModelFormat } from './format.ts';

const HEADER_BYTES = 512;

interface Signature {
  /** Matches the header, read as Latin-1. */
  pattern: RegExp;
  content: string;
  advice?: string;
  isBinaryFormat?: boolean;
}

/** Content that is recognizable from its header, and is not a model in a supported format. */
const SIGNATURES: Signature[] = [
  { pattern: /^\s*</, content: 'an HTML or XML page', advice: 'Check the address.' },
  {
    pattern: /^version https:\/\/git-lfs/,
    content: 'a Git LFS pointer',
    advice: 'Run "git lfs pull" and publish the real file.',
  },
  {
    pattern: /^(ÿþ|þÿ)/,
    content: 'UTF-16 text',
    advice: 'Save it as UTF-8.',
    isBinaryFormat: true,
  },
  { pattern: /^(Kaydara|;) FBX/, content: 'an FBX file', isBinaryFormat: true },
  // The element reads these, and `parseObj` does not.
  {
    pattern: /^(glTF|\s*\{|\s*solid\b|ply\s)/i,
    content: 'glTF, STL or PLY',
    advice: 'parseObj reads only OBJ.',
  },
  { pattern: /^PK[^ -~]/, content: 'a zip', advice: 'Unpack it first.', isBinaryFormat: true },
];

/** Drops a UTF-8 byte order mark. */
export const decodeHeader = (header: Iterable<number>): string =>
  String.fromCharCode(...header).replace(/^ï»¿/, '');

export const findSignature = (header: Uint8Array): Signature | undefined =>
  SIGNATURES.find(({ pattern }) => pattern.test(decodeHeader(header)));

export const isBinaryData = (header: Uint8Array): boolean =>
  // oxlint-disable-next-line no-control-regex -- control characters identify binary data
  /([\0-\b]+[^\0-\b]+){3}/.test(decodeHeader(header));

/**
 * Decompresses `source`, selects one of `formats` by the header, and calls `read` with both.
 * Rejects with a `ModelError` that names the content if no format matches.
 */
export async function readWithDetectedFormat<
  Format extends Pick<ModelFormat, 'matchesHeader'>,
  Result,
>(
  fileName: string,
  source: Chunks,
  formats: readonly Format[],
  read: (format: Format, chunks: Chunks, header: Uint8Array) => Promise<Result>,
): Promise<Result> {
  // One statement identifies OBJ, so a slow download need not deliver the whole header.
  const hasLine = (bytes: number[]): boolean => /^(v|o|g|mtllib)\s.*\n/m.test(decodeHeader(bytes));
  const decompressed = await decompressIfGzip(fileName, source);
  const [header, chunks] = await peekBytes(decompressed, HEADER_BYTES, hasLine);
  try {
    const signature = findSignature(header);
    const isPlainText = !signature && !isBinaryData(header);
    const format =
      formats.find((candidate) => candidate.matchesHeader?.(header)) ??
      formats.find((candidate) => isPlainText && !candidate.matchesHeader);
    if (format) return await read(format, chunks, header);
    const { content = 'binary data, such as an image', advice } = signature ?? {};
    throw createUnreadableError(fileName, content, advice);
  } catch (error) {
    void chunks[Symbol.asyncIterator]().return?.();
    if (!(error instanceof RangeError)) throw error;
    throw createTooLargeError(fileName, 'it does not fit in memory');
  }
}
