import { expect } from 'chai';
import { expectNear } from '../../support/assertions.js';
import { encodeGray, TRANSPARENT } from '../../support/colors.js';
import { loadModel, setAttributes } from '../../support/dom.js';
import {
  createBoxObj,
  createModelFiles,
  createRectangleObj,
  createSphereObj,
  UV_SQUARE,
} from '../../support/models.js';
import { computeMaxDifference, waitForPixels } from '../../support/pixels.js';
import { createPng } from '../../support/textures.js';
import { AMBIENT_ONLY, ORTHO_VIEW, projectToPixel, TOP_VIEW } from '../../support/views.js';

const OCCLUDER_AND_RECEIVER =
  createRectangleObj(-1.5, -1.5, 1.5, 1.5) + createRectangleObj(-0.25, -0.25, 0.25, 0.25, 0.8);
const SHADOW_LIGHTING = 'shadow ambient-color="#444" color="#fff" light-intensity="0.5"';
const AMBIENT_LINEAR = 0.0578;

describe('shadow pass', () => {
  for (const shading of ['blinn-phong', 'gouraud']) {
    it(`casts a shadow from a directional light with ${shading} shading`, async () => {
      const element = await loadModel(
        OCCLUDER_AND_RECEIVER,
        `${ORTHO_VIEW} ${SHADOW_LIGHTING} shading="${shading}" light-type="directional" light-position="1 0 1"`,
      );
      const pixels = await waitForPixels(element);
      expectNear(pixels.getPixel(...projectToPixel(-0.8, 0)), encodeGray(AMBIENT_LINEAR));
      expectNear(
        pixels.getPixel(...projectToPixel(0.8, 0)),
        encodeGray(AMBIENT_LINEAR + 0.5 * Math.SQRT1_2),
      );
      expectNear(
        (await waitForPixels(setAttributes(element, { shadow: null }))).getPixel(
          ...projectToPixel(-0.8, 0),
        ),
        encodeGray(AMBIENT_LINEAR + 0.5 * Math.SQRT1_2),
      );
    });
  }

  it('casts a shadow from a point light outside or inside the bounding sphere', async () => {
    for (const [position, x] of [
      ['4 0 4.8', -0.8],
      ['0.4 0 1.2', -0.8],
    ]) {
      const pixels = await waitForPixels(
        await loadModel(
          OCCLUDER_AND_RECEIVER,
          `${ORTHO_VIEW} ${SHADOW_LIGHTING} light-space="file" light-position="${position}"`,
        ),
      );
      expectNear(pixels.getPixel(...projectToPixel(x, 0)), encodeGray(AMBIENT_LINEAR));
      expect(pixels.getPixel(...projectToPixel(0.8, 0))[0]).to.be.above(160);
    }
  });

  it('produces no shadow acne at any model scale or surface slope', async () => {
    for (const scale of ['', 'e-6', 'e6']) {
      const element = await loadModel(
        createSphereObj(40).replace(/\.\d+/g, `$&${scale}`),
        `${SHADOW_LIGHTING} light-position="3 2 1"`,
      );
      const shadowedPixels = await waitForPixels(element);
      expect(
        computeMaxDifference(
          shadowedPixels,
          await waitForPixels(setAttributes(element, { shadow: null })),
        ),
      ).to.be.below(8);
    }
  });

  it('applies alpha cutouts, and renders only the shadow on an uncolored ground', async () => {
    const cutoutObj = `${UV_SQUARE.replace(/(?<=^v .*) 0$/gm, ' 0.5')}v 0 0 -0.5\np 5`;
    const files = createModelFiles(cutoutObj, 'map_d a.png', {
      'a.png': createPng((u) => Array(3).fill(u < 0.5 ? 255 : 0)),
    });
    const pixels = await waitForPixels(
      await loadModel(
        files,
        `${TOP_VIEW} ground ${SHADOW_LIGHTING} light-type="directional" light-position="0 1 1"`,
      ),
    );
    const [red, , , alpha] = pixels.getPixel(...projectToPixel(-0.5, 1.3));
    expect([red, alpha > 100]).to.eql([0, true]);
    expectNear(pixels.getPixel(...projectToPixel(0.5, 1.3)), TRANSPARENT);
  });

  it('casts a contact shadow under studio lighting that fades out before the canvas edge', async () => {
    const pixels = await waitForPixels(await loadModel(createBoxObj(1, 0.3, 0.5), 'ground shadow'));
    const unshadowedPixels = await waitForPixels(
      await loadModel(createBoxObj(1, 0.3, 0.5), AMBIENT_ONLY),
    );
    expect(pixels.area).to.be.above(unshadowedPixels.area * 1.02);
    for (let i = 0; i < 200; i++)
      expect(Math.max(pixels.getPixel(i, 199)[3], pixels.getPixel(199, i)[3])).to.be.below(2);
  });
});
