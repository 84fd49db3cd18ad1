import { expect } from 'chai';
import { expectNear } from '../support/assertions.js';
import { encodeGray, encodeSrgb } from '../support/colors.js';
import { loadModel, setAttributes } from '../support/dom.js';
import { SQUARE } from '../support/models.js';
import { getCenterPixel, waitForPixels } from '../support/pixels.js';
import { FRONT_VIEW } from '../support/views.js';

const REAR_VIEW =
  'camera-orbit="180deg 90deg" ambient-color="#000" color="#fff" light-type="directional" light-position="0 3 -4"';

describe('back faces', () => {
  for (const shading of ['blinn-phong', 'phong', 'gouraud']) {
    it(`use the front normal, negated when two-sided, with ${shading} shading`, async () => {
      const element = await loadModel(SQUARE, `${REAR_VIEW} shading="${shading}" back-color="red"`);
      expectNear(await getCenterPixel(element), encodeGray(0));
      expectNear(await getCenterPixel(setAttributes(element, { 'two-sided': '' })), [
        encodeSrgb(0.8),
        0,
        0,
        255,
      ]);
      expectNear(
        await getCenterPixel(setAttributes(element, { 'back-color': null })),
        encodeGray(0.8),
      );
      expectNear(
        await getCenterPixel(setAttributes(element, { 'two-sided': 'false' })),
        encodeGray(0),
      );
    });
  }

  it('are culled according to cull-face', async () => {
    const [front, back] = [await loadModel(SQUARE, FRONT_VIEW), await loadModel(SQUARE, REAR_VIEW)];
    const getVisibility = async (value) =>
      Promise.all(
        [front, back].map(
          async (element) =>
            (await waitForPixels(setAttributes(element, { 'cull-face': value }))).area > 0,
        ),
      );
    expect(await getVisibility('')).to.eql([true, false]);
    expect(await getVisibility('front')).to.eql([false, true]);
    expect(await getVisibility('false')).to.eql([true, true]);
    expect(await getVisibility('true')).to.eql([true, false]);
    expect(await getVisibility(null)).to.eql([true, true]);
  });
});
