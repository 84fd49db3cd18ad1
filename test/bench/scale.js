// Measures how parseObj's time and memory scale with input size, and that its limits terminate
// infinite inputs.
import { execFileSync } from 'node:child_process';
import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { createGzip } from 'node:zlib';
import { parseObj } from '../../dist/obj.js';
import { createSeededRandom } from '../support/random.js';
import { writeCachedFile, MODEL_DIRECTORY, generateModel } from './models.js';

function* generateSequence(count, createItem) {
  for (let i = 0; i < count; i++) yield createItem(i);
}
const getRandom = createSeededRandom(1);
const writeObjFile = (name, count, ...parts) =>
  writeCachedFile(
    `${name}-${count}.obj`,
    Iterator.from(parts).flatMap((part) => (typeof part === 'string' ? [part] : part)),
  );
const writePolygonFile = (name, count, formatPoint) =>
  writeObjFile(
    name,
    count,
    generateSequence(count, (i) => `v ${formatPoint(i)} 0\n`),
    'f',
    generateSequence(count, (i) => ` ${i + 1}`),
  );
const generateStripLines = (count, formatPrefix) =>
  generateSequence(
    count,
    (i) => `${formatPrefix(i)}v ${i} 0 0\nv ${i} 1 0\nv ${i + 1} 0 1\nf -3 -2 -1\n`,
  );

/** Maps each label to `[maxCount, writeInput]`. */
const INPUTS = {
  'Triangles, a scan': [10_000_000, (count) => generateModel('scan', count, 1)],
  Groups: [
    500_000,
    (count) =>
      writeObjFile(
        'groups',
        count,
        generateStripLines(count, (i) => `g part ${i}\n`),
      ),
  ],
  'Faces, each with a material switch': [
    1_000_000,
    (count) =>
      writeObjFile(
        'switches',
        count,
        generateStripLines(count, (i) => `usemtl m${i % 7}\n`),
      ),
  ],
  'Faces on one vertex': [
    1_000_000,
    (count) =>
      writeObjFile(
        'fan',
        count,
        generateSequence(count + 2, (i) => `v ${Math.cos(i)} ${Math.sin(i)} ${getRandom()}\n`),
        generateSequence(count, (i) => `f 1 ${i + 2} ${i + 3}\n`),
      ),
  ],
  'Corners of a gear': [
    50_000,
    (count) =>
      writePolygonFile('gear', count, (i) =>
        [Math.cos, Math.sin]
          .map(
            (evaluateTrig) =>
              (1 + (((i >> 1) % 2) * 20) / count) * evaluateTrig((i / count) * 2 * Math.PI),
          )
          .join(' '),
      ),
  ],
  'Corners of a comb': [
    50_000,
    (count) =>
      writePolygonFile('comb', count, (i) =>
        i < count - 2
          ? `${i >> 1} ${(i + 1) & 2 ? 1000 : 1}`
          : `${i === count - 2 ? count / 2 : 0} -1`,
      ),
  ],
  'Corners of a scribble': [
    50_000,
    (count) => writePolygonFile('scribble', count, () => `${getRandom()} ${getRandom()}`),
  ],
};
const INFINITE_INPUTS = {
  'one line': 'v 1',
  comments: '# nothing to see here\n',
  vertices: 'v 1 2 3\n',
  faces: 'f 1 1 1\n',
};

const [name] = process.argv.slice(2);
if (name) {
  const createInfiniteStream = () => {
    const block = Buffer.from(INFINITE_INPUTS[name].repeat(1 << 17));
    return Readable.from(generateSequence(Infinity, () => block)).pipe(createGzip({ level: 1 }));
  };
  const initialRss = process.memoryUsage.rss();
  const startTime = performance.now();
  const { code } = await parseObj(
    name in INFINITE_INPUTS
      ? createInfiniteStream()
      : createReadStream(`${MODEL_DIRECTORY}/${name}`, { highWaterMark: 1 << 20 }),
  ).catch((error) => error);
  console.log(
    JSON.stringify({
      code,
      ms: Math.round(performance.now() - startTime),
      megabytes: Math.round((process.resourceUsage().maxRSS * 1024 - initialRss) / 2 ** 20),
    }),
  );
  process.exit();
}

const measureInSubprocess = (input) =>
  JSON.parse(execFileSync(process.execPath, [import.meta.filename, input], { timeout: 120_000 }));
const formatResult = ({ ms, megabytes, code }) =>
  `${ms} ms, ${megabytes} MB${code ? `, ${code}` : ''}`;
console.log('| Input | Count | A tenth of that | All |\n| --- | --- | --- | --- |');
for (const [label, [count, writeInput]] of Object.entries(INPUTS)) {
  console.log(
    `| ${label} | ${count.toLocaleString('en')} | ${formatResult(measureInSubprocess(writeInput(count / 10)))} | ${formatResult(measureInSubprocess(writeInput(count)))} |`,
  );
}
for (const inputName of Object.keys(INFINITE_INPUTS))
  console.log(
    `| Endless gzip of ${inputName} | | | ${formatResult(measureInSubprocess(inputName))} |`,
  );
