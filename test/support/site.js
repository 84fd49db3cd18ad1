// Drives the built demo site in Chrome, for tests that run in Node.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { after, afterEach } from 'node:test';
import { unzipSync } from 'fflate';
import { startServer } from '../../demo/serve.js';
import { launchChrome } from './browser.js';

/** Only ends a test that would otherwise never finish. */
const HANG_TIMEOUT_MS = 300_000;

const rootDirectory = mkdtempSync(join(tmpdir(), 'lit-model-site-'));
const browser = await launchChrome();
const servers = [];
const contexts = [];

afterEach(() => Promise.all(contexts.splice(0).map((context) => context.close())));
after(async () => {
  await browser.close();
  for (const server of servers) server.close();
  rmSync(rootDirectory, { recursive: true });
});

/** Starts a server that lasts for the test file, and returns its origin. */
export async function serveRoutes(routes) {
  servers.push(await startServer(routes));
  return servers.at(-1).url;
}

const siteOrigin = await serveRoutes({ '/': 'site' });

/** Writes `files`, which maps paths to contents, to a new directory, and returns that. */
export function writeDirectory(files = {}) {
  const directory = mkdtempSync(join(rootDirectory, 'files-'));
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), contents);
  }
  return directory;
}

/**
 * Opens `url` with empty storage. `page.errors` collects exceptions and the element's warnings, and
 * `page.requestedUrls` and `page.failedUrls` its requests.
 */
export async function openPage(
  url,
  { width = 900, height = 640, colorScheme = 'light', hasMotion = false } = {},
) {
  const context = await browser.createBrowserContext();
  contexts.push(context);
  const page = Object.assign(await context.newPage(), {
    errors: [],
    requestedUrls: [],
    failedUrls: [],
  });
  page.on('pageerror', (error) => page.errors.push(error.message));
  page.on(
    'console',
    (message) => message.text().includes('<lit-model') && page.errors.push(message.text()),
  );
  page.on('response', (response) => {
    page.requestedUrls.push(response.url());
    if (response.status() >= 400) page.failedUrls.push(response.url());
  });
  page.setDefaultTimeout(HANG_TIMEOUT_MS);
  await page.setViewport({ width, height });
  await page.emulateMediaFeatures([
    // Reduced motion disables camera easing.
    { name: 'prefers-reduced-motion', value: hasMotion ? 'no-preference' : 'reduce' },
    { name: 'prefers-color-scheme', value: colorScheme },
  ]);
  await page.goto(new URL(url, siteOrigin).href);
  return page;
}

/** Clicks `selector`, and returns the bytes of the download that it starts. */
export async function downloadByClick(page, selector) {
  const downloadPath = writeDirectory();
  const session = await browser.target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', {
    behavior: 'allowAndName',
    browserContextId: page.browserContext().id,
    downloadPath,
    eventsEnabled: true,
  });
  const { promise, resolve } = Promise.withResolvers();
  session.on('Browser.downloadProgress', (event) => event.state !== 'inProgress' && resolve(event));
  await page.locator(selector).click();
  const { guid } = await promise;
  await session.detach();
  return readFileSync(join(downloadPath, guid));
}

/** Serves `directory` below the root of another origin, and opens its index page. */
export const openDirectory = async (directory) =>
  openPage(`${await serveRoutes({ '/sub/path/': directory })}/sub/path/`);

/** Follows the note on `page`: puts `markup` beside the offered files and copies of `paths`. */
export async function openSnippet(page, markup, paths = []) {
  const files = unzipSync(await downloadByClick(page, 'a[download]'));
  const html = `<!doctype html><meta charset="utf-8"><body style="width: 240px">${markup}`;
  const directory = writeDirectory({ ...files, 'index.html': html });
  for (const path of paths) cpSync(path, join(directory, basename(path)), { recursive: true });
  return openDirectory(directory);
}

/** Drops files or directories on the page, as the operating system does. */
export async function dropFiles(page, files) {
  const session = await page.createCDPSession();
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 200, y: 200, data });
}

/** Returns the first element's picture at 120 × 90, as premultiplied RGBA. */
export const capturePixels = (page) =>
  page.$eval('lit-model', async (element) => {
    // Without a destination, this only waits for the camera to reach its goal.
    await element.ready.then(() => element.setCamera());
    const context = new OffscreenCanvas(120, 90).getContext('2d');
    context.drawImage(
      await createImageBitmap(await element.toBlob({ width: 120, height: 90 })),
      0,
      0,
    );
    const { data } = context.getImageData(0, 0, 120, 90);
    return [...data].map((value, i) => (i % 4 === 3 ? value : (value * data[i | 3]) / 255));
  });

/** Returns how many opaque pixels satisfy `isMatch(red, green, blue)`. */
export const countPixels = (pixels, isMatch) =>
  pixels.filter((alpha, i) => i % 4 === 3 && alpha === 255 && isMatch(...pixels.slice(i - 3, i)))
    .length;

export const computeMismatchRatio = (a, b) =>
  a.filter((value, i) => Math.abs(value - b[i]) > 12).length / a.length;

export function assertSamePixels(actual, expected, message = '', maxRatio = 0.002) {
  const ratio = computeMismatchRatio(actual, expected);
  assert.ok(ratio <= maxRatio, `The mismatch ratio is ${ratio}. ${message}`);
}
