import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, describe, it } from 'node:test';
import {
  createLinkPath,
  dragViewer,
  dropModel,
  isBlue,
  openPlayground,
  readSnippet,
  readText,
  reloadPlayground,
  typeAttribute,
  waitForPlayground,
  waitForText,
  writeMisplacedModel,
} from '../support/playground.js';
import { assertSamePixels, capturePixels, countPixels, openPage } from '../support/site.js';

/** Writes a fixture to the browser's storage, without the playground's own code. */
async function writeStorage({ localStorage: savedState, fileSets }) {
  localStorage.setItem('lit-model-playground', JSON.stringify(savedState));
  const request = indexedDB.open('lit-model-playground', 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore('pending-files', { autoIncrement: true });
    const store = request.result.createObjectStore('file-sets', { keyPath: 'id' });
    for (const fileSet of fileSets) {
      const files = Object.entries(fileSet.files).map(([path, text]) => new File([text], path));
      store.put({ ...fileSet, files });
    }
  };
  await new Promise((resolve) => (request.onsuccess = resolve));
}

async function openWithStorage(fixture) {
  const page = await openPage('/site.css');
  await page.evaluate(writeStorage, fixture);
  await page.goto(new URL('playground.html', page.url()).href);
  return waitForPlayground(page);
}

const createTriangleObj = (width) => `v 0 0 0\nv ${width} 0 0\nv 0 1 0\nf 1 2 3\n`;

/** Opens the playground, and drops a new file with one triangle. */
async function openWithLocalTriangle() {
  const path = join(mkdtempSync(join(tmpdir(), 'lit-model-')), 'triangle.obj');
  after(() => rmSync(dirname(path), { recursive: true }));
  writeFileSync(path, createTriangleObj(1));
  const page = await openPlayground();
  await dropModel(page, [path], 'triangle.obj');
  return { page, path };
}

describe('playground storage', () => {
  it('returns to a file by undo after it has changed on disk', async () => {
    const { page, path } = await openWithLocalTriangle();
    writeFileSync(path, createTriangleObj(25));
    await dropModel(page, [path], 'triangle.obj');
    const waitForWidth = (width) =>
      page.waitForFunction(
        (x) => document.querySelector('lit-model').model?.bounds.max[0] === x,
        {},
        width,
      );
    await waitForWidth(25);
    await page.click('#undo');
    await waitForWidth(1);
  });

  it('keeps the work of the tab that was used last', async () => {
    const { page } = await openWithLocalTriangle();
    await page.waitForSelector('#save-status[data-status=saved]');
    const otherPage = await page.browserContext().newPage();
    await otherPage.goto(new URL('site.css', page.url()).href);
    await page.evaluate(
      () =>
        void (window.overwritten = new Promise((resolve) => addEventListener('storage', resolve))),
    );
    await otherPage.evaluate(() =>
      localStorage.setItem('lit-model-playground', '{"version":1,"states":[]}'),
    );
    await page.evaluate(() => window.overwritten.then(() => {}));
    await otherPage.close();
    await page.bringToFront();
    await page.waitForFunction(() =>
      localStorage.getItem('lit-model-playground').includes('triangle.obj'),
    );
    await reloadPlayground(page);
    assert.match(await readSnippet(page), /triangle.obj/);
  });

  it('restores an edit made just before leaving the page', async () => {
    const page = await openPlayground();
    await typeAttribute(page, 'color', 'teal');
    const url = page.url();
    await page.goto(new URL('site.css', url).href);
    await page.goto(url);
    assert.match(await readSnippet(await waitForPlayground(page)), /cube.obj" color="teal"/);
  });

  it('undoes a reset and a change of model, even after a reload', async () => {
    const page = await openPlayground();
    await dropModel(page, [writeMisplacedModel()], 'vessel.obj');
    await typeAttribute(page, 'exposure', '1.2');
    const snippet = await readSnippet(page);
    await page.click('#reset');
    assert.equal(
      await readSnippet(page),
      snippet.replace(
        /<lit-model[^>]*>/,
        '<lit-model src="vase%20%231/meshes/vessel.obj" alt="vessel" ground>',
      ),
    );
    await page.select('#samples', 'models/orbit.obj');
    await waitForText(page, '#snippet', 'orbit.obj');
    await reloadPlayground(page);
    for (const selector of ['#undo', '#undo', '#redo', '#undo']) await page.click(selector);
    assert.equal(await readSnippet(page), snippet);
    assert.ok(countPixels(await capturePixels(page), isBlue) > 100);
  });

  it('opens the saved state of version 1', async () => {
    const page = await openWithStorage(
      JSON.parse(readFileSync('test/fixtures/playground/saved-state-1.json')),
    );
    const pixels = await capturePixels(page);
    const greenCount = countPixels(pixels, (red, green, blue) => green > 250 && red + blue < 5);
    assert.ok(greenCount > 1000);
    assert.equal(countPixels(pixels, isBlue), 0);
    const snippet = await readSnippet(page);
    for (const text of [
      'src="assets/square.obj"',
      '"sky.hdr"',
      '>Centre</button>',
      'materials/square.mtl',
    ])
      assert.ok(snippet.includes(text), text);
    assert.deepEqual(await page.$eval('#viewer', ({ model }) => model.warnings), []);
    await page.click('#undo');
    assert.match(await readSnippet(page), /A cube/);
  });

  it('reports a saved state of an unknown version', async () => {
    const page = await openWithStorage({ localStorage: { version: 99 }, fileSets: [] });
    assert.match(await readText(page, '#message'), /could not be read/);
  });

  it('reports storage that is full', async () => {
    const page = await openPlayground();
    await page.evaluate(() => {
      for (let size = 1 << 23, index = 0; size; index++) {
        try {
          localStorage.setItem(index, 'x'.repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    await typeAttribute(page, 'alt', 'A description that does not fit');
    await waitForText(page, '#save-status', 'could not save');
  });
});

describe('playground links', () => {
  it('shares the settings of a model opened by URL', async () => {
    const page = await openPlayground();
    await page.click('[aria-label=Blue]');
    await dragViewer(page, 50, 30);
    await page.browserContext().overridePermissions(new URL(page.url()).origin, []);
    await page.click('#share');
    const link = await (await page.waitForSelector('#message a')).evaluate(({ href }) => href);
    const pixels = await capturePixels(page);
    assert.ok(countPixels(pixels, isBlue) > 1000);
    assertSamePixels(await capturePixels(await waitForPlayground(await openPage(link))), pixels);
  });

  it('takes only known attributes and part styles from a link', async () => {
    const path = createLinkPath({
      attributes: {
        src: 'models/cube.obj',
        onload: 'alert(1)',
        style: 'display: none',
        constructor: 'x',
        exposure: 2,
        color: 'banana',
      },
      parts: {
        'material) {} body { display: none } a:is(b': { hidden: true },
        'material-red': {
          color: 'red; background: url(x)',
          roughness: 0.5,
          'background-image': 'url(x)',
        },
        'group-cube': null,
      },
      hotspots: [{ label: 'Injected', position: '0 0 0' }],
      localModel: { files: [] },
    });
    const page = await waitForPlayground(await openPage(path));
    assert.equal(
      await readSnippet(page),
      `<script type="module" src="lit-model.js"></script>
<lit-model src="models/cube.obj"></lit-model>
<style>
  lit-model::part(material-red) { --lit-model-roughness: 0.5; }
</style>`,
    );
    await page.evaluate(() => (location.hash = '#settings=%7B'));
    await waitForText(page, '#message', 'damaged');
    assert.match(await readSnippet(page), /cube.obj/);
  });
});
