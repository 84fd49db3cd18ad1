// Measures the error against path-traced images. DIRECTORY has scenes.json, the panoramas, and
// NAME/model.obj and NAME/reference.png for each scene.
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { createPageHandler, startServer } from '../../demo/serve.js';
import { launchChrome } from '../support/browser.js';

const { positionals, values: options } = parseArgs({
  allowPositionals: true,
  options: { attributes: { type: 'string', default: '' } },
});
const [directory] = positionals;
if (!directory) {
  console.error(
    'Usage: npm run bench:reference -- DIRECTORY [--attributes "occlusion-intensity=0"]',
  );
  process.exit(2);
}

/** Evaluated in the browser. Appends the render, the reference and their difference, times 4. */
async function measureScene({ name, ...attributes }, extraAttributes) {
  const readCanvas = async (blob) => {
    const bitmap = await createImageBitmap(blob);
    const { width, height } = bitmap;
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    const context = canvas.getContext('2d');
    context.drawImage(bitmap, 0, 0);
    return { canvas, context, image: context.getImageData(0, 0, width, height) };
  };
  const referenceBlob = await (await fetch(`/scenes/${name}/reference.png`)).blob();
  const reference = await readCanvas(referenceBlob);
  const { width, height, data: expected } = reference.image;

  const column = document.body.appendChild(document.createElement('div'));
  column.innerHTML = `<lit-model up="y" ${extraAttributes}></lit-model>`;
  const element = column.firstChild;
  element.style.cssText = `width: ${width}px; height: ${height}px`;
  for (const [key, value] of Object.entries(attributes))
    element.setAttribute(key, key === 'environment-image' ? `/scenes/${value}` : value);
  element.src = `/scenes/${name}/model.obj`;
  const startTime = performance.now();
  const { warnings } = await element.ready;
  if (warnings.length) throw new Error(warnings[0].message);
  const render = await readCanvas(await element.toBlob());
  const durationMs = Math.round(performance.now() - startTime);

  const difference = await readCanvas(referenceBlob);
  let [sum, signedSum, count] = [0, 0, 0];
  for (let i = 0; i < expected.length; i++) {
    if (i % 4 === 3 || expected[i | 3] < 255) continue;
    const error = render.image.data[i] - expected[i];
    difference.image.data[i] = 128 + 4 * error;
    [sum, signedSum, count] = [sum + Math.abs(error), signedSum + error, count + 1];
  }
  difference.context.putImageData(difference.image, 0, 0);
  column.replaceChildren(render.canvas, reference.canvas, difference.canvas);
  return { error: sum / count, bias: signedSum / count, durationMs };
}

const server = await startServer({
  '/dist/': 'dist',
  '/scenes/': directory,
  '/': createPageHandler(`<style>body { display: flex; margin: 0 } canvas { display: block }</style>
    <script type="module" src="/dist/lit-model.js"></script>`),
});
const browser = await launchChrome();
try {
  const page = await browser.newPage();
  await page.goto(server.url);
  const scenes = JSON.parse(readFileSync(join(directory, 'scenes.json'), 'utf8'));
  let errorSum = 0;
  console.log('| Scene | Error | Bias | Time to converge (ms) |\n| --- | --- | --- | --- |');
  for (const scene of scenes) {
    const { error, bias, durationMs } = await page.evaluate(
      measureScene,
      scene,
      options.attributes,
    );
    console.log(`| ${scene.name} | ${error.toFixed(1)} | ${bias.toFixed(1)} | ${durationMs} |`);
    errorSum += error;
  }
  console.log(`| Mean | ${(errorSum / scenes.length).toFixed(2)} | | |`);
  mkdirSync('.cache', { recursive: true });
  await page.screenshot({ path: '.cache/reference.png', fullPage: true });
  console.log('The images are in .cache/reference.png');
} finally {
  await browser.close();
  server.close();
}
