// Times STL and PLY against three.js's loaders, and an exported GLB against the OBJ that it came from.
// OBJ files given as arguments replace the generated scan.
import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import { vec3 } from 'gl-matrix';
import serveStatic from 'serve-static';
import { createPageHandler, startServer } from '../../demo/serve.js';
import { parseObj } from '../../dist/obj.js';
import { encodeBinaryStl, encodePly, encodeTextStl } from '../support/mesh-files.js';
import { computeMedian, measureColdStart, measureLoad, runInNewBrowser } from './measure.js';
import { generateModel, MODEL_DIRECTORY } from './models.js';
import {
  buildViewerScript,
  createScriptHandler,
  installCompetitors,
  serveColdStartPage,
} from './viewer-scripts.js';

const { positionals, values: options } = parseArgs({
  allowPositionals: true,
  options: {
    size: { type: 'string', default: '1100000' },
    measures: { type: 'string', default: 'read,publish' },
    runs: { type: 'string', default: '3' },
    seed: { type: 'string', default: '1' },
  },
});
const BITS_PER_SECOND = 50e6;
const generatePath = (style) =>
  `${MODEL_DIRECTORY}/${generateModel(style, Number(options.size), Number(options.seed))}`;

installCompetitors('@google/model-viewer');
const scripts = new Map(
  ['lit-model', 'three', 'three-mesh', 'model-viewer'].map((viewer) => [
    `/${viewer}.js`,
    buildViewerScript(viewer),
  ]),
).set(
  '/meshopt-decoder.js',
  gzipSync(readFileSync('node_modules/meshoptimizer/meshopt_decoder.cjs')),
);
const responses = new Map();
let modelDirectory = MODEL_DIRECTORY;
const server = await startServer({
  '/viewers/': createScriptHandler(scripts),
  '/models/': (request, response, next) => {
    const { body, headers } = responses.get(request.url) ?? {};
    if (body) response.writeHead(200, { ...headers, 'content-length': body.length }).end(body);
    else serveStatic(modelDirectory)(request, response, next);
  },
  '/cold/': serveColdStartPage,
  '/empty': createPageHandler('<body style="margin: 0">'),
});

/** Interleaves the runs of `measurements`, and returns the median of each key of each. */
async function measureMedians(measurements) {
  const runs = [];
  for (let run = 0; run < Number(options.runs); run++) {
    runs.push([]);
    for (const measure of measurements) runs[run].push(await measure());
  }
  return runs[0].map((first, i) =>
    Object.fromEntries(
      Object.keys(first).map((key) => [key, computeMedian(runs.map((run) => run[i][key]))]),
    ),
  );
}

const formatRatio = (ours, theirs) =>
  `${ours.toFixed(0)} against ${theirs.toFixed(0)} (${(theirs / ours).toFixed(1)}x)`;

/** CAD exporters write every number of a text STL so, with a normal for each facet. */
function formatAsExponential({ corners }) {
  const [a, b] = corners.slice(1).map((corner) => vec3.subtract([], corner, corners[0]));
  const formatVector = (vector) => vector.map((value) => value.toExponential(6));
  return {
    corners: corners.map(formatVector),
    normal: formatVector(vec3.normalize([], vec3.cross([], a, b))),
  };
}

async function compareReaders() {
  const mesh = await parseObj(readFileSync(generatePath('positions')));
  const vertices = Array.from({ length: mesh.vertices }, (_, i) => [
    ...mesh.positions.subarray(i * 3, i * 3 + 3),
  ]);
  const faces = Array.from({ length: mesh.triangles }, (_, i) => [
    ...mesh.indices.subarray(i * 3, i * 3 + 3),
  ]);
  const facets = faces.map((face) => ({
    corners: face.map((index) => vertices[index].map((value) => Number(value.toFixed(6)))),
  }));
  const elements = [
    {
      name: 'vertex',
      properties: ['float x', 'float y', 'float z'],
      rows: vertices.map((vertex) => vertex.map((value) => Number(value.toFixed(6)))),
    },
    {
      name: 'face',
      properties: ['list uchar int vertex_indices'],
      rows: faces.map((face) => [face]),
    },
  ];
  const encoders = {
    'binary.stl': () => encodeBinaryStl(facets),
    'text.stl': () => Buffer.from(encodeTextStl({ part: facets.map(formatAsExponential) })),
    'binary.ply': () => encodePly('binary_little_endian', elements),
    'text.ply': () => encodePly('ascii', elements),
  };
  for (const [name, encode] of Object.entries(encoders)) {
    responses.clear();
    responses.set(`/${name}`, { body: encode() });
    const [ours, theirs] = await measureMedians(
      ['lit-model', 'three-mesh'].map(
        (viewer) => () => measureLoad(server.url, viewer, { url: `/models/${name}` }),
      ),
    );
    const ratios = ['ms', 'maxStall', 'memory'].map(
      (key) => `${key} ${formatRatio(ours[key], theirs[key])}`,
    );
    console.log(`${name}, ${ours.triangles} triangles, against three.js: ${ratios.join('; ')}`);
  }
}

async function compareExport(path) {
  modelDirectory = dirname(path);
  const name = encodeURIComponent(basename(path));
  const obj = readFileSync(path);
  const { glb, exportMs } = await runInNewBrowser(async (page) => {
    await page.goto(`${server.url}/empty`);
    return page.evaluate(async (url) => {
      await import('/viewers/lit-model.js');
      const element = Object.assign(document.createElement('lit-model'), {
        src: url,
        loading: 'eager',
        hidden: true,
      });
      await document.body.appendChild(element).ready;
      const startTime = performance.now();
      const blob = await element.exportGlb();
      return { exportMs: performance.now() - startTime, glb: (await blob.bytes()).toBase64() };
    }, `/models/${name}`);
  });
  const [objBody, glbBody] = [obj, Buffer.from(glb, 'base64')].map((bytes) => gzipSync(bytes));
  const headers = { 'content-encoding': 'gzip' };
  responses
    .set(`/${name}`, { body: objBody, headers })
    .set('/model.glb', { body: glbBody, headers });
  const library = /^mtllib (.+?)\s*$/m.exec(obj.toString('utf8', 0, 2000))?.[1];
  const [ours, three, modelViewer] = await measureMedians(
    [
      ['lit-model', { url: '/models/model.glb' }],
      ['three', { url: `/models/${name}`, library: library && `/models/${library}` }],
      ['model-viewer', { url: '/models/model.glb' }],
    ].map((args) => () => measureColdStart(server.url, ...args, BITS_PER_SECOND)),
  );
  console.log(`${basename(path)}, exported in ${exportMs.toFixed(0)} ms
  Gzipped kB, the GLB with its textures against the OBJ alone: ${formatRatio(glbBody.length / 1e3, objBody.length / 1e3)}
  First frame in ms, against three.js on the OBJ: ${formatRatio(ours.coldStart, three.coldStart)}
  First frame in ms, against model-viewer on the GLB: ${formatRatio(ours.coldStart, modelViewer.coldStart)}`);
}

if (options.measures.includes('read')) await compareReaders();
if (options.measures.includes('publish'))
  for (const path of positionals.length ? positionals : [generatePath('scan')])
    await compareExport(path);
server.close();
