// Assembles the files of a published site.
import { encodePath, getBaseName } from '../../../src/io/paths.ts';
import { downloadFile } from '../files/model-files.js';
import { createSnippet, escapeHtml } from '../markup/snippet.js';
import { setAttributes } from '../state/state.js';
import { listModelDecoders } from './decoders.js';

const POSTER_OPTIONS = { type: 'image/webp', width: 960, height: 720 };

const createPage = (state) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(state.attributes.alt ?? '3D model')}</title>
<link rel="icon" href="data:,">
<style>
  :root { color-scheme: light dark; }
  body { margin: 0; }
  lit-model {
    display: block;
    height: 100svh;
    background: radial-gradient(light-dark(#fff, #41454e), light-dark(#eceef2, #202227));
  }
</style>
<main>
${createSnippet(state)}
</main>
</html>
`;

/** Resolves to the `[path, blob]` of the poster and of the panorama, which all variants share. */
export async function createSharedAssets(state, viewer) {
  const { localPanorama, attributes } = state;
  const panoramaUrl = attributes['environment-image'];
  const panorama = localPanorama
    ? { name: localPanorama.path, blob: localPanorama.files[0] }
    : panoramaUrl && (await downloadFile(panoramaUrl, attributes.crossorigin));
  const poster = await viewer.toBlob(POSTER_OPTIONS);
  return {
    // Safari encodes PNG in place of WebP.
    poster: [`poster.${getBaseName(poster.type)}`, poster],
    panorama: panorama && [`environment/${getBaseName(panorama.name)}`, panorama.blob],
  };
}

async function downloadScript(name) {
  return [name, (await downloadFile(name)).blob];
}

/** Resolves to a map from path to blob. */
export async function createSiteFiles({ files, state, model }, { poster, panorama }) {
  const decoders = [...(await listModelDecoders(files, model)), ...(panorama ? ['panorama'] : [])];
  const scriptNames = ['lit-model.js', ...decoders.map((name) => `lit-model-${name}.js`)];
  const page = createPage(
    setAttributes(state, {
      poster: poster[0],
      'environment-image': panorama ? encodePath(panorama[0]) : null,
      crossorigin: null,
    }),
  );
  return new Map([
    ['index.html', new Blob([page])],
    ...(await Promise.all(scriptNames.map(downloadScript))),
    poster,
    ...(panorama ? [panorama] : []),
    ...files,
  ]);
}
