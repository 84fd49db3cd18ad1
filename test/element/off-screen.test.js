import { expect } from 'chai';
import { expectNear } from '../support/assertions.js';
import { registerCleanup } from '../support/cleanup.js';
import { RED } from '../support/colors.js';
import { appendSpacer, getShadowPart, loadModel, startLoad } from '../support/dom.js';
import { trackBuffers } from '../support/gpu-memory.js';
import { createModelFiles, createSphereObj } from '../support/models.js';
import {
  computeMaxDifference,
  readCanvasPixels,
  readSnapshotPixels,
  waitForPixels,
} from '../support/pixels.js';
import { recordEvents } from '../support/spies.js';
import { RED_TEXTURED_FILES } from '../support/textures.js';
import { AMBIENT_ONLY } from '../support/views.js';
import { waitForFrames, waitUntil } from '../support/wait.js';

const waitForCanvasRelease = (element) =>
  waitUntil(() => {
    const { width, height } = getShadowPart(element, 'canvas');
    return width === 1 && height === 1;
  });

function expectPrintedSynchronously(element) {
  dispatchEvent(new Event('beforeprint'));
  registerCleanup(() => dispatchEvent(new Event('afterprint')));
  const pixels = readCanvasPixels(element);
  expect(pixels.width).to.be.at.least(200);
  expectNear(pixels.getSilhouettePixel(0.5, 0.5), RED);
}

describe('an element far off screen', () => {
  it('frees its canvas and GL buffers, and restores them when scrolled back', async () => {
    const liveBuffers = trackBuffers();
    const { element, directory } = await startLoad(
      createModelFiles(createSphereObj(30), 'Kd 1 0 0'),
    );
    await element.ready;
    const expected = await waitForPixels(element);
    expect(liveBuffers.size).to.be.above(0);
    const events = recordEvents(element, 'load', 'progress');
    appendSpacer().scrollIntoView(false);
    await waitForCanvasRelease(element);
    await waitUntil(() => liveBuffers.size === 0);
    expect([element.offsetWidth, element.offsetHeight]).to.eql([200, 200]);
    element.scrollIntoView();
    await waitUntil(() => computeMaxDifference(readCanvasPixels(element), expected) <= 2);
    expect([events.length, await directory.countRequests('model.obj')]).to.eql([0, 1]);
  });

  it('supports toBlob after its canvas is freed', async () => {
    const element = await loadModel(RED_TEXTURED_FILES, AMBIENT_ONLY);
    appendSpacer().scrollIntoView(false);
    await waitForCanvasRelease(element);
    const pixels = await readSnapshotPixels(element);
    expect(pixels.width).to.equal(200);
    expectNear(pixels.getSilhouettePixel(0.5, 0.5), RED);
  });

  it('renders synchronously on beforeprint if it was never visible', async () => {
    appendSpacer();
    const element = await loadModel(RED_TEXTURED_FILES, AMBIENT_ONLY);
    await waitForFrames(3);
    expectPrintedSynchronously(element);
  });

  it('renders synchronously on beforeprint after its canvas is freed', async () => {
    const element = await loadModel(RED_TEXTURED_FILES, AMBIENT_ONLY);
    appendSpacer().scrollIntoView(false);
    await waitForCanvasRelease(element);
    expectPrintedSynchronously(element);
  });
});
