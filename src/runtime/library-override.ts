import type { MaterialInput } from '../formats/format.ts';
import { isFailure, type ResolveFile } from '../io/file-source.ts';
import type { HttpClient } from '../io/http-client.ts';
import { getFileName } from '../io/paths.ts';
import { UrlResolver, type ResolveUrl } from '../io/url-resolver.ts';

/** The material library that the `mtl` attribute names. Its download starts on construction. */
export class LibraryOverride {
  readonly input: Promise<NonNullable<MaterialInput['libraryOverride']>>;
  /** Resolves the model's own references to this library, and the library's beside it. */
  readonly resolveFile: ResolveFile;

  constructor(client: HttpClient, url: string, resolveUrl?: ResolveUrl) {
    const pendingFile = client.fetchFile(url);
    const resolver = pendingFile.then(
      (file) => new UrlResolver(client, url, isFailure(file) ? url : file.finalUrl, resolveUrl),
    );
    this.input = pendingFile.then((file) => ({ name: getFileName(url), file }));
    this.resolveFile = async (reference, base) =>
      base ? (await resolver).resolveFile(reference, base) : pendingFile;
  }
}
