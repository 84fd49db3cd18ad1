// Classifies the user's files, and creates the `FileSet` of a model or a panorama.
import { selectModelFile, selectModelPaths } from '../../../src/formats/model-selection.ts';
import { indexFilesByPath } from '../../../src/io/local-files.ts';
import { IMAGE_PATH } from '../../../src/io/paths.ts';
import { collectLocalFiles } from './model-files.js';
import { findRemappedUrls } from './served-paths.js';
import { LIBRARY_PATH } from './trace-references.js';

/** `crypto.randomUUID` needs a secure context. */
const createId = () => crypto.getRandomValues(new Uint32Array(2)).join('-');

const isModelPath = (path) => selectModelPaths([path]).length > 0;

const isAsset = ({ name }) => IMAGE_PATH.test(name) || LIBRARY_PATH.test(name);

/** Whether `files` is one panorama, and not a texture that `warnings` reports missing. */
export async function isPanorama([file, ...otherFiles], warnings) {
  if (otherFiles.length || warnings.some(({ message }) => message.includes(file.name)))
    return false;
  if (/\.(hdr|exr)$/i.test(file.name)) return true;
  const bitmap = await createImageBitmap(file).catch(() => {});
  const isEquirectangular = !!bitmap && bitmap.width === 2 * bitmap.height;
  bitmap?.close();
  return isEquirectangular;
}

/** Whether `files` belongs with `localModel`, which lacks a library or a texture. */
export const isSupplement = (files, localModel, warnings) =>
  isModelPath(localModel?.path ?? '') &&
  warnings.some(({ code }) => /^missing-(library|texture)$/.test(code)) &&
  files.some(isAsset) &&
  !files.some(({ name }) => isModelPath(name));

export const createPanoramaFileSet = (file) => ({ id: createId(), files: [file], path: file.name });

/** Throws if no file can be a model. */
export function createModelFileSet(selection) {
  const files = [...indexFilesByPath(selection).values()];
  const { path } = selectModelFile(new Map(files.map(({ name, size }) => [name, size])));
  return { id: createId(), files, path };
}

/** Adds the fields that say how to serve the files, once the element has read them as `format`. */
export async function analyzeFileSet(fileSet, format) {
  const paths = fileSet.files.map(({ name }) => name);
  const modelFiles = await collectLocalFiles(fileSet);
  // Only local files and zips use a lone image as the texture of an OBJ without a library.
  const needsArchive =
    format === 'obj' &&
    isModelPath(fileSet.path) &&
    !modelFiles.dependencies.length &&
    paths.filter((path) => IMAGE_PATH.test(path)).length === 1;
  return { ...fileSet, needsArchive, remappedUrls: await findRemappedUrls(modelFiles, paths) };
}
