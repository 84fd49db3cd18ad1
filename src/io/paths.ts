/** Matches the paths of the image formats that can be decoded. */
export const IMAGE_PATH = /\.(png|jpe?g|webp|avif|gif|bmp|tga|tiff?|exr)$/i;

/** Returns the last segment of a POSIX or Windows path. */
export const getBaseName = (path: string): string => path.replace(/^.*[\\/]|^[a-z]:/is, '');

/** Resolves `path` against the directory of the file `basePath`. The result has forward slashes. */
export function resolvePath(basePath: string, path: string): string {
  const segments = basePath.split(/[\\/]/).slice(0, -1);
  for (const segment of path.split(/[\\/]+/)) {
    if (segment === '..') segments.pop();
    else if (segment !== '.') segments.push(segment);
  }
  return segments.join('/');
}

/** Whether `url` has no path, and so cannot be the base of a relative URL. */
export const isOpaqueUrl = (url: string): boolean => /^(blob|data):/.test(url);

/** Returns the name that messages use for the file at `url`. */
export function getFileName(url: string): string {
  const name = isOpaqueUrl(url) ? '' : getBaseName(url.replace(/[?#].*/s, ''));
  try {
    return decodeURIComponent(name) || 'The model';
  } catch {
    return name;
  }
}

/** Returns a space and the quoted name, or nothing for a URL that has no name. */
export const quoteFileName = (url: string): string =>
  isOpaqueUrl(url) ? '' : ` "${getFileName(url)}"`;

const utf8Decoder = new TextDecoder('utf-8', { fatal: true });
const ESCAPE_BASE = 0xdc00;

/**
 * Decodes a path as UTF-8. In any other encoding, each non-ASCII byte becomes a lone surrogate, as
 * in Python's `surrogateescape`, so that paths still match by their bytes. Each run of such bytes
 * is decoded by itself, so that a name decodes alike with or without its directory.
 */
export const decodePath = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => String.fromCharCode(byte < 128 ? byte : ESCAPE_BASE + byte))
    .join('')
    .replace(/[\udc80-\udcff]+/g, (run, offset: number) => {
      try {
        return utf8Decoder.decode(bytes.subarray(offset, offset + run.length));
      } catch {
        return run;
      }
    });

/** Converts a file path to a relative URL. A byte that `decodePath` escaped is sent as it was. */
export const encodePath = (path: string): string =>
  path.replace(/[\\/]+|[^]/gu, (text) => {
    if (/^[\\/]/.test(text)) return '/';
    if (text.isWellFormed()) return encodeURIComponent(text);
    return `%${(text.charCodeAt(0) & 255).toString(16).toUpperCase()}`;
  });
