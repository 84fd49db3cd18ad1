// Compares lit-model with model-viewer on OBJ files, which three.js converts to GLB for the latter.
// It measures a cold start at 50 Mbit/s, or with --sheet writes their images side by side.
import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import { createPageHandler, startServer } from '../../demo/serve.js';
import { computeMedian, measureColdStart, runInNewBrowser } from './measure.js';
import { COMPETITOR_DIRECTORY, installCompetitors } from './viewer-scripts.js';

const { positionals, values: options } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string', default: '3' },
    sheet: { type: 'string' },
    size: { type: 'string', default: '200' },
    dark: { type: 'boolean' },
  },
});
const paths = positionals.length ? positionals : ['demo/models/vessel.obj'];
installCompetitors('@google/model-viewer');
const SCRIPT_PATHS = {
  'lit-model': 'dist/lit-model.js',
  'model-viewer': `${COMPETITOR_DIRECTORY}/node_modules/@google/model-viewer/dist/model-viewer.min.js`,
};

/** Evaluated in the browser. Returns the GLB in base64, with the roughness that `Ns` implies. */
async function convertToGlb(url) {
  const { DefaultLoadingManager, DoubleSide, MeshStandardMaterial } = await import('three');
  const [{ OBJLoader }, { MTLLoader }, { GLTFExporter }] = await Promise.all(
    ['loaders/OBJLoader', 'loaders/MTLLoader', 'exporters/GLTFExporter'].map(
      (name) => import(`/three/examples/jsm/${name}.js`),
    ),
  );
  const text = await (await fetch(url)).text();
  const libraryUrl = new URL(/^mtllib (.+?)\s*$/m.exec(text)?.[1], new URL(url, location)).href;
  const library = await new MTLLoader().loadAsync(libraryUrl).catch(() => null);
  // The extra item keeps the manager from finishing before the textures are requested.
  const texturesLoaded = new Promise((resolve) => (DefaultLoadingManager.onLoad = resolve));
  DefaultLoadingManager.itemStart('model');
  const object = new OBJLoader().setMaterials(library).parse(text);
  DefaultLoadingManager.itemEnd('model');
  await texturesLoaded;
  const convertMaterial = ({ name, color, map, opacity, transparent, shininess, vertexColors }) =>
    new MeshStandardMaterial({
      ...(map?.image
        ? { map }
        : { color: library?.materialsInfo[name] || vertexColors ? color : 0xcccccc }),
      opacity,
      transparent,
      vertexColors,
      roughness: (2 / (shininess + 2)) ** 0.25,
      side: DoubleSide,
    });
  for (const child of object.children.filter(({ isMesh }) => isMesh))
    child.material = Array.isArray(child.material)
      ? child.material.map(convertMaterial)
      : convertMaterial(child.material);
  return new Uint8Array(await new GLTFExporter().parseAsync(object, { binary: true })).toBase64();
}

/** Evaluated in the browser. Appends one image from each viewer, from the same direction. */
async function appendImages(objUrl, glbUrl, size) {
  await Promise.all([import('/dist/lit-model.js'), import('/viewers/model-viewer')]);
  customElements.get('model-viewer').minimumRenderScale = 1;
  let up;
  for (const [name, src] of Object.entries({ 'lit-model': objUrl, 'model-viewer': glbUrl })) {
    const element = document.createElement(name);
    element.style.cssText = `position: fixed; top: 0; width: ${size}px; height: ${size * 0.75}px`;
    element.setAttribute('camera-orbit', '35.5deg 72deg auto');
    if (up === 'z') element.setAttribute('orientation', '0 -90deg 0');
    element.src = src;
    await new Promise((resolve) =>
      document.body.appendChild(element).addEventListener('load', resolve),
    );
    up = element.model.up;
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const image = Object.assign(new Image(size), {
      src: URL.createObjectURL(await element.toBlob()),
    });
    await image.decode();
    element.replaceWith(image);
  }
}

/** model-viewer's `load` precedes its first frame, so both pages wait for one. */
function serveColdStartPage(request, response) {
  const { viewer, url } = Object.fromEntries(new URLSearchParams(request.url.slice(2)));
  createPageHandler(`<script type="module" src="/viewers/${viewer}"></script>
    <${viewer} src="${url}" style="width: 800px; height: 600px"></${viewer}>
    <script>
      globalThis.firstFrameTime = new Promise((resolve) =>
        document.querySelector('${viewer}').addEventListener('load', () =>
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now())))));
    </script>`)(request, response);
}

const getUrls = (index) => ({
  'lit-model': `/obj/${index}/${basename(dirname(paths[index]))}/${basename(paths[index])}`,
  'model-viewer': `/glb/${index}.glb`,
});
const glbs = [];
const scripts = new Map(
  Object.entries(SCRIPT_PATHS).map(([name, path]) => [
    `/${name}`,
    gzipSync(readFileSync(path), { level: 9 }),
  ]),
);
const server = await startServer({
  ...Object.fromEntries(paths.map((path, index) => [`/obj/${index}/`, dirname(dirname(path))])),
  '/glb/': (request, response) => response.end(glbs[parseInt(request.url.slice(1))]),
  '/viewers/': (request, response) =>
    response
      .writeHead(200, { 'content-type': 'text/javascript', 'content-encoding': 'gzip' })
      .end(scripts.get(request.url)),
  '/dist/': 'dist',
  '/three/': 'node_modules/three',
  '/cold/': serveColdStartPage,
  '/empty':
    createPageHandler(`<script type="importmap">{ "imports": { "three": "/three/build/three.module.js" } }</script>
    <body style="margin: 0; background: ${options.dark ? '#16181c' : '#fff'}">`),
});

await runInNewBrowser(async (page) => {
  await page.setViewport({ width: 1600, height: 600 });
  await page.goto(`${server.url}/empty`);
  for (const index of paths.keys()) {
    const urls = getUrls(index);
    glbs[index] = Buffer.from(await page.evaluate(convertToGlb, urls['lit-model']), 'base64');
    if (options.sheet)
      await page.evaluate(appendImages, ...Object.values(urls), Number(options.size));
  }
  if (options.sheet) await page.screenshot({ path: options.sheet, fullPage: true });
});

for (const [index, path] of options.sheet ? [] : paths.entries()) {
  const times = { 'lit-model': [], 'model-viewer': [] };
  for (let run = 0; run < Number(options.runs); run++) {
    for (const [viewer, url] of Object.entries(getUrls(index)))
      times[viewer].push((await measureColdStart(server.url, viewer, { url }, 50e6)).coldStart);
  }
  const [own, other] = Object.values(times).map(computeMedian);
  console.log(
    `${path}: lit-model ${own.toFixed(0)} ms, model-viewer ${other.toFixed(0)} ms (${(other / own).toFixed(1)}x)`,
  );
}
for (const [name, script] of scripts)
  console.log(`${name.slice(1)}: ${script.length} bytes gzipped`);
server.close();
