import { getErrorMessage } from '../model/errors.ts';
import { getOrCreate } from '../util/cache.ts';
import { isFailure, NOT_FOUND, type FileFailure, type FileResult } from './file-source.ts';
import type { HttpClient } from './http-client.ts';
import { encodePath, getBaseName, isOpaqueUrl } from './paths.ts';
import { ReferencePolicy } from './reference-policy.ts';

type UrlChoice = URL | string | null | undefined;

/**
 * Chooses the URL of a library or texture. `reference` is the path as the model gives it, and
 * `url` is the candidate that would be fetched. Return `null` to skip that candidate, or undefined
 * for the default rules.
 */
export type ResolveUrl = (reference: string, url: URL) => UrlChoice | Promise<UrlChoice>;

const FORBIDDEN: FileFailure = {
  problem:
    'was not found. A model may not request another origin, or a non-asset outside its directory, unless resolveUrl allows it.',
  type: 'missing',
};

/** Resolves the references of a file that the page named, and of the files that it refers to. */
export class UrlResolver {
  readonly #client: HttpClient;
  readonly #rootUrl: string;
  readonly #resolveUrl?: ResolveUrl;
  readonly #policy = new ReferencePolicy();
  /** The URL after redirects, by the URL that was requested. */
  readonly #finalUrls = new Map<string, string>();
  /** `resolveUrl` may return a different URL on each call, such as one with a timestamp. */
  readonly #results = new Map<string, Promise<FileResult>>();

  constructor(client: HttpClient, url: string, finalUrl: string, resolveUrl?: ResolveUrl) {
    this.#client = client;
    this.#rootUrl = url;
    this.#resolveUrl = resolveUrl;
    this.#finalUrls.set(url, finalUrl);
    this.#policy.trustUrl(url, true);
    this.#policy.trustUrl(finalUrl, false);
  }

  readonly resolveFile = (reference: string, base = this.#rootUrl): Promise<FileResult> =>
    getOrCreate(this.#results, `${base}\n${reference}`, () =>
      this.#findFile(reference, base).catch((error: unknown) => ({
        problem: `could not be resolved: ${getErrorMessage(error)}`,
        type: 'unavailable',
      })),
    );

  /** Tries each candidate beside the final URL of `base`, and then beside the requested one. */
  async #findFile(reference: string, base: string): Promise<FileResult> {
    const baseUrls = [this.#finalUrls.get(base) ?? base, base];
    const triedUrls = new Set<string>();
    let notFound = NOT_FOUND;
    for (const candidate of listCandidates(reference)) {
      let failure: FileFailure | undefined;
      for (const baseUrl of baseUrls) {
        const url = URL.parse(candidate, isOpaqueUrl(baseUrl) ? document.baseURI : baseUrl);
        if (!url || triedUrls.has(url.href)) continue;
        triedUrls.add(url.href);
        const result = await this.#fetchCandidate(reference, url, !isOpaqueUrl(baseUrl));
        if (!isFailure(result)) return result;
        if (result === FORBIDDEN) notFound = result;
        // A signed redirect target denies every other path, whether or not it exists.
        const isSignedTarget = baseUrl !== base && baseUrl.includes('?');
        if (result.type !== 'missing' && !isSignedTarget) failure = result;
      }
      if (failure) return failure;
    }
    return notFound;
  }

  /** @param hasBase False for a `blob:` or `data:` base, whose references need `resolveUrl`. */
  async #fetchCandidate(reference: string, url: URL, hasBase: boolean): Promise<FileResult> {
    const choice = await this.#resolveUrl?.(reference.toWellFormed(), new URL(url));
    let redirect: RequestRedirect | undefined = 'follow';
    if (choice) {
      url = new URL(choice, document.baseURI);
      this.#policy.trustUrl(url.href, false);
    } else if (choice === undefined && hasBase) {
      url.search = url.hash = '';
      redirect = this.#policy.getRedirectMode(url);
    } else {
      return NOT_FOUND;
    }
    if (!redirect) return FORBIDDEN;
    const result = await this.#client.fetchFile(url.href, redirect);
    if (!isFailure(result)) this.#finalUrls.set(result.location, result.finalUrl);
    return result;
  }
}

/** Returns the URLs to try for `reference`, in order. */
function listCandidates(reference: string): Set<string> {
  const isUrl = /^https?:\/\//i.test(reference);
  const isAbsolute = /^([a-z][\w+.-]*:|[\\/])/i.test(reference);
  const name = encodePath(getBaseName(isUrl ? reference.replace(/\?.*/s, '') : reference));
  const asWritten = isUrl ? reference : isAbsolute ? name : encodePath(reference);
  // Windows ignores case, so a file is often renamed from "a.PNG" without its references.
  const lowerCaseExtension = (url: string): string =>
    url.replace(/\.\w+$/, (extension) => extension.toLowerCase());
  return new Set(
    [asWritten, name, `textures/${name}`].flatMap((url) => [url, lowerCaseExtension(url)]),
  );
}
