import { getBaseName, IMAGE_PATH } from '../io/paths.ts';
import { ModelError } from '../model/errors.ts';
import type { ModelWarning } from '../model/warnings.ts';
import type { ModelFormat } from './format.ts';
import { FORMATS } from './registry.ts';

const isAuxiliaryPath = (path: string): boolean =>
  IMAGE_PATH.test(path) || /\.(mtl|bin|txt)$/i.test(path);

export const matchesPath = ({ pathPattern }: ModelFormat, path: string): boolean =>
  pathPattern.test(path.replace(/\.gz$/i, ''));

/** Returns the paths of the first format that has any. Downloads often hold one model in several. */
export const selectModelPaths = (paths: readonly string[]): string[] =>
  FORMATS.map((format) => paths.filter((path) => matchesPath(format, path))).find(
    ({ length }) => length,
  ) ?? [];

/**
 * Selects the largest model among local files. If no path has a model's extension and the files
 * are not from a zip, any file can be the model, a zip included.
 */
export function selectModelFile(
  sizesByPath: ReadonlyMap<string, number>,
  zipName?: string,
): { path: string; warnings: ModelWarning[] } {
  const paths = [...sizesByPath.keys()];
  let candidates = selectModelPaths(paths);
  if (!candidates.length && !zipName) candidates = paths.filter((path) => !isAuxiliaryPath(path));
  const [path] = candidates.toSorted((a, b) => sizesByPath.get(b)! - sizesByPath.get(a)!);
  if (!path) {
    const container = zipName ? `The zip ${zipName}` : 'The selection';
    const contents = paths.slice(0, 3).map(getBaseName).join(', ') || 'no files';
    throw new ModelError(
      'not-obj',
      `${container} has no model (found: ${contents}). Include it as OBJ, glTF, PLY or STL.`,
    );
  }
  const message = `${getBaseName(path)} is shown as the largest of ${candidates.length} models. Open another by itself to see it.`;
  return { path, warnings: candidates.length > 1 ? [{ code: 'several-models', message }] : [] };
}
