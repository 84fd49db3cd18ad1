import { isFailure } from '../../../src/io/file-source.ts';
import { getFileName, IMAGE_PATH } from '../../../src/io/paths.ts';

/**
 * @typedef {{ location: string, name: string, blob: Blob }} SourceFile
 * @typedef {{ reference: string, base: string, file: SourceFile }} Dependency `base` is the
 *   location of the file that contains `reference`.
 */

export const LIBRARY_PATH = /\.mtl$/i;

/**
 * Loads a model to find the files that it refers to, so that the element's own readers decide.
 *
 * @param {SourceFile} model
 * @param resolveFile Takes a reference and its base, and resolves to a `SourceFile` or a failure.
 * @param {SourceFile} [library] The file of the `mtl` attribute.
 * @returns {Promise<Dependency[]>} Each library precedes its textures.
 */
export async function traceReferences(model, resolveFile, library) {
  const references = new Set();
  const objectUrls = [];
  const createUrl = ({ blob }) => objectUrls[objectUrls.push(URL.createObjectURL(blob)) - 1];
  const src = createUrl(model);
  // The default library is named after the model, whose name a blob URL does not have.
  const unnamedLibrary = `${getFileName(src)}.mtl`;
  const resolveUrl = async (path) => {
    const reference =
      path === unnamedLibrary ? model.name.replace(/(\.obj)?(\.gz)?$/i, '.mtl') : path;
    references.add(reference);
    // An image refers to no further file.
    if (IMAGE_PATH.test(reference)) return null;
    const file = await resolveFile(reference, model.location);
    return isFailure(file) ? null : createUrl(file);
  };
  const viewer = document.createElement('lit-model');
  Object.assign(viewer, { hidden: true, resolveUrl, src, mtl: library && createUrl(library) });
  await document.body.appendChild(viewer).ready.finally(() => {
    viewer.remove();
    for (const url of objectUrls) URL.revokeObjectURL(url);
  });

  const resolveReferences = async (paths, base) => {
    const files = await Promise.all(paths.map((path) => resolveFile(path, base)));
    return paths
      .map((reference, index) => ({ reference, base, file: files[index] }))
      .filter(({ file }) => !isFailure(file));
  };
  const { libraryPaths = [], otherPaths = [] } = Object.groupBy(references, (path) =>
    LIBRARY_PATH.test(path) ? 'libraryPaths' : 'otherPaths',
  );
  const libraries = library
    ? [{ reference: library.name, base: model.location, file: library }]
    : await resolveReferences(libraryPaths, model.location);
  const bases = libraries.length ? libraries.map(({ file }) => file.location) : [model.location];
  const others = await Promise.all(bases.map((base) => resolveReferences(otherPaths, base)));
  return [...libraries, ...others.flat()];
}
