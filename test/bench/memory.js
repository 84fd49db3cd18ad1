// Measures the GPU texture memory of a scrolled gallery, and the process memory of a model with
// large textures. Exits with status 1 if a target is missed. Process memory needs Linux.
import { readFileSync } from 'node:fs';
import { crc32, deflateSync } from 'node:zlib';
import { createPageHandler, startServer } from '../../demo/serve.js';
import { runInNewBrowser } from './measure.js';

const GALLERY_COUNTS = [48, 480];
const MAX_TEXTURE_MEGABYTES = 600;
const MAX_PROCESS_MEGABYTES = 1500;
const SAMPLE_INTERVAL_MS = 20;

function createPngChunk(type, data) {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  chunk.writeUInt32BE(data.length);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

/** Returns a PNG of a horizontal gradient, `size` pixels a side. */
function createPng(size, hasAlpha) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, hasAlpha ? 6 : 2, 0, 0, 0]);
  header.writeUInt32BE(size);
  header.writeUInt32BE(size, 4);
  // The first byte of a row is its filter type, 0.
  const length = 1 + size * (hasAlpha ? 4 : 3);
  const row = Uint8Array.from({ length }, (_, i) => (i * 256) / length);
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    createPngChunk('IHDR', header),
    createPngChunk('IDAT', deflateSync(Buffer.alloc(row.length * size, row))),
    createPngChunk('IEND', Buffer.alloc(0)),
  ]);
}

/** Serves a model of `textureCount` textured squares in every directory, so that none is shared. */
function createModelHandler(textureCount, textureSize, hasAlpha = false) {
  const formatEach = (formatItem) =>
    Array.from({ length: textureCount }, (_, i) => formatItem(i)).join('');
  const formatSquare = (i) =>
    `v ${i} 0 0\nv ${i + 1} 0 0\nv ${i + 1} 1 0\nv ${i} 1 0\nusemtl m${i}\nf -4/1 -3/2 -2/3 -1/4\n`;
  const bodiesByExtension = {
    obj: `mtllib model.mtl\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n${formatEach(formatSquare)}`,
    mtl: formatEach((i) => `newmtl m${i}\nmap_Kd ${i}.png\n`),
    png: createPng(textureSize, hasAlpha),
  };
  return (request, response) => response.end(bodiesByExtension[request.url.slice(-3)]);
}

/** Sums the proportional set size, which counts a shared page once, over all browser processes. */
async function readProcessBytes(session) {
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const readKilobytes = ({ id }) => {
    try {
      return Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, 'utf8'))[1]);
    } catch {
      // The process has exited.
      return 0;
    }
  };
  return processInfo.reduce((sum, info) => sum + readKilobytes(info) * 1024, 0);
}

/** Evaluated in the browser. Scrolls to each of `count` lazy models, and waits for it to load. */
async function scrollThroughModels(directory, count) {
  // The test helpers register a Mocha hook on import.
  globalThis.afterEach = () => {};
  const { trackTextures } = await import('/support/gpu-memory.js');
  const textures = trackTextures();
  await import('/dist/lit-model.js');
  document.body.innerHTML = Array.from(
    { length: count },
    (_, i) =>
      `<lit-model src="${directory}${i}/model.obj" loading="lazy" style="display: inline-block; width: 250px; height: 250px"></lit-model>`,
  ).join('');
  for (const element of document.body.children) {
    element.scrollIntoView({ block: 'end' });
    const { warnings } = await element.ready;
    const failure = warnings.find(({ code }) => code !== 'texture-budget');
    if (failure) throw new Error(failure.message);
  }
  return textures.peakBytes;
}

const measurePeakMegabytes = (directory, count) =>
  runInNewBrowser(async (page) => {
    await page.goto(server.url);
    const session = await page.browser().target().createCDPSession();
    let processBytes = 0;
    const sampleMemory = async () => {
      const byteCount = await readProcessBytes(session).catch(() => 0);
      processBytes = Math.max(processBytes, byteCount);
    };
    const timer = setInterval(sampleMemory, count > 1 ? 500 : SAMPLE_INTERVAL_MS);
    const textureBytes = await page
      .evaluate(scrollThroughModels, directory, count)
      .finally(() => clearInterval(timer));
    return { textures: Math.round(textureBytes / 1e6), processes: Math.round(processBytes / 1e6) };
  });

function reportResult(label, { textures, processes }, target, isMet) {
  console.log(
    `| ${label} | ${textures} MB | ${processes} MB | ${target}: ${isMet ? 'met' : 'MISSED'} |`,
  );
  if (!isMet) process.exitCode = 1;
}

const server = await startServer({
  '/dist/': `${import.meta.dirname}/../../dist`,
  '/support/': `${import.meta.dirname}/../support`,
  '/gallery/': createModelHandler(1, 2048),
  '/RGB/': createModelHandler(6, 8192),
  '/RGBA/': createModelHandler(6, 8192, true),
  '/': createPageHandler('<body style="margin: 0">'),
});
console.log('| Page | Peak textures | Peak process memory | Target |\n| --- | --- | --- | --- |');
for (const colorType of ['RGB', 'RGBA']) {
  const scan = await measurePeakMegabytes(`/${colorType}/`, 1);
  reportResult(
    `One model, six 8192² ${colorType} textures`,
    scan,
    `at most ${MAX_PROCESS_MEGABYTES} MB of process memory`,
    scan.processes > 0 && scan.processes <= MAX_PROCESS_MEGABYTES,
  );
}
let maxTextureMegabytes = MAX_TEXTURE_MEGABYTES;
for (const count of GALLERY_COUNTS) {
  const gallery = await measurePeakMegabytes('/gallery/', count);
  reportResult(
    `${count} lazy models, a 2048² texture each`,
    gallery,
    `at most ${maxTextureMegabytes} MB of textures`,
    gallery.textures <= maxTextureMegabytes,
  );
  maxTextureMegabytes = Math.min(maxTextureMegabytes, gallery.textures);
}
server.close();
