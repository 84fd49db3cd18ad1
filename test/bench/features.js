// Benchmarks each feature through the element's API, at each of TRIANGLE_COUNTS.
import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { encodePng } from '../../demo/generate/files.js';
import { createPageHandler, startServer } from '../../demo/serve.js';
import { openIdlePage, skipDrawCalls, runInNewBrowser } from './measure.js';
import { writeCachedFile, MODEL_DIRECTORY, generateModel } from './models.js';

const { values: options } = parseArgs({
  options: { seed: { type: 'string', default: '1' }, only: { type: 'string', default: '' } },
});
const TRIANGLE_COUNTS = [100_000, 1_000_000];
const STRICT_CSP_HEADERS = {
  'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'",
};

function generateInputs(triangleCount) {
  const name = generateModel('scan', triangleCount, Number(options.seed));
  const text = readFileSync(`${MODEL_DIRECTORY}/${name}`);
  writeFileSync(`${MODEL_DIRECTORY}/${name}.gz`, gzipSync(text));
  writeFileSync(`${MODEL_DIRECTORY}/${name}.zip`, zipSync({ [name]: text }));
  // Scale the texel count with the triangle count (about 10x).
  const textureSize = triangleCount === TRIANGLE_COUNTS[0] ? 2560 : 8192;
  writeFileSync(
    `${MODEL_DIRECTORY}/${textureSize}.png`,
    encodePng(textureSize, textureSize, (x, y) => [x >> 5, y >> 5, (x ^ y) >> 3]),
  );
  writeFileSync(`${MODEL_DIRECTORY}/${textureSize}.mtl`, `newmtl m1\nmap_Kd ${textureSize}.png`);
  const boxes = writeCachedFile(
    `boxes-${triangleCount}.obj`,
    (function* () {
      for (let i = 0; i < triangleCount / 12; i++) {
        for (let corner = 0; corner < 8; corner++)
          yield `v ${(i % 300) * 2 + (corner & 1)} ${(corner >> 1) & 1} ${Math.floor(i / 300) * 2 + (corner >> 2)}\n`;
        yield 'f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n';
      }
    })(),
  );
  return {
    src: `/models/${name}`,
    boxes: `/models/${boxes}`,
    grouped: `/models/${generateModel('cad', triangleCount, Number(options.seed))}`,
    tile: `/models/${generateModel('blender', 100, 1)}`,
    mtl: `/models/${textureSize}.mtl`,
  };
}

/** Evaluated in the browser. Defines the `loadModel` and `waitForNextDraw` globals. */
function defineHelpers() {
  globalThis.loadModel = async (properties, width = 800) => {
    const element = Object.assign(document.createElement('lit-model'), properties);
    element.style.width = `${width}px`;
    await document.body.appendChild(element).ready;
    return element;
  };
  globalThis.waitForNextDraw = () =>
    new Promise((resolve) => {
      const { drawImage } = CanvasRenderingContext2D.prototype;
      CanvasRenderingContext2D.prototype.drawImage = function (...args) {
        CanvasRenderingContext2D.prototype.drawImage = drawImage;
        resolve(drawImage.apply(this, args));
      };
    });
}

// Each `measureFeature` is evaluated in the browser. Draw calls are stubbed unless
// `includesDrawCalls` is set, because software rasterization would dominate the timing.
const defineFrameBenchmark = (properties) => ({
  includesDrawCalls: true,
  properties,
  async measureFeature({ src }, elementProperties) {
    const element = await loadModel({ src, ...elementProperties });
    // Wait for LOD simplification, which would compete for the CPU.
    for (let i = 0; i < 3; i++) await element.toBlob({ width: 8 });
    element.lightIntensity = 0.9;
    return measureTask(waitForNextDraw);
  },
});
const defineSwitchBenchmark = (properties) => ({
  properties,
  async measureFeature({ src }, elementProperties) {
    Object.assign(await loadModel({ src }), elementProperties);
    return measureTask(waitForNextDraw);
  },
});
/** Times the analysis and the first frames. `toBlob` waits for the analysis. */
const defineInspectionBenchmark = (model, properties) => ({
  properties: { model, properties },
  async measureFeature(input, setup) {
    const element = await loadModel({ src: input[setup.model] });
    await element.toBlob({ width: 8 });
    return measureTask(async () => {
      Object.assign(element, setup.properties);
      await waitForNextDraw();
      await element.toBlob({ width: 8 });
    });
  },
});
/** Compares the median frame while `name` changes with that of an orbit without it. */
const defineAdjustmentBenchmark = (model, name, includesDrawCalls) => ({
  includesDrawCalls,
  properties: { model, name },
  async measureFeature(input, setup) {
    const element = await loadModel({ src: input[setup.model] });
    const getValues = {
      cameraOrbit: (step) => `${step * 3}deg 70deg`,
      section: (step) => `x ${30 + (step % 40)}%`,
      explode: (step) => 0.2 + (step % 40) / 100,
    };
    let step = 0;
    const measureFrames = async (property) => {
      const durations = [];
      const { maxStall } = await measureTask(async () => {
        while (durations.length < 11) {
          const startTime = performance.now();
          element[property] = getValues[property](step++);
          await waitForNextDraw();
          durations.push(performance.now() - startTime);
        }
      });
      return { ms: durations.toSorted((a, b) => a - b)[5], maxStall };
    };
    // The first frames start the LOD simplification and the analysis, and `toBlob` waits for them.
    await measureFrames('cameraOrbit');
    await element.toBlob({ width: 8 });
    const orbit = await measureFrames('cameraOrbit');
    element[setup.name] = getValues[setup.name](step++);
    await element.toBlob({ width: 8 });
    const result = await measureFrames(setup.name);
    return { ...result, orbitFrameCount: result.ms / orbit.ms };
  },
});
const FEATURES = {
  'Load by URL': {
    measureFeature: ({ src }) => measureTask(() => loadModel({ src }).then(() => {})),
  },
  'Load under a strict policy': {
    path: '/strict',
    measureFeature: ({ src }) => measureTask(() => loadModel({ src }).then(() => {})),
  },
  'Load gzip': {
    measureFeature: ({ src }) => measureTask(() => loadModel({ src: `${src}.gz` }).then(() => {})),
  },
  'Load zip': {
    measureFeature: ({ src }) => measureTask(() => loadModel({ src: `${src}.zip` }).then(() => {})),
  },
  'load(files)': {
    async measureFeature({ src }) {
      const blob = await (await fetch(src)).blob();
      return measureTask(() =>
        document.body
          .appendChild(document.createElement('lit-model'))
          .load(blob)
          .then(() => {}),
      );
    },
  },
  'Load, with a crease at every vertex': {
    measureFeature: ({ boxes }) => measureTask(() => loadModel({ src: boxes }).then(() => {})),
  },
  'Load a 2.5k or 8k texture': {
    measureFeature: ({ tile, mtl }) =>
      measureTask(() => loadModel({ src: tile, mtl }).then(() => {})),
  },
  'Load in 100 elements': {
    measureFeature: ({ src }) =>
      measureTask(() =>
        Promise.all(Array.from({ length: 100 }, () => loadModel({ src }, 8))).then(() => {}),
      ),
  },
  'Switch to smooth normals': defineSwitchBenchmark({ normals: 'smooth' }),
  'Switch to flat normals': defineSwitchBenchmark({ normals: 'flat' }),
  'Switch to wireframe': defineSwitchBenchmark({ wireframe: true }),
  'Restyle a part': {
    async measureFeature({ grouped }) {
      (await loadModel({ src: grouped })).model.groups[7].style.cssText =
        'color: red; translate: 9px';
      return measureTask(waitForNextDraw);
    },
  },
  'Turn on section': defineInspectionBenchmark('src', { section: 'x 50%' }),
  'Turn on an oblique section, many groups': defineInspectionBenchmark('grouped', {
    section: '1 1 1 50%',
  }),
  'Turn on section, many solids': defineInspectionBenchmark('boxes', { section: 'y 50%' }),
  'Turn on edges': defineInspectionBenchmark('src', { edges: true }),
  'Turn on edges, a crease at every vertex': defineInspectionBenchmark('boxes', { edges: true }),
  'Turn on explode': defineInspectionBenchmark('grouped', { explode: 0.5 }),
  'Turn on dimensions': defineInspectionBenchmark('src', { dimensions: true }),
  'Turn on measure, and measure an exploded model': {
    async measureFeature({ grouped }) {
      const element = await loadModel({ src: grouped, explode: 0.1, cameraOrbit: '0deg 90deg' });
      await element.toBlob({ width: 8 });
      return measureTask(async () => {
        element.measure = true;
        for (let i = 0; i < 2; i++)
          element.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
        await new Promise((resolve) => element.addEventListener('measure', resolve));
      });
    },
  },
  'Move the section': defineAdjustmentBenchmark('src', 'section', true),
  'Move the section, without draw calls': defineAdjustmentBenchmark('src', 'section', false),
  'Move the explosion': defineAdjustmentBenchmark('grouped', 'explode', true),
  'Move the explosion, without draw calls': defineAdjustmentBenchmark('grouped', 'explode', false),
  'First pick': {
    async measureFeature({ src }) {
      const element = await loadModel({ src });
      return measureTask(() => element.pick(400, 400).then(() => {}));
    },
  },
  '100 more picks': {
    async measureFeature({ src }) {
      const element = await loadModel({ src });
      await element.pick(0, 0);
      return measureTask(async () => {
        for (let i = 0; i < 100; i++) await element.pick(i * 8, 400 - i);
      });
    },
  },
  'Move 50 hotspots': {
    async measureFeature({ src }) {
      const innerHTML = Array.from(
        { length: 50 },
        (_, i) =>
          `<b slot="hotspot" data-position="${2 * Math.sin(i)} 0.8 ${2 * Math.cos(i)}">x</b>`,
      ).join('');
      const element = await loadModel({ src, innerHTML });
      element.projection = 'orthographic';
      return measureTask(
        () =>
          new Promise((resolve) =>
            new MutationObserver(() => resolve()).observe(element.lastChild, { attributes: true }),
          ),
      );
    },
  },
  'toBlob at 2000 px': {
    async measureFeature({ src }) {
      const element = await loadModel({ src });
      return measureTask(() => element.toBlob({ width: 2000 }).then(() => {}));
    },
  },
  ...Object.fromEntries(
    ['blinn-phong', 'phong', 'gouraud', 'unlit', 'normals', 'stripes'].map((shading) => [
      `Frame, ${shading}`,
      defineFrameBenchmark({ shading }),
    ]),
  ),
  'Frame, wireframe': defineFrameBenchmark({ wireframe: true }),
  'Frame, ground and shadow': defineFrameBenchmark({ ground: true, shadow: true }),
};

const inputs = TRIANGLE_COUNTS.map(generateInputs);
const server = await startServer({
  '/dist/': 'dist',
  '/models/': MODEL_DIRECTORY,
  '/strict/': createPageHandler('<body>', STRICT_CSP_HEADERS),
  '/empty': createPageHandler('<body>'),
});
console.log(
  '| Feature | 100,000 triangles (ms) | 1 million (ms) | Growth | Longest stall (ms) | In orbit frames |\n| --- | --- | --- | --- | --- | --- |',
);
for (const [name, { measureFeature, path = '', includesDrawCalls, properties }] of Object.entries(
  FEATURES,
)) {
  if (!new RegExp(options.only).test(name)) continue;
  const results = [];
  for (const input of inputs) {
    results.push(
      await runInNewBrowser(async (page) => {
        await openIdlePage(page, server.url + path);
        if (!includesDrawCalls) await page.evaluate(skipDrawCalls);
        await page.evaluate(defineHelpers);
        await page.evaluate(() => import('/dist/lit-model.js').then(() => {}));
        return page.evaluate(measureFeature, input, properties);
      }),
    );
  }
  const [small, large] = results;
  console.log(
    `| ${name} | ${small.ms.toFixed(0)} | ${large.ms.toFixed(0)} | ${(large.ms / small.ms).toFixed(1)}x | ${large.maxStall.toFixed(0)} | ${large.orbitFrameCount?.toFixed(2) ?? ''} |`,
  );
}
server.close();
