import type { Channel } from '../../model/texture.ts';
import type { Reference } from './obj-types.ts';

/** A texture statement, such as `map_Kd`. */
export interface MtlMap extends Reference {
  /** The `-s` and `-o` options. */
  transform: [scaleU: number, scaleV: number, offsetU: number, offsetV: number];
  clamp: boolean;
  /** The `-bm` option. */
  strength: number;
  /** The `-imfchan` option. */
  channel?: Channel;
}

const CHANNELS = new Map<string | undefined, Channel>([
  ['r', 'red'],
  ['g', 'green'],
  ['b', 'blue'],
  ['m', 'alpha'],
  ['l', 'luminance'],
]);

/** Returns a statement without options. */
export const createPlainMap = (path: string, line: number): MtlMap => ({
  path,
  line,
  transform: [1, 1, 0, 0],
  clamp: false,
  strength: 1,
});

const NUMBER = String.raw`\s+[+-]?[\d.,]+(?:e[+-]?\d+)?(?!\S)`;
/** Options may precede or follow the path, which may contain spaces and dashes. */
const OPTION = new RegExp(
  String.raw`(?<!\S)-(?:(s|o|t|mm)((?:${NUMBER}){1,3})|(bm|boost|texres|clamp|blend[uv]|cc|imfchan|type|colorspace)\s+(\S+))`,
  'gi',
);

/** Parses the arguments of a texture statement. Returns undefined if they have no path. */
export function parseMtlMap(text: string, line: number): MtlMap | undefined {
  const options = new Map<string, string[]>();
  for (const [, numericName, numbers, wordName, word] of text.matchAll(OPTION)) {
    options.set((numericName ?? wordName).toLowerCase(), (numbers ?? word).trim().split(/\s+/));
  }
  const getNumber = (option: string, index: number, fallback: number): number => {
    const value = parseFloat(options.get(option)?.[index]?.replace(',', '.') ?? '');
    return Number.isFinite(value) ? value : fallback;
  };
  const path = text
    .replace(OPTION, '')
    .trim()
    .replace(/(\.\w{3,4}["']?)\s+#[^.]*$/, '$1')
    .replace(/^(["'])(.*)\1$/, '$2');
  if (!path) return undefined;
  return {
    path,
    line,
    transform: [
      getNumber('s', 0, 1),
      getNumber('s', 1, 1),
      getNumber('o', 0, 0),
      getNumber('o', 1, 0),
    ],
    clamp: options.get('clamp')?.[0].toLowerCase() === 'on',
    strength: getNumber('bm', 0, 1),
    channel: CHANNELS.get(options.get('imfchan')?.[0].toLowerCase()),
  };
}
