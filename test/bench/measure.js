// Each measurement launches a new browser process.
import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { launchChrome } from '../support/browser.js';

export const computeMedian = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function runInNewBrowser(runTask, networkEnabled = false) {
  // Block every host except the benchmark server.
  const args = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
  // `networkEnabled` is off by default because the DevTools Network domain retains response bodies.
  const browser = await launchChrome(args, { networkEnabled });
  try {
    const [page] = await browser.pages();
    await page.setViewport({ width: 820, height: 720 });
    return await runTask(page);
  } finally {
    await browser.close();
  }
}

/** Sums `field` of /proc/PID/status over the renderer and GPU processes, in MB. */
async function readMemoryMegabytes(page, field) {
  if (!existsSync('/proc/self/status')) return NaN;
  const session = await page.browser().target().createCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const kilobytes = processInfo
    .filter(({ type }) => /renderer|gpu/i.test(type))
    .map(({ id }) =>
      Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${id}/status`, 'utf8'))[1]),
    );
  return kilobytes.reduce((a, b) => a + b) / 1024;
}

/** Evaluated in the browser. Replaces the WebGL2 draw methods with no-ops. */
export function skipDrawCalls() {
  for (const name of [
    'drawArrays',
    'drawElements',
    'drawArraysInstanced',
    'drawElementsInstanced',
  ]) {
    WebGL2RenderingContext.prototype[name] = () => {};
  }
}

/**
 * Evaluated in the browser. Defines the global `measureTask(runTask)`, which returns the elapsed
 * time and the longest main-thread stall, in ms.
 */
export function defineTimer() {
  globalThis.measureTask = async (runTask) => {
    const startTime = performance.now();
    let [lastTickTime, maxStall] = [startTime, 0];
    const recordTick = () => {
      maxStall = Math.max(maxStall, performance.now() - lastTickTime);
      lastTickTime = performance.now();
    };
    const timer = setInterval(recordTick, 4);
    const result = await runTask();
    recordTick();
    clearInterval(timer);
    return { ms: lastTickTime - startTime, maxStall, ...result };
  };
}

/** Navigates to an empty page and waits 1200 ms for the browser's startup CPU load to end. */
export async function openIdlePage(page, origin) {
  await page.goto(`${origin}/empty`);
  await delay(1200);
  await page.evaluate(defineTimer);
}

async function loadInViewer(page, origin, viewer, model, includesDrawCalls) {
  await openIdlePage(page, origin);
  const initialMemory = await readMemoryMegabytes(page, 'VmRSS');
  if (!includesDrawCalls) await page.evaluate(skipDrawCalls);
  await page.evaluate((url) => import(url).then(() => {}), `/viewers/${viewer}.js`);
  const result = await page.evaluate(
    (url, library) => measureTask(() => loadModel(url, library)),
    model.url,
    model.library,
  );
  if (result.triangles === 0) throw new Error(`${viewer} loaded 0 triangles from ${model.url}`);
  return { ...result, memory: (await readMemoryMegabytes(page, 'VmHWM')) - initialMemory };
}

export const measureLoad = (origin, viewer, model) =>
  runInNewBrowser((page) => loadInViewer(page, origin, viewer, model, false));

/** Measures the time to the first frame and, if `includesDrag`, the median frame time of a drag. */
export const measureFrames = (origin, viewer, model, includesDrag) =>
  runInNewBrowser(async (page) => {
    const { ms: firstFrame } = await loadInViewer(page, origin, viewer, model, true);
    if (!includesDrag) return { firstFrame };
    await delay(1000 + firstFrame * 2.5);
    await page.evaluate(() => {
      globalThis.frameTimes = [];
      globalThis.onFrame = () => frameTimes.push(performance.now());
    });
    await page.mouse.move(200, 300);
    await page.mouse.down();
    for (let step = 1; step < 400 && (await page.evaluate(() => frameTimes.length)) < 9; step++)
      await page.mouse.move(200 + step * 4, 300);
    const times = await page.evaluate(() => frameTimes);
    return { firstFrame, drag: computeMedian(times.slice(1).map((time, i) => time - times[i])) };
  });

/** Measures navigation to first frame, with 40 ms latency. */
export const measureColdStart = (origin, viewer, { url, library }, bitsPerSecond = 10e6) =>
  runInNewBrowser(async (page) => {
    await openIdlePage(page, origin);
    await page.emulateNetworkConditions({
      download: bitsPerSecond / 8,
      upload: bitsPerSecond / 8,
      latency: 40,
    });
    await page.goto(
      `${origin}/cold/?${new URLSearchParams({ viewer, url, library: library ?? '' })}`,
    );
    return { coldStart: await page.evaluate(() => globalThis.firstFrameTime) };
  }, true);

/** Measures one cold parse. The time for three.js excludes UTF-8 decoding. */
export const measureParse = (origin, viewer, model) =>
  runInNewBrowser(async (page) => {
    await openIdlePage(page, origin);
    const timeParse = async (isThree, url) => {
      const { OBJLoader, parseObj } = await import(
        isThree ? '/three/examples/jsm/loaders/OBJLoader.js' : '/dist/obj.js'
      );
      const input = await (await fetch(url))[isThree ? 'text' : 'bytes']();
      const startTime = performance.now();
      await (isThree ? new OBJLoader().parse(input) : parseObj(input));
      return performance.now() - startTime;
    };
    return { parse: await page.evaluate(timeParse, viewer === 'three', model.url) };
  });
