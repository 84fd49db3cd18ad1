import type { ImportDecoder } from '../../formats/format.ts';
import { ModelError } from '../../model/errors.ts';

/** The URLs of the files that are fetched on demand, by name. */
export type DecoderUrls = Record<string, string>;

/** Resolves to the default export of a separately built module, which may be a promise. */
export async function importDecoder<Decoder>(url: string): Promise<Decoder> {
  try {
    return ((await import(url)) as { default: Decoder }).default;
  } catch {
    throw new ModelError(
      'network',
      `The decoder ${url} could not be loaded. Copy it beside lit-model.js, or set LitModel.decoderBaseUrl.`,
    );
  }
}

export const createDecoderImporter =
  (urls: DecoderUrls): ImportDecoder =>
  (name) =>
    importDecoder(urls[name]);
