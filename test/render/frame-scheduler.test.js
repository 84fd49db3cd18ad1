import { expect } from 'chai';
import { BLUE } from '../support/colors.js';
import { loadModel, setAttributes } from '../support/dom.js';
import { SQUARE } from '../support/models.js';
import { getCenterPixel, readCanvasPixels } from '../support/pixels.js';
import { GL_PROTOTYPE, spyOn } from '../support/spies.js';
import { AMBIENT_ONLY } from '../support/views.js';
import { waitForFrames, waitUntil } from '../support/wait.js';

describe('frame scheduler', () => {
  it('requests no frames while idle, and draws nothing outside the viewport', async () => {
    const element = await loadModel(SQUARE, AMBIENT_ONLY);
    await getCenterPixel(setAttributes(element, { color: 'red' }));
    await waitForFrames(5);
    const [frameRequests, draws] = [
      spyOn(window, 'requestAnimationFrame'),
      spyOn(GL_PROTOTYPE, 'drawElements'),
    ];
    await waitForFrames(10);
    element.style.marginTop = '3000px';
    await waitForFrames(3);
    setAttributes(element, { color: 'blue', 'auto-rotate': '' });
    await waitForFrames(10);
    expect([frameRequests.length, draws.length]).to.eql([0, 0]);
    element.scrollIntoView();
    await waitUntil(
      () => readCanvasPixels(element).getSilhouettePixel(0.5, 0.5).join() === BLUE.join(),
    );
  });
});
