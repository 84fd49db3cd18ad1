// The actions of a user of the playground.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dropFiles, openPage, writeDirectory } from './site.js';

const readSample = (name) => readFileSync(`demo/models/${name}`);

export const VESSEL_FILES = Object.fromEntries(
  ['vessel.obj', 'vessel.mtl', 'vessel.png'].map((name) => [name, readSample(name)]),
);

/** Writes a textured model whose texture path resolves among local files, but not on a server. */
export const writeMisplacedModel = () =>
  join(
    writeDirectory({
      'vase #1/meshes/vessel.obj': VESSEL_FILES['vessel.obj'],
      'vase #1/meshes/vessel.mtl': 'newmtl porcelain\nmap_Kd C:\\work\\GLAZE.png\nPr 0.3',
      'vase #1/materials/glaze.png': VESSEL_FILES['vessel.png'],
      'vase #1/notes.txt': 'Not part of the model.',
    }),
    'vase #1',
  );

/** Matches the cobalt pattern of the vessel's texture. */
export const isBlue = (red, green, blue) => blue > red + 50 && blue > green + 30;

/** A 2 × 1 Radiance file: red light from one side, and dim grey from the other. */
export const PANORAMA = Buffer.concat([
  Buffer.from('#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n'),
  Buffer.from([200, 40, 40, 130, 128, 128, 128, 128]),
]);

export const readText = (page, selector) =>
  page.$eval(selector, (element) => element.textContent.trim());

export const readSnippet = (page) => readText(page, '#snippet code');

export const waitForText = (page, selector, text) =>
  page.waitForFunction(
    (query, expected) => document.querySelector(query)?.textContent.includes(expected),
    { polling: 'mutation' },
    selector,
    text,
  );

/** Waits for the model, and expands every section. */
export async function waitForPlayground(page) {
  await page.waitForSelector('#publish:enabled');
  await page.$$eval('details', (sections) => sections.forEach((section) => (section.open = true)));
  return page;
}

export const createLinkPath = (settings) =>
  `/playground.html#settings=${encodeURIComponent(JSON.stringify({ version: 1, ...settings }))}`;

/** Opens the playground on a small model, which renders faster than the default one. */
export const openPlayground = async (attributes, options) =>
  waitForPlayground(
    await openPage(
      createLinkPath({ attributes: { src: 'models/cube.obj', ...attributes } }),
      options,
    ),
  );

/** Drops `paths`, and waits until the snippet contains `expectedText`. */
export async function dropModel(page, paths, expectedText) {
  await dropFiles(page, paths);
  await waitForText(page, '#snippet', expectedText);
  await page.waitForSelector('#publish:enabled');
}

export async function typeAttribute(page, name, text) {
  await page.focus(`#set-${name}`);
  await page.$eval(`#set-${name}`, (field) => field.select());
  await page.keyboard.press('Backspace');
  if (text) await page.keyboard.sendCharacter(text);
  await page.keyboard.press('Enter');
}

export const selectChip = (page, name, value) => page.click(`[name=${name}][value="${value}"]`);

/** Drags from the element's center, and waits for the frame that reports the camera. */
export async function dragViewer(page, deltaX, deltaY, button = 'left') {
  const { x, y, width, height } = await (await page.$('#viewer')).boundingBox();
  const [startX, startY] = [x + width / 2, y + height / 2];
  const handle = await page.evaluateHandle(() => ({
    moved: new Promise((resolve) =>
      document
        .getElementById('viewer')
        .addEventListener('camera-change', ({ source }) => source === 'user' && resolve()),
    ),
  }));
  await page.mouse.move(startX, startY);
  await page.mouse.down({ button });
  await page.mouse.move(startX + deltaX, startY + deltaY);
  await page.mouse.up({ button });
  await handle.evaluate(({ moved }) => moved);
}

export async function addHotspot(page, label) {
  await page.click('#add-hotspot');
  await page.click('#viewer');
  await page.waitForSelector('.hotspot input:focus');
  await page.keyboard.sendCharacter(label);
}

export async function reloadPlayground(page) {
  await page.waitForSelector('#save-status[data-status=saved]');
  await page.reload();
  await waitForPlayground(page);
}
