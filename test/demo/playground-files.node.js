import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import {
  dragViewer,
  dropModel,
  isBlue,
  openPlayground,
  PANORAMA,
  readSnippet,
  readText,
  typeAttribute,
  VESSEL_FILES,
  waitForPlayground,
  waitForText,
  writeMisplacedModel,
} from '../support/playground.js';
import {
  assertSamePixels,
  capturePixels,
  countPixels,
  dropFiles,
  openPage,
  openSnippet,
  writeDirectory,
} from '../support/site.js';

const directory = writeDirectory({
  ...VESSEL_FILES,
  'wrong.obj': '<!doctype html><title>Sign in</title>',
  'sky.hdr': PANORAMA,
  'damaged.hdr': 'Not an image',
});
const vesselPaths = Object.keys(VESSEL_FILES).map((name) => `${directory}/${name}`);

describe('opening files in the playground', () => {
  it('gives a snippet that finds a misplaced texture beside the directory', async () => {
    const page = await openPlayground();
    const modelDirectory = writeMisplacedModel();
    await (await page.$('#directory')).uploadFile(modelDirectory);
    await waitForText(page, '#snippet', 'vase%20%231/meshes/vessel.obj');
    const pixels = await capturePixels(page);
    assert.ok(countPixels(pixels, isBlue) > 100);
    const snippetPage = await openSnippet(page, await readSnippet(page), [modelDirectory]);
    assertSamePixels(await capturePixels(snippetPage), pixels);
  });

  it('keeps the model and its settings after an edit of src or crossorigin, or a wrong file', async () => {
    const page = await openPlayground();
    await dropModel(page, vesselPaths, 'vessel.obj');
    await typeAttribute(page, 'alt', 'Tuned');
    await page.click('[aria-label=Gold]');
    await dragViewer(page, 50, 30);
    const [snippet, pixels] = [await readSnippet(page), await capturePixels(page)];
    assert.doesNotMatch(snippet, /resolveUrl/);

    await typeAttribute(page, 'src', '/assets/vase.obj');
    await typeAttribute(page, 'mtl', 'other.mtl');
    assert.match(await readText(page, '#message-mtl'), /only to a model opened by URL/);
    for (const value of ['use-credentials', 'anonymous'])
      await page.select('#set-crossorigin', value);
    await dropFiles(page, [`${directory}/wrong.obj`]);
    await waitForText(page, '#message', 'wrong.obj');
    assert.equal(await readSnippet(page), snippet.replace('vessel.obj', '/assets/vase.obj'));
    assertSamePixels(await capturePixels(page), pixels);
    assert.deepEqual([...page.errors, ...page.failedUrls], []);
  });

  it('keeps part styles after a change of mtl, and drops all settings for another model', async () => {
    const page = await openPlayground({ color: 'teal' });
    await page.click('[aria-label=Gold]');
    await typeAttribute(page, 'mtl', 'models/orbit.mtl');
    assert.match(await readSnippet(page), /mtl="models\/orbit.mtl"[^]*#e0a93b/);
    await typeAttribute(page, 'exposure', 'bright');
    await page.select('#samples', 'models/vessel.obj');
    await waitForText(page, '#snippet', 'vessel.obj');
    assert.doesNotMatch(await readSnippet(page), /teal|mtl|style/);
    assert.equal(await page.$('[aria-invalid=true]'), null);
    assert.ok(countPixels(await capturePixels(page), isBlue) > 100);
  });

  it('leaves no stale state when src is empty or missing', async () => {
    const page = await openPlayground();
    for (const src of ['absent.obj', '']) {
      await typeAttribute(page, 'src', src);
      assert.equal(await readText(page, '#stats'), '');
      assert.equal(await page.$('.part-label, #save-poster:enabled, #publish:enabled'), null);
    }
    assert.equal(await page.$('#snippet'), null);
    assert.deepEqual(page.errors, []);
  });

  it('adds dropped files to a model that lacks them, and lights it with a dropped panorama', async () => {
    const page = await openPlayground();
    await dropModel(page, vesselPaths.slice(0, 1), 'vessel.obj');
    assert.match(await readText(page, '#warnings'), /vessel.mtl/);
    await dropFiles(page, vesselPaths.slice(1));
    await waitForText(page, '.snippet', 'vessel.png');
    const isRed = (red, green) => red > green + 40;
    const pixels = await capturePixels(page);
    assert.ok(countPixels(pixels, isBlue) > 100);
    assert.equal(countPixels(pixels, isRed), 0);
    await dropModel(page, [`${directory}/sky.hdr`], 'environment-image="sky.hdr"');
    assert.ok(countPixels(await capturePixels(page), isRed) > 100);
    await dropFiles(page, [`${directory}/damaged.hdr`]);
    await waitForText(
      page,
      '#message-environment-image',
      'damaged.hdr: The environment image could not be decoded',
    );
  });

  it('opens the files that are dropped on the front page', async () => {
    const page = await openPage('/');
    await Promise.all([page.waitForNavigation(), dropFiles(page, vesselPaths)]);
    await waitForText(page, '#snippet', 'src="vessel.obj"');
    assert.ok(countPixels(await capturePixels(await waitForPlayground(page)), isBlue) > 100);
  });
});
