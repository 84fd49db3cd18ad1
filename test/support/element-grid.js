import { expectNear } from './assertions.js';
import { RED } from './colors.js';
import { appendHtml } from './dom.js';
import { readCanvasPixels } from './pixels.js';
import { AMBIENT_ONLY } from './views.js';

/** Loads 100 elements from `getSrc(index)`, and asserts that each renders a red center pixel. */
export async function loadElementGrid(getSrc) {
  const grid = appendHtml(
    '<div style="display: grid; grid-template-columns: repeat(10, 60px)"></div>',
  );
  const elements = Array.from({ length: 100 }, (_, i) =>
    appendHtml(`<lit-model src="${getSrc(i)}" ${AMBIENT_ONLY}></lit-model>`, grid),
  );
  await Promise.all(elements.map((element) => element.ready));
  for (const element of elements)
    expectNear(readCanvasPixels(element).getSilhouettePixel(0.5, 0.5), RED);
}
