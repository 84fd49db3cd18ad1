import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import {
  addHotspot,
  dragViewer,
  dropModel,
  openPlayground,
  readSnippet,
  readText,
  selectChip,
  typeAttribute,
  waitForText,
} from '../support/playground.js';
import { createSeededRandom } from '../support/random.js';
import {
  assertSamePixels,
  capturePixels,
  computeMismatchRatio,
  countPixels,
  downloadByClick,
  openSnippet,
  writeDirectory,
} from '../support/site.js';

const readOrbit = (page) =>
  page.$eval('#viewer', (viewer) => {
    const { theta, phi } = viewer.getCameraOrbit();
    return [theta, phi].map((radians) => (radians * 180) / Math.PI);
  });

async function assertSnippetMatches(page, message) {
  const [pixels, snippet] = [await capturePixels(page), await readSnippet(page)];
  const snippetPage = await openSnippet(page, snippet);
  assertSamePixels(await capturePixels(snippetPage), pixels, `${message}\n${snippet}`);
  assert.deepEqual([...page.errors, ...snippetPage.errors], []);
  await snippetPage.close();
  return pixels;
}

describe('playground controls', () => {
  it('has a control for every attribute', async () => {
    const page = await openPlayground();
    const [controls, attributes] = await page.evaluate(() => [
      [...document.querySelectorAll('attribute-field')].map(({ name }) => name),
      customElements.get('lit-model').observedAttributes,
    ]);
    assert.deepEqual(controls.toSorted(), attributes.toSorted());
  });

  it('reports an invalid value at its field, and keeps it out of the snippet', async () => {
    const page = await openPlayground();
    const snippet = await readSnippet(page);
    for (const [name, text, pattern] of [
      ['light-position', '1 2', /three numbers/],
      ['color', 'banana', /CSS colour/],
      ['field-of-view', '500', /from 1 to 170/],
      ['poster', 'javascript:void 0', /http/],
    ]) {
      await typeAttribute(page, name, text);
      assert.match(await readText(page, `#message-${name}`), pattern);
      assert.equal(await page.$eval(`#set-${name}[aria-invalid=true]`, ({ value }) => value), text);
    }
    assert.equal(await readSnippet(page), snippet);
    await page.click('#reset');
    assert.equal(await page.$('[aria-invalid=true]'), null);
  });

  it('accepts no text that the element warns about', async () => {
    const page = await openPlayground();
    const acceptedCount = await page.$$eval('attribute-field:has(textarea)', (fields) => {
      const texts = ['-1', '0', '200', 'red', '1 2', '1 2 3', 'x 5', 'auto', 'none', 'zoom'];
      return fields
        .filter(({ name }) => !/^(src|mtl|poster|environment-image)$/.test(name))
        .flatMap((field) => texts.filter((text) => !field.setValue(field.name, text))).length;
    });
    assert.ok(acceptedCount > 50);
    assert.deepEqual(page.errors, []);
  });

  it('updates the swatch from a color name, and keeps the load time', async () => {
    const page = await openPlayground();
    const stats = await readText(page, '#stats');
    assert.match(stats, /^12\striangles.*1\skB.*ms$/);
    await typeAttribute(page, 'color', 'teal');
    assert.equal(await page.$eval('[name=color] [type=color]', ({ value }) => value), '#008080');
    assert.equal(await readText(page, '#stats'), stats);
  });

  it('colors the surface that is clicked', async () => {
    const page = await openPlayground({ shading: 'unlit' });
    await page.click('#viewer');
    await page.waitForFunction(() => document.getElementById('surface').value === 'material-red');
    await page.click('[aria-label=Teal]');
    await selectChip(page, 'finish', 'Matte');
    assert.match(await readSnippet(page), /material-red\) {\s+color: #12707a;[^}]+roughness: 0.9;/);
    const isTeal = (...channels) =>
      [0x12, 0x70, 0x7a].every((value, i) => Math.abs(value - channels[i]) < 3);
    assert.ok(countPixels(await capturePixels(page), isTeal) > 1000);
  });

  it('hides only one of two groups whose part names collide', async () => {
    const page = await openPlayground();
    const obj =
      'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 2 0 0\nv 3 0 0\nv 2 1 0\ng Cube.001\nf 1 2 3\ng Cube 001\nf 4 5 6';
    await dropModel(page, [`${writeDirectory({ 'pair.obj': obj })}/pair.obj`], 'pair.obj');
    await page.click('.part-label input');
    const visibilities = await page.$eval('#viewer', (viewer) =>
      Promise.all(
        ['0.2 0.2 0', '2.2 0.2 0'].map(async (point) => (await viewer.project(point)).isVisible),
      ),
    );
    assert.deepEqual(visibilities, [false, true]);
  });

  it('sets a camera limit from the view', async () => {
    const page = await openPlayground({ 'camera-orbit': '30deg 60deg 120%' });
    for (const name of ['Lowest', 'Farthest', 'Leftmost']) await page.click(`[name=limit-${name}]`);
    assert.match(
      await readSnippet(page),
      /max-camera-orbit="auto 60deg 120%"\s+min-camera-orbit="30deg auto auto"/,
    );
    await dragViewer(page, -20, -80);
    const [theta, phi] = await readOrbit(page);
    assert.ok(theta > 31 && Math.abs(phi - 60) < 1e-6, `${theta} ${phi}`);
  });

  it('makes a tour stop from the view', async () => {
    const page = await openPlayground({ 'camera-orbit': '30deg 60deg 120%' });
    await addHotspot(page, 'Corner');
    await page.click('[name=tour-stop]');
    await page.click('#reset-view');
    assert.doesNotMatch(await readSnippet(page), /\scamera-orbit/);
    await page.locator('#viewer button').click();
    await waitForText(page, '#snippet', ' camera-orbit="30deg 60deg 120%"');
  });

  it("follows the element's own toolbar", async () => {
    const page = await openPlayground({ toolbar: 'section' });
    await page.click('#viewer >>> [part~=button-section]');
    await waitForText(page, '#snippet', 'section="z 50%"');
  });

  it('reports a denied clipboard and a missing poster, and saves a poster', async () => {
    const page = await openPlayground({ shading: 'unlit' });
    await page.browserContext().overridePermissions(new URL(page.url()).origin, []);
    await page.click('#snippet button');
    await waitForText(page, '#snippet [role=status]', 'clipboard is blocked');
    assert.equal(await page.evaluate(() => getSelection().toString()), await readSnippet(page));
    await typeAttribute(page, 'poster', 'absent.webp');
    await waitForText(page, '#message-poster', 'No image');
    assert.equal((await downloadByClick(page, '#save-poster')).toString('latin1', 8, 12), 'WEBP');
  });
});

describe('playground snippet', () => {
  it('has the view on screen after a drag and a change of up, an undo, or an empty orbit', async () => {
    const page = await openPlayground({ src: 'models/vessel.obj' });
    const initialPixels = await capturePixels(page);
    await dragViewer(page, 60, 40);
    assert.ok(computeMismatchRatio(await capturePixels(page), initialPixels) > 0.01);
    await page.click('#undo');
    assertSamePixels(await capturePixels(page), initialPixels);
    await dragViewer(page, 60, 40);
    await selectChip(page, 'up', 'z');
    await assertSnippetMatches(page, 'After a change of up');
    await dragViewer(page, -90, 10);
    await typeAttribute(page, 'camera-orbit', '');
    await assertSnippetMatches(page, 'After an empty orbit');
  });

  it('has the angle at which auto-rotate stopped', async () => {
    const page = await openPlayground(
      { 'camera-orbit': '0deg 70deg', 'auto-rotate': '' },
      { hasMotion: true },
    );
    await page.waitForFunction(
      () => document.getElementById('viewer').getCameraOrbit().theta < -0.2,
    );
    await page.click('#set-auto-rotate');
    assert.ok((await readOrbit(page))[0] < -11);
    await assertSnippetMatches(page, 'After auto-rotate');
  });

  const TEXT_VALUES = {
    color: ['teal', 'banana', ''],
    exposure: ['0.6', '1.8', '-1'],
    'field-of-view': ['15', '60', '500', ''],
    'camera-orbit': ['100deg 40deg 130%', '400deg 100deg', 'up', ''],
    'camera-target': ['5 0 10', ''],
    'light-position': ['-2 3 4', '1 2', ''],
    section: ['x 40%', '-y 60%'],
    explode: ['0.8', ''],
    ground: ['pink', ''],
  };
  const CLICK_TARGETS = [
    '#undo',
    '#undo',
    '#redo',
    '#reset-view',
    '#set-shadow',
    '#toggle-edges',
    '#set-dimensions',
  ];
  const firstSeed = Number(process.env.SEED ?? 1);

  for (const seed of [firstSeed, firstSeed + 1, firstSeed + 2]) {
    it(`gives the same picture after the random edits of seed ${seed}`, async () => {
      const random = createSeededRandom(seed);
      const pickItem = (items) => items[Math.floor(random() * items.length)];
      const page = await openPlayground({ src: 'models/gearbox.obj' });
      const clickAny = async (selector) => pickItem(await page.$$(selector)).click();
      const typeAny = () => {
        const name = pickItem(Object.keys(TEXT_VALUES));
        return typeAttribute(page, name, pickItem(TEXT_VALUES[name]));
      };
      const dragAny = async () => {
        const button = pickItem(['left', 'left', 'right']);
        // A rotation against a limit may move nothing, and so fire no event to wait for.
        const hasLimit = await page.$('.limits [aria-pressed=true]');
        const [deltaX, deltaY] = [random() * 120 - 60, random() * 80 - 40];
        await dragViewer(page, deltaX, deltaY, hasLimit ? 'right' : button);
      };
      const edits = [
        typeAny,
        typeAny,
        typeAny,
        dragAny,
        dragAny,
        () => page.click(pickItem(CLICK_TARGETS)),
        () => page.click(pickItem(CLICK_TARGETS)),
        () => clickAny('[name=up]'),
        () => clickAny('[name=lighting], [name=finish], .palette button'),
        () => clickAny('.part-label input'),
        () => clickAny('.limits button'),
        () => page.select('#set-projection', pickItem(['perspective', 'orthographic'])),
      ];
      const initialPixels = await capturePixels(page);
      const mismatchRatios = [];
      for (let round = 0; round < 2; round++) {
        for (let step = 0; step < 10; step++) await pickItem(edits)();
        const pixels = await assertSnippetMatches(page, `Round ${round}`);
        mismatchRatios.push(computeMismatchRatio(pixels, initialPixels));
      }
      assert.ok(Math.max(...mismatchRatios) > 0.01);
    });
  }
});
