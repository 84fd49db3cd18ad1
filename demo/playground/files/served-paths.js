// Local files match a reference in any directory and letter case, and served ones do not. This
// runs the element's resolver against a simulated server, to find what would break.
import { NOT_FOUND } from '../../../src/io/file-source.ts';
import { encodePath } from '../../../src/io/paths.ts';
import { UrlResolver } from '../../../src/io/url-resolver.ts';

/** Never requested. Its depth leaves room for references that start with "../". */
const ROOT_URL = `https://site.invalid/${'files/'.repeat(8)}`;

const createFileUrl = (path) => new URL(encodePath(path), ROOT_URL).href;
const splitUrlPath = (url) => new URL(url).pathname.split('/').slice(1).map(decodeURIComponent);

/** Returns the first URL that the element requests for `reference` and that `hasFile` accepts. */
async function findServedUrl(modelUrl, baseUrl, reference, hasFile) {
  const fetchFile = async (url) => (hasFile(url) ? { location: url, finalUrl: url } : NOT_FOUND);
  const resolver = new UrlResolver({ fetchFile }, modelUrl, modelUrl);
  return (await resolver.resolveFile(reference, baseUrl)).location;
}

/** Returns the number of leading directories that all `segmentLists` share. */
const countSharedDirectories = (segmentLists) =>
  segmentLists[0].findIndex((segment, index) =>
    segmentLists.some((other) => other[index] !== segment || index === other.length - 1),
  );

function createRelativeUrl(fromPath, toPath) {
  const [from, to] = [fromPath, toPath].map((path) => path.split('/'));
  const sharedCount = countSharedDirectories([from, to]);
  return '../'.repeat(from.length - 1 - sharedCount) + encodePath(to.slice(sharedCount).join('/'));
}

/** Returns the `remappedUrls` of a `FileSet` that is served with its directories as they are. */
export async function findRemappedUrls({ model, dependencies }, paths) {
  const urls = new Set(paths.map(createFileUrl));
  const remappedUrls = new Map();
  for (const { reference, base, file } of dependencies) {
    const servedUrl = await findServedUrl(
      createFileUrl(model.location),
      createFileUrl(base),
      reference,
      (url) => urls.has(url),
    );
    if (servedUrl !== createFileUrl(file.location))
      remappedUrls.set(reference, createRelativeUrl(model.location, file.location));
  }
  return [...remappedUrls];
}

/**
 * Assigns each file the first path that the element requests for it.
 *
 * @param modelPath Its directories name those that "../" leaves.
 * @returns A map from path to blob, with the model first. Undefined if two files need one path.
 */
export async function layOutFiles({ model, dependencies }, modelPath) {
  const modelUrl = createFileUrl(modelPath);
  const filesByUrl = new Map([[modelUrl, model]]);
  const urlsByLocation = new Map([[model.location, modelUrl]]);
  for (const { reference, base, file } of dependencies) {
    const url = await findServedUrl(modelUrl, urlsByLocation.get(base), reference, () => true);
    if (!url || (filesByUrl.get(url) ?? file).location !== file.location) return undefined;
    filesByUrl.set(url, file);
    urlsByLocation.set(file.location, url);
  }
  const segmentLists = [...filesByUrl.keys()].map(splitUrlPath);
  // A decoded slash would let a zip entry leave its directory.
  if (segmentLists.flat().some((segment) => /[\\/]/.test(segment))) return undefined;
  const sharedCount = countSharedDirectories(segmentLists);
  return new Map(
    [...filesByUrl.values()].map(({ blob }, index) => [
      segmentLists[index].slice(sharedCount).join('/'),
      blob,
    ]),
  );
}
