import { decodePath } from '../../io/paths.ts';
import { createMalformedError } from '../../model/errors.ts';

export type ScalarType =
  | 'int8'
  | 'uint8'
  | 'int16'
  | 'uint16'
  | 'int32'
  | 'uint32'
  | 'float32'
  | 'float64';

export interface PlyProperty {
  name: string;
  type: ScalarType;
  /** The type of the item count, if the property is a list. */
  countType?: ScalarType;
}

export interface PlyElement {
  name: string;
  count: number;
  properties: PlyProperty[];
}

export interface PlyHeader {
  encoding: 'ascii' | 'binary_little_endian' | 'binary_big_endian';
  /** Those that have rows in the file. */
  elements: PlyElement[];
  texturePaths: string[];
  byteLength: number;
  lineCount: number;
}

const MAX_HEADER_BYTES = 2 ** 16;
const ENCODINGS = ['ascii', 'binary_little_endian', 'binary_big_endian'] as const;
const TYPE_ALIASES: Record<ScalarType, string> = {
  int8: 'char',
  uint8: 'uchar',
  int16: 'short',
  uint16: 'ushort',
  int32: 'int',
  uint32: 'uint',
  float32: 'float',
  float64: 'double',
};
const TYPES = new Map(
  (Object.entries(TYPE_ALIASES) as [ScalarType, string][]).flatMap(([type, alias]) => [
    [type, type],
    [alias, type],
  ]),
);

/** Returns undefined if `bytes` does not yet contain the whole header. */
export function parsePlyHeader(fileName: string, bytes: Uint8Array): PlyHeader | undefined {
  const text = new TextDecoder('latin1').decode(bytes.subarray(0, MAX_HEADER_BYTES));
  // Binary data can start with LF, so a CR ends the header alone only if it ends the first line alone.
  const terminator = /^[^\r\n]*\r[^\n]/.test(text)
    ? /[\r\n][ \t]*end_header[ \t]*\r/i
    : /\n[ \t]*end_header[ \t\r]*\n/i;
  const match = terminator.exec(text);
  if (!match) {
    if (bytes.length < MAX_HEADER_BYTES) return undefined;
    throw createMalformedError(fileName, 'its first 64 KiB have no "end_header"');
  }
  const byteLength = match.index + match[0].length;
  const lines = decodePath(bytes.subarray(0, match.index)).split(/\r\n?|\n/);
  const elements: PlyElement[] = [];
  const texturePaths: string[] = [];
  let encoding: PlyHeader['encoding'] | undefined;

  lines.forEach((line, index) => {
    const rejectLine = (cause: string): never => {
      throw createMalformedError(fileName, `line ${index + 1} ${cause}`);
    };
    const getType = (name = ''): ScalarType =>
      TYPES.get(name) ?? rejectLine(`has the unknown type "${name.slice(0, 40).toWellFormed()}"`);
    const [keyword, ...words] = line.trim().toLowerCase().split(/\s+/);
    if (keyword === 'format') {
      encoding = ENCODINGS.find((name) => name === words[0]);
    } else if (keyword === 'comment' && words[0] === 'texturefile' && words.length > 1) {
      texturePaths.push(line.trim().replace(/^\S+\s+\S+\s+/, ''));
    } else if (keyword === 'element') {
      if (!/^\d+$/.test(words[1])) rejectLine('has no valid element count');
      elements.push({ name: words[0], count: Number(words[1]), properties: [] });
    } else if (keyword === 'property') {
      const { properties } = elements.at(-1) ?? rejectLine('has a property before any element');
      const countType = words[0] === 'list' ? getType(words.splice(0, 2)[1]) : undefined;
      properties.push({ name: words[1], type: getType(words[0]), countType });
    }
  });
  if (!encoding) throw createMalformedError(fileName, 'its header has no known "format"');
  return {
    encoding,
    elements: elements.filter(({ count, properties }) => count && properties.length),
    texturePaths,
    byteLength,
    lineCount: lines.length + 1,
  };
}
