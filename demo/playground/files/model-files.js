// Each function resolves to a model's main `SourceFile` as `model`, and its `dependencies`.
import { DownloadMonitor } from '../../../src/io/download-monitor.ts';
import { collectStream } from '../../../src/io/file-stream.ts';
import { HttpClient } from '../../../src/io/http-client.ts';
import { indexFilesByPath, openLocalFile } from '../../../src/io/local-files.ts';
import { getBaseName } from '../../../src/io/paths.ts';
import { UrlResolver } from '../../../src/io/url-resolver.ts';
import { traceReferences } from './trace-references.js';

export async function collectLocalFiles({ files, path }) {
  const filesByPath = indexFilesByPath(files);
  const model = { location: path, name: getBaseName(path), blob: filesByPath.get(path) };
  const { resolveFile } = openLocalFile(filesByPath, path);
  return { model, dependencies: files.length > 1 ? await traceReferences(model, resolveFile) : [] };
}

/** Downloads a `SourceFile`. Its `resolveFile` applies the element's policy on references. */
export async function downloadFile(url, crossOrigin) {
  const credentials = crossOrigin === 'use-credentials' ? 'include' : 'same-origin';
  const client = new HttpClient(new DownloadMonitor(), credentials, new AbortController().signal);
  const location = new URL(url, document.baseURI).href;
  const { stream, finalUrl } = await client.openStream(location);
  const { resolveFile } = new UrlResolver(client, location, finalUrl);
  return { location, name: stream.name, blob: await collectStream(stream), resolveFile };
}

export async function collectRemoteFiles({ src, mtl, crossorigin }) {
  const model = await downloadFile(src, crossorigin);
  const library = mtl ? await downloadFile(mtl, crossorigin) : undefined;
  const dependencies = await traceReferences(model, (library ?? model).resolveFile, library);
  return { model, dependencies };
}
