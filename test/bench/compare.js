// Benchmarks lit-model against other viewers. Runs are interleaved, each in a new browser process,
// and the median is reported.
import { execFileSync } from 'node:child_process';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import serveStatic from 'serve-static';
import { createPageHandler, startServer } from '../../demo/serve.js';
import {
  measureColdStart,
  measureFrames,
  measureLoad,
  measureParse,
  computeMedian,
} from './measure.js';
import { MODEL_DIRECTORY, generateModel, STYLES } from './models.js';
import {
  buildViewerScript,
  createScriptHandler,
  installCompetitors,
  serveColdStartPage,
} from './viewer-scripts.js';

const { values: options } = parseArgs({
  allowNegative: true,
  options: {
    sizes: { type: 'string', default: '10000,1000000' },
    styles: { type: 'string', default: Object.keys(STYLES).join() },
    measures: { type: 'string', default: 'load,uncached,parse,node,frames,start' },
    runs: { type: 'string', default: '3' },
    seed: { type: 'string', default: '1' },
    directory: { type: 'string' },
    competitors: { type: 'boolean' },
    baseline: { type: 'boolean', default: true },
  },
});
const METRIC_LABELS = {
  ms: 'Request to load, no draw calls (ms)',
  uncached: 'The same, served as no-store (ms)',
  maxStall: 'Longest stall (ms)',
  memory: 'Peak memory (MB)',
  parse: 'Cold parse in Chromium (ms)',
  parseInNode: 'Cold parse in Node (ms)',
  firstFrame: 'First full frame (ms)',
  drag: 'Frame while dragging (ms)',
  coldStart: 'Navigation to first frame (ms)',
};

const otherViewers = ['three', ...(options.competitors ? ['babylon', 'online-3d-viewer'] : [])];
const viewers = ['lit-model', ...(options.baseline ? otherViewers : [])];
if (options.competitors) installCompetitors('@babylonjs/viewer', 'online-3d-viewer');
const scripts = new Map(viewers.map((viewer) => [`/${viewer}.js`, buildViewerScript(viewer)]));

const serveFromDisk = serveStatic(options.directory ?? MODEL_DIRECTORY);
let currentModel;
let isCacheable = true;
const server = await startServer({
  '/viewers/': createScriptHandler(new Map(scripts)),
  // Serve the current model from memory to minimize the server's CPU time.
  '/models/': (request, response, next) =>
    request.url === currentModel.url.slice('/models'.length)
      ? response
          .setHeaders(new Headers(isCacheable ? {} : { 'cache-control': 'no-store' }))
          .end(currentModel.bytes)
      : serveFromDisk(request, response, next),
  '/dist/': 'dist',
  '/three/': 'node_modules/three',
  '/cold/': serveColdStartPage,
  '/empty': createPageHandler(
    `<script type="importmap">{ "imports": { "three": "/three/build/three.module.js" } }</script><body style="margin: 0">`,
  ),
});

function readModel(name) {
  const path = join(options.directory ?? MODEL_DIRECTORY, name);
  const url = `/models/${name.split('/').map(encodeURIComponent).join('/')}`;
  const bytes = readFileSync(path);
  const library = /^mtllib (.+?)\s*$/m.exec(bytes.toString('utf8', 0, 2000))?.[1];
  return {
    name,
    path,
    bytes,
    url,
    library: library && new URL(library, `http://host${url}`).pathname,
  };
}

const supportsAllMeasurements = (viewer) => viewers.indexOf(viewer) < 2;
const MEASUREMENTS = {
  load: (viewer, model) => measureLoad(server.url, viewer, model),
  // Excludes the CPU time that the browser spends writing the response to its disk cache.
  async uncached(viewer, model) {
    isCacheable = false;
    return {
      uncached: (await measureLoad(server.url, viewer, model).finally(() => (isCacheable = true)))
        .ms,
    };
  },
  frames: (viewer, model) =>
    measureFrames(server.url, viewer, model, supportsAllMeasurements(viewer)),
  parse: async (viewer, model) =>
    supportsAllMeasurements(viewer) && measureParse(server.url, viewer, model),
  node: async (viewer, { path }) =>
    supportsAllMeasurements(viewer) && {
      parseInNode: Number(
        execFileSync(process.execPath, ['test/bench/parse-once.js', viewer, path], {
          stdio: ['ignore', 'pipe', 'ignore'],
        }),
      ),
    },
  start: (viewer, model) => measureColdStart(server.url, viewer, model),
};

function checkSameGeometry({ name }, actual, expected) {
  if (!actual?.size || !expected?.size) return;
  const isSame =
    actual.triangles === expected.triangles &&
    actual.size.every(
      (extent, i) => Math.abs(extent - expected.size[i]) <= Math.max(...actual.size) / 1000,
    );
  if (isSame) return;
  console.error(
    `${name}: triangle count or bounding box size differs between viewers`,
    actual,
    expected,
  );
  process.exitCode = 1;
}

const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);
function printMetric(name, label, values) {
  const [litModelValue, ...otherValues] = values;
  const cells = otherValues.map((value) =>
    value ? `${value.toFixed(0)} (${(value / litModelValue).toFixed(1)}x)` : 'none',
  );
  printRow(name, label, litModelValue?.toFixed(0), ...cells);
}

async function compareViewers(model, measurements) {
  currentModel = model;
  const results = viewers.map(() => []);
  for (let run = 0; run < Number(options.runs); run++) {
    for (const measurement of measurements) {
      for (const [i, viewer] of viewers.entries()) {
        const logFailure = (error) =>
          console.error(`${viewer} failed on ${model.name}: ${String(error).slice(0, 100)}`);
        results[i].push((await MEASUREMENTS[measurement](viewer, model).catch(logFailure)) || {});
      }
      checkSameGeometry(model, results[0].at(-1), results[1]?.at(-1));
    }
  }
  const name = `${model.name}, ${(model.bytes.length / 1e6).toFixed(1)} MB`;
  for (const [key, label] of Object.entries(METRIC_LABELS)) {
    const values = results.map((runs) => computeMedian(runs.flatMap((run) => run[key] ?? [])));
    if (values.some(Boolean)) printMetric(name, label, values);
  }
}

const measurements = options.measures.split(',');
const generateModels = () =>
  options.sizes
    .split(',')
    .flatMap((size) =>
      options.styles
        .split(',')
        .map((style) => generateModel(style, Number(size), Number(options.seed))),
    );
printRow('Input', 'Measure', ...viewers);
printRow('---', '---', ...viewers.map(() => '---'));
for (const name of options.directory
  ? globSync('**/*.obj', { cwd: options.directory })
  : generateModels()) {
  await compareViewers(
    readModel(name),
    measurements.filter((measurement) => measurement !== 'start'),
  );
}
if (measurements.includes('start') && !options.directory)
  await compareViewers(readModel(generateModel('blender', 1500, Number(options.seed))), ['start']);
printMetric(
  'The script',
  'Gzipped (bytes)',
  [...scripts.values()].map(({ length }) => length),
);
server.close();
