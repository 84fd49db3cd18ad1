import { expect } from 'chai';
import { expectNear } from '../support/assertions.js';
import { RED } from '../support/colors.js';
import { loadModel } from '../support/dom.js';
import { createBoxObj } from '../support/models.js';
import { readBlobPixels, waitForPixels } from '../support/pixels.js';
import { AMBIENT_ONLY } from '../support/views.js';
import { waitForFrames } from '../support/wait.js';

describe('camera framing', () => {
  for (const halfExtents of [
    [1, 1, 1],
    [5, 0.5, 1],
    [0.1, 4, 0.1],
    [3, 0.01, 3],
  ]) {
    it(`fits a ${halfExtents.join(' by ')} box to the viewport without clipping`, async () => {
      const element = await loadModel(createBoxObj(...halfExtents));
      // Easing is disabled outside the viewport.
      element.style.marginTop = '2000px';
      await waitForFrames(3);
      for (const phi of [0, 40, 72, 90, 150]) {
        let maxFillRatio = 0;
        for (let theta = 0; theta < 180; theta += 22.5) {
          element.cameraOrbit = `${theta} ${phi}`;
          const { left, top, right, bottom } = await readBlobPixels(
            await element.toBlob({ width: 120, height: 90 }),
          );
          expect(Math.min(left, top, 120 - right, 90 - bottom)).to.be.at.least(2);
          maxFillRatio = Math.max(
            maxFillRatio,
            1 - Math.min(left, 120 - right) / 60,
            1 - Math.min(top, 90 - bottom) / 45,
          );
        }
        expect(maxFillRatio).to.be.above(0.6);
      }
    });
  }

  it('maps each up axis to screen up', async () => {
    for (const up of ['x', 'y', 'z', '-x', '-y', '-z']) {
      const topVertex = ['x', 'y', 'z'].map((axis) =>
        up.endsWith(axis) ? (up.length > 1 ? -9 : 9) : 0,
      );
      const element = await loadModel(
        `${createBoxObj(1, 1, 1)}v ${topVertex.join(' ')} 1 0 0\np 9`,
        `${AMBIENT_ONLY} up="${up}" camera-orbit="20deg 90deg"`,
      );
      const pixels = await waitForPixels(element);
      expectNear(pixels.getPixel(100, pixels.top + 2), RED);
      element.remove();
    }
  });
});
