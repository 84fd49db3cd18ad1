import { isOpaqueUrl } from './paths.ts';

/** A request for anything else could be an action, such as `../account/logout`. */
const ASSET_EXTENSION =
  /\.(mtl|bin|png|jpe?g|webp|avif|gif|bmp|tga|tiff?|exr|hdr|jfif|dds|ktx2?|psd)$/i;
/** A server may decode these to a path outside the directory. */
const AMBIGUOUS_PATH = /%2f|%5c|;/i;

/** Decides which URLs a model may request. A model is untrusted; the page that names it is trusted. */
export class ReferencePolicy {
  readonly #directories = new Set<string>();
  readonly #origins = new Set<string>();

  /** Trusts the directory of `url` and, if the page itself chose `url`, assets on its origin. */
  trustUrl(url: string, isChosenByPage: boolean): void {
    if (isOpaqueUrl(url)) return;
    this.#directories.add(new URL('.', url).href);
    if (isChosenByPage) this.#origins.add(new URL('/', url).href);
  }

  /** Returns how to treat redirects from `url`, which has no query. Undefined forbids the request. */
  getRedirectMode({ href, pathname }: URL): RequestRedirect | undefined {
    const hasPrefix = (prefixes: Set<string>): boolean =>
      [...prefixes].some(
        (prefix) => href.startsWith(prefix) && !AMBIGUOUS_PATH.test(href.slice(prefix.length)),
      );
    if (hasPrefix(this.#directories)) return 'follow';
    return hasPrefix(this.#origins) && ASSET_EXTENSION.test(pathname) ? 'manual' : undefined;
  }
}
