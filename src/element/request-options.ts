import type { ModelAttributes } from './model-attributes.ts';

/** An empty or invalid `url` is returned unchanged. */
export const toAbsoluteUrl = ({ baseURI }: Node, url: string): string =>
  url && (URL.parse(url, baseURI)?.href ?? url);

export const getCredentials = ({ crossOrigin }: ModelAttributes): RequestCredentials =>
  crossOrigin === 'use-credentials' ? 'include' : 'same-origin';
