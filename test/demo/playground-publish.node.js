import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { unzipSync, zipSync } from 'fflate';
import {
  addHotspot,
  dragViewer,
  dropModel,
  isBlue,
  openPlayground,
  PANORAMA,
  readSnippet,
  readText,
  reloadPlayground,
  selectChip,
  typeAttribute,
  waitForText,
  writeMisplacedModel,
} from '../support/playground.js';
import {
  assertSamePixels,
  capturePixels,
  countPixels,
  downloadByClick,
  openDirectory,
  writeDirectory,
} from '../support/site.js';

/** Quantization moves a few edge pixels. */
const MAX_GLB_MISMATCH = 0.01;
const MARKUP_TEXT = '</title></lit-model><img src=x onerror="alert(1)"> &amp; "é"';

/** Publishes a variant, and returns the files of the zip. */
async function publishVariant(page, variantName) {
  if (!(await page.$('dialog'))) await page.click('#publish');
  await page.locator(`[name=variant][value=${variantName}]`).click();
  const outcome = await page.waitForSelector(
    '#download:enabled, .choice:has(:checked) .field-message',
  );
  assert.match(await outcome.evaluate(({ textContent }) => textContent), /Download/);
  return unzipSync(await downloadByClick(page, '#download'));
}

/** Serves `files`, and asserts that they give `expectedPixels` with no failed request. */
async function assertSiteMatches(files, expectedPixels, maxRatio) {
  const site = await openDirectory(writeDirectory(files));
  assertSamePixels(await capturePixels(site), expectedPixels, '', maxRatio);
  const warnings = await site.$eval('lit-model', ({ model }) => model.warnings);
  assert.deepEqual([...warnings, ...site.errors, ...site.failedUrls], []);
  return site;
}

const listScripts = (files) =>
  Object.keys(files)
    .filter((path) => path.endsWith('.js'))
    .toSorted();

describe('publishing from the playground', () => {
  it('publishes a dropped, tuned and reloaded model with the same picture', async () => {
    const page = await openPlayground();
    await dropModel(page, [writeMisplacedModel()], 'vessel.obj');
    assert.ok(countPixels(await capturePixels(page), isBlue) > 100);
    await dropModel(
      page,
      [`${writeDirectory({ 'red sky.hdr': PANORAMA })}/red sky.hdr`],
      'sky.hdr',
    );
    await typeAttribute(page, 'alt', MARKUP_TEXT);
    await selectChip(page, 'lighting', 'Cool');
    await selectChip(page, 'finish', 'Gloss');
    await dragViewer(page, 70, 25);
    await addHotspot(page, MARKUP_TEXT);
    const [snippet, pixels] = [await readSnippet(page), await capturePixels(page)];

    await reloadPlayground(page);
    assert.equal(await readSnippet(page), snippet);
    assertSamePixels(await capturePixels(page), pixels);

    const files = await publishVariant(page, 'original');
    assert.deepEqual(Object.keys(files).toSorted(), [
      'environment/red sky.hdr',
      'index.html',
      'lit-model-panorama.js',
      'lit-model.js',
      'model/GLAZE.png',
      'model/vessel.mtl',
      'model/vessel.obj',
      'poster.webp',
    ]);
    const kilobytes = Math.ceil(Buffer.concat(Object.values(files)).length / 1000);
    assert.match(await readText(page, '.sizes'), new RegExp(`page ${kilobytes} kB`));
    // 10 Mbit/s is 1250 kB/s.
    assert.equal(await readText(page, '.download-time'), `${(kilobytes / 1250).toFixed(1)} s`);
    const site = await assertSiteMatches(files, pixels);
    assert.deepEqual(
      await site.$eval('lit-model', ({ alt, textContent }) => [
        document.title,
        alt,
        textContent.trim(),
        document.images.length,
      ]),
      [MARKUP_TEXT, MARKUP_TEXT, MARKUP_TEXT, 0],
    );
    await assertSiteMatches(await publishVariant(page, 'optimized'), pixels, MAX_GLB_MISMATCH);
    const isOnThisMachine = (url) => /^(data:|blob:|http:\/\/127\.0\.0\.1:)/.test(url);
    assert.ok(page.requestedUrls.every(isOnThisMachine));
    assert.deepEqual(page.errors, []);
  });

  for (const up of ['z', 'x', '-x', '-y', '-z']) {
    it(`keeps the view, section, light and hotspots of a GLB with up="${up}"`, async () => {
      const page = await openPlayground({
        src: 'models/gearbox.obj',
        up,
        'camera-target': '4 -6 8',
        section: '1 2 3 70%',
        'light-position': '200 300 -100',
        'light-space': 'file',
      });
      await page.click('.part-label input');
      await addHotspot(page, 'Stop');
      await page.click('[name=tour-stop]');
      const pixels = await capturePixels(page);
      const positions = [];
      for (const variantName of ['original', 'optimized']) {
        const site = await assertSiteMatches(
          await publishVariant(page, variantName),
          pixels,
          MAX_GLB_MISMATCH,
        );
        positions.push(
          await site.$eval('lit-model', async (element) => {
            const { position, cameraTarget } = element.firstElementChild.dataset;
            const points = [await element.project(position), await element.project(cameraTarget)];
            return points.flatMap(({ clientX, clientY }) => [clientX, clientY]);
          }),
        );
        await site.close();
      }
      // The click was at the center of the view, which is also the target, in a 900 × 640 page.
      for (const position of positions)
        assert.ok(
          position.every((value, i) => Math.abs(value - [450, 320][i % 2]) < 3),
          `${position}`,
        );
    });
  }

  it('previews and publishes a lighter model', async () => {
    const page = await openPlayground({ src: 'models/car.obj', shading: 'unlit' });
    const pixels = await capturePixels(page);
    const files = await publishVariant(page, 'light');
    await waitForText(page, 'figcaption', 'Lighter GLB');
    assert.deepEqual(listScripts(files), [
      'lit-model-gltf.js',
      'lit-model-meshopt.js',
      'lit-model.js',
    ]);
    const site = await assertSiteMatches(files, pixels, MAX_GLB_MISMATCH);
    const readTriangles = ({ model }) => model.triangles;
    const triangles = await site.$eval('lit-model', readTriangles);
    assert.ok(triangles < 20_000, `${triangles}`);
    assert.equal(await page.$eval('dialog lit-model', readTriangles), triangles);
  });

  it('publishes the library that mtl names', async () => {
    const page = await openPlayground({
      src: 'models/vessel.obj',
      mtl: 'models/vessel.mtl?other',
      shading: 'unlit',
    });
    const pixels = await capturePixels(page);
    assert.ok(countPixels(pixels, isBlue) > 100);
    await assertSiteMatches(await publishVariant(page, 'original'), pixels);
  });

  const SQUARE = 'v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0.5 0.5\nusemtl paint\nf 1/1 2/1 3/1 4/1';
  const BLUE_TGA = Buffer.from([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 255, 0, 0]);
  const triangleBuffer = Buffer.from(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0).buffer);
  const CASES = {
    'an STL': [
      {
        'a.stl':
          'solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 1\nendloop\nendfacet\nendsolid a\n',
      },
      [],
    ],
    'a PLY': [
      {
        'a.ply':
          'ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n',
      },
      [],
    ],
    'a glTF with a misplaced buffer': [
      {
        'a.gltf': JSON.stringify({
          asset: { version: '2.0' },
          scenes: [{ nodes: [0] }],
          nodes: [{ mesh: 0 }],
          meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
          accessors: [
            {
              bufferView: 0,
              componentType: 5126,
              count: 3,
              type: 'VEC3',
              min: [0, 0, 0],
              max: [1, 1, 0],
            },
          ],
          bufferViews: [{ buffer: 0, byteLength: 36 }],
          buffers: [{ uri: 'data/a%20b.bin', byteLength: 36 }],
        }),
        'a b.bin': triangleBuffer,
      },
      ['gltf'],
    ],
    'a default library, and a TGA above its directory': [
      { 'a.obj': SQUARE, 'a.mtl': 'newmtl paint\nmap_Kd ../maps/b.tga', 'b.tga': BLUE_TGA },
      ['tga'],
    ],
    'a zip': [
      { 'a.zip': zipSync({ 'a.obj': Buffer.from(SQUARE), 'b.tga': BLUE_TGA }) },
      ['tga', 'zip'],
    ],
    'an OBJ with an image and no library': [{ 'a.obj': SQUARE, 'b.tga': BLUE_TGA }, ['tga', 'zip']],
  };
  for (const [title, [inputFiles, decoders]] of Object.entries(CASES)) {
    it(`publishes ${title}, and only the scripts that it needs`, async () => {
      const page = await openPlayground();
      const [directory, names] = [writeDirectory(inputFiles), Object.keys(inputFiles)];
      await dropModel(
        page,
        names.map((name) => `${directory}/${name}`),
        names[0],
      );
      await page.select('#set-shading', 'unlit');
      const pixels = await capturePixels(page);
      assert.ok(countPixels(pixels, () => true) > 200);
      const files = await publishVariant(page, 'original');
      assert.deepEqual(listScripts(files), [
        ...decoders.map((name) => `lit-model-${name}.js`),
        'lit-model.js',
      ]);
      await assertSiteMatches(files, pixels);
    });
  }
});
