// Renders every OBJ file in a directory to contact sheets, with primitive counts and warnings.
// If the directory contains index.tsv, each result is checked against its row.
import { existsSync, globSync, mkdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { parseArgs } from 'node:util';
import { createPageHandler, startServer } from '../../demo/serve.js';
import { launchChrome } from '../support/browser.js';

const MODELS_PER_SHEET = 24;
const { positionals, values: options } = parseArgs({
  allowPositionals: true,
  options: {
    out: { type: 'string', default: '.cache/contact-sheets' },
    attributes: { type: 'string', default: '' },
    only: { type: 'string', default: '' },
    columns: { type: 'string', default: '6' },
    dark: { type: 'boolean' },
  },
});
const [directory] = positionals;
if (!directory || !existsSync(directory)) {
  console.error(
    'Usage: npm run contact-sheet -- DIRECTORY [--out DIR] [--only PATTERN] [--attributes "ground shadow"] [--columns 6] [--dark]',
  );
  process.exit(2);
}

const SHEET_HTML = `<style>
  :root { color-scheme: ${options.dark ? 'dark' : 'light'}; font: 11px system-ui; }
  body { display: grid; grid-template-columns: repeat(${options.columns}, 1fr); gap: 8px; }
  figure { margin: 0; min-width: 0; border: 1px solid #8883; overflow-wrap: anywhere; }
  figcaption { padding: 4px; white-space: pre-line; max-height: 7em; overflow: hidden; }
</style><template><figure><lit-model ${options.attributes}></lit-model><figcaption></figcaption></figure></template>
<script type="module" src="/dist/lit-model.js"></script>`;

/** Evaluated in the browser. Appends a captioned element per path, and returns the load results. */
const loadModels = (paths) =>
  Promise.all(
    paths.map(async (path) => {
      const figure = document.importNode(
        document.querySelector('template').content.firstChild,
        true,
      );
      const [element, caption] = document.body.appendChild(figure).children;
      element.src = `/models/${path.split('/').map(encodeURIComponent).join('/')}`;
      try {
        const { triangles, lines, points, bounds, warnings } = await element.ready;
        const counts = `${triangles} triangles, ${lines} lines, ${points} points`;
        caption.textContent = [path, counts, ...warnings.map(({ message }) => message)].join('\n');
        return { path, triangles, size: bounds.max.map((max, axis) => max - bounds.min[axis]) };
      } catch (error) {
        caption.textContent = path;
        return { path, error: error.code ?? String(error) };
      }
    }),
  );

function readIndex() {
  const file = join(directory, 'index.tsv');
  const [columnNames, ...rows] = existsSync(file)
    ? readFileSync(file, 'utf8')
        .trim()
        .split(/\r?\n/)
        .map((row) => row.split('\t'))
    : [];
  return new Map(
    rows.map((row) => [row[0], Object.fromEntries(columnNames.map((name, i) => [name, row[i]]))]),
  );
}

function findMismatch({ triangles, size, error }, expected = {}) {
  if (error) {
    const isExpectedError =
      /^(not-obj|empty|too-large)$/.test(error) && !expected.triangles && expected.kind !== 'real';
    return isExpectedError ? undefined : `failed with error code ${error}`;
  }
  if (!expected.triangles) return undefined;
  if (triangles !== Number(expected.triangles))
    return `has ${triangles} triangles, expected ${expected.triangles}`;
  if (!expected.size) return undefined;
  const expectedSize = expected.size.split(' ').map(Number);
  const exceedsTolerance = expectedSize.some(
    (extent, axis) => Math.abs(extent - size[axis]) > Math.max(...expectedSize) / 1000,
  );
  return exceedsTolerance ? `has size ${size.join(' ')}, expected ${expected.size}` : undefined;
}

const index = readIndex();
const discoveredPaths = globSync('**/*.{obj,OBJ,obj.gz,glb,gltf,ply,stl,STL}', {
  cwd: directory,
}).map((path) => path.replaceAll(sep, '/'));
const paths = [...new Set([...index.keys(), ...discoveredPaths.toSorted()])].filter((path) =>
  new RegExp(options.only).test(`${path} ${index.get(path)?.kind}`),
);
const server = await startServer({
  '/dist/': 'dist',
  '/models/': directory,
  '/': createPageHandler(SHEET_HTML),
});
const browser = await launchChrome();
let failedCount = 0;
try {
  const page = await browser.newPage();
  await page.setViewport({ width: 1800, height: 3000 });
  mkdirSync(options.out, { recursive: true });
  for (let startIndex = 0; startIndex < paths.length; startIndex += MODELS_PER_SHEET) {
    await page.goto(server.url);
    for (const result of await page.evaluate(
      loadModels,
      paths.slice(startIndex, startIndex + MODELS_PER_SHEET),
    )) {
      const mismatch = findMismatch(result, index.get(result.path));
      if (mismatch) console.error(`${result.path} ${mismatch}`);
      if (mismatch) failedCount++;
    }
    await (
      await page.$('body')
    ).screenshot({ path: join(options.out, `sheet-${startIndex / MODELS_PER_SHEET + 1}.png`) });
  }
} finally {
  await browser.close();
  server.close();
}
console.log(
  `Contact sheets are in ${options.out}\ncorpus: ${paths.length - failedCount} passed, ${failedCount} failed`,
);
process.exitCode = failedCount ? 1 : 0;
