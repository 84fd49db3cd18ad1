import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { createPageHandler } from '../../demo/serve.js';

export const COMPETITOR_DIRECTORY = '.cache/competitors';

/** Installs other viewers outside the project's dependencies. */
export function installCompetitors(...names) {
  if (names.every((name) => existsSync(`${COMPETITOR_DIRECTORY}/node_modules/${name}`))) return;
  const args = ['install', '--prefix', COMPETITOR_DIRECTORY, '--ignore-scripts', ...names];
  execFileSync('npm', args, { stdio: ['ignore', 2, 2] });
}

/** Returns the gzipped script of a module in viewers/, which defines the global `loadModel`. */
export function buildViewerScript(viewer) {
  const isOurs = viewer === 'lit-model';
  const { text } = buildSync({
    entryPoints: [`test/bench/viewers/${viewer}.js`],
    bundle: true,
    minify: true,
    format: isOurs ? 'iife' : 'esm',
    write: false,
    nodePaths: [`${COMPETITOR_DIRECTORY}/node_modules`],
  }).outputFiles[0];
  return gzipSync(isOurs ? `${readFileSync('dist/lit-model.js', 'utf8')}{${text}}` : text, {
    level: 9,
  });
}

/** Serves `scripts`, a map from path to gzipped script, and the files of dist/ beside them. */
export const createScriptHandler = (scripts) => (request, response) => {
  if (!scripts.has(request.url))
    scripts.set(request.url, gzipSync(readFileSync(`dist${request.url}`)));
  const headers = { 'content-type': 'text/javascript', 'content-encoding': 'gzip' };
  response.writeHead(200, headers).end(scripts.get(request.url));
};

export function serveColdStartPage(request, response) {
  const { viewer, url, library } = Object.fromEntries(new URLSearchParams(request.url.slice(2)));
  const script = `import '/viewers/${viewer}.js'; globalThis.firstFrameTime = loadModel('${url}', '${library}').then(() => performance.now());`;
  createPageHandler(`<body><script type="module">${script}</script>`)(request, response);
}
