import { expect } from 'chai';
import { expectNear } from '../support/assertions.js';
import { TRANSPARENT } from '../support/colors.js';
import { loadModel } from '../support/dom.js';
import { createModelFiles, UV_SQUARE } from '../support/models.js';
import { computeInteriorMean, readSnapshotPixels } from '../support/pixels.js';
import { createPng } from '../support/textures.js';
import { AMBIENT_ONLY, ORTHO_VIEW } from '../support/views.js';

describe('a cutout that is finer than a pixel', () => {
  const color = [40, 160, 80];
  for (const opaqueColumnCount of [1, 3]) {
    it(`keeps its color and a coverage of ${opaqueColumnCount}/4 at any size`, async () => {
      const image = createPng(
        (u) => (Math.floor(u * 1024) % 4 < opaqueColumnCount ? color : TRANSPARENT),
        1024,
        1024,
      );
      const element = await loadModel(
        createModelFiles(UV_SQUARE, 'map_Kd a.png', { 'a.png': image }),
        `${ORTHO_VIEW} ${AMBIENT_ONLY}`,
      );
      for (const width of [40, 100, 200, 400]) {
        const mean = computeInteriorMean(await readSnapshotPixels(element, { width }));
        expect(mean.alpha, `alpha at ${width} px`).to.be.closeTo(opaqueColumnCount / 4, 0.1);
        expectNear(mean.color, color, 8);
      }
    });
  }
});
