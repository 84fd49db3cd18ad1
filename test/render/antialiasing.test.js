import { expect } from 'chai';
import { expectNear } from '../support/assertions.js';
import { encodeGray } from '../support/colors.js';
import { loadModel } from '../support/dom.js';
import { createRectangleObj, SQUARE } from '../support/models.js';
import { getCenterPixel, waitForPixels } from '../support/pixels.js';
import { AMBIENT_ONLY, ORTHO_VIEW } from '../support/views.js';

// A mesh with more than one triangle per two pixels uses a different antialiasing path.
for (const [density, degenerateFaceCount] of [
  ['sparse', 1],
  ['dense', 25_000],
]) {
  describe(`antialiasing of a ${density} mesh`, () => {
    const padding = `v 0 0 0\n${'f -1 -1 -1\n'.repeat(degenerateFaceCount)}`;

    it('outputs alpha 128 for a half-covered pixel', async () => {
      const obj = createRectangleObj(-1, -1, 1.01, 1.01) + padding;
      const pixels = await waitForPixels(
        await loadModel(obj, `${ORTHO_VIEW} ${AMBIENT_ONLY} color="red"`),
      );
      expectNear(
        [149, 150, 151].map((x) => pixels.getPixel(x, 100)[3]),
        [255, 128, 0],
      );
      expectNear(
        [50, 49, 48].map((y) => pixels.getPixel(100, y)[3]),
        [255, 128, 0],
      );
      expectNear(pixels.getPixel(150, 100), [255, 0, 0, 128]);
    });

    it('preserves lighting and depth order', async () => {
      const obj =
        SQUARE +
        createRectangleObj(-1, -1, 1, 1, -1).replace('-4 -3 -2 -1', '-1 -2 -3 -4') +
        padding;
      const lightAttributes =
        'light-type="directional" light-position="3 0 4" specular-color="#000"';
      const element = await loadModel(
        obj,
        `${ORTHO_VIEW} ambient-color="#000" color="#fff" ${lightAttributes}`,
      );
      expectNear(await getCenterPixel(element), encodeGray(0.8));
    });

    it('renders 5 px points and 1 px lines', async () => {
      const measureArea = async (obj) =>
        (await waitForPixels(await loadModel(obj + padding, ORTHO_VIEW))).area;
      expect(await measureArea('v 1 1 0\np 1\n')).to.be.within(17, 25);
      expect(await measureArea('v -1 0.01 0\nv 1 0.01 0\nl 1 2\n')).to.be.within(95, 105);
    });
  });
}
