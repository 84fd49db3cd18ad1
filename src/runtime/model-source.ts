import { getFileName } from '../io/paths.ts';
import type { ResolveUrl } from '../io/url-resolver.ts';

/** Everything that determines which model is loaded. */
export interface ModelSource {
  /** An absolute URL, or the argument of `load(files)`. */
  input: string | readonly Blob[];
  /** The absolute URL of a material library that overrides the model's own, or ''. */
  libraryUrl: string;
  credentials: RequestCredentials;
  resolveUrl?: ResolveUrl;
}

/** Does not compare `resolveUrl`. */
export const hasSameGeometry = (a: ModelSource, b: ModelSource): boolean =>
  a.input === b.input && a.credentials === b.credentials;

/** Returns the subject of error messages about `source`. */
export const getSourceName = ({ input }: ModelSource): string =>
  typeof input === 'string' ? getFileName(input) : 'The model';
