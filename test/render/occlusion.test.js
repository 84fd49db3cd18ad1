import { expect } from 'chai';
import { decodeSrgb, TRANSPARENT, WHITE } from '../support/colors.js';
import { appendHtml, setAttributes } from '../support/dom.js';
import { createBoxObj, createRectangleObj, SQUARE, translateObj } from '../support/models.js';
import { computeUpwardIrradiance, encodeHdr, servePanorama } from '../support/panoramas.js';
import {
  computeFormFactor,
  createDarkFurnaceAttributes,
  createWellObj,
  decodeVisibility,
  DIFFUSE_ONLY,
  getPixelAt,
  loadSmallModel,
  readPixelAt,
} from '../support/pbr.js';
import { readSnapshotPixels } from '../support/pixels.js';
import { createSplitPng } from '../support/textures.js';
import { ORTHO_VIEW, TOP_VIEW } from '../support/views.js';

const FURNACE_VIEW = `${ORTHO_VIEW} ${await createDarkFurnaceAttributes()}`;
/** The center of a pixel on the bottom of the well, beside a lid that covers x > 0. */
const SAMPLE_X = -0.26;

async function expectVisibility(element, x, expected) {
  expect(decodeVisibility(await readPixelAt(element, x))).to.be.closeTo(expected, 0.04);
}

describe('self-shadowing', () => {
  for (const depth of [0.5, 1]) {
    it(`matches the form factor at the bottom of a well of depth ${depth}`, async () => {
      const element = await loadSmallModel(createWellObj(depth), FURNACE_VIEW);
      await expectVisibility(element, 0, computeFormFactor(depth));
      await expectVisibility(element, 0.75, 1);
    });
  }

  it('scales the blocked light by occlusion-intensity', async () => {
    const element = await loadSmallModel(createWellObj(1), FURNACE_VIEW);
    for (const intensity of [0.5, 0]) {
      element.setAttribute('occlusion-intensity', intensity);
      await expectVisibility(element, 0, 1 - intensity * (1 - computeFormFactor(1)));
    }
  });

  it('follows a group that CSS hides or moves', async () => {
    const element = await loadSmallModel(
      `g well\n${createWellObj(0.5)}g lid\n${createRectangleObj(0, -0.5, 0.5, 0.5, 0.01)}`,
      FURNACE_VIEW,
    );
    await expectVisibility(element, SAMPLE_X, computeFormFactor(0.5, SAMPLE_X, -0.5, 0));
    const style = appendHtml('<style></style>');
    for (const declaration of ['visibility: hidden', 'translate: 0.5px']) {
      style.textContent = `lit-model::part(group-lid) { ${declaration} }`;
      await expectVisibility(element, SAMPLE_X, computeFormFactor(0.5, SAMPLE_X));
    }
  });

  it('passes light through the holes of a cut-out', async () => {
    const lid = createRectangleObj(-0.5, -0.5, 0.5, 0.5, 0.01).replace(
      /f .*/,
      'vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf -4/1 -3/2 -2/3 -1/4',
    );
    const files = {
      'model.obj': `mtllib model.mtl\nusemtl well\n${createWellObj(0.5)}usemtl lid\n${lid}`,
      'model.mtl': 'newmtl well\nnewmtl lid\nmap_Kd a.png',
      'a.png': createSplitPng(TRANSPARENT, WHITE),
    };
    const element = await loadSmallModel(files, FURNACE_VIEW);
    await expectVisibility(element, SAMPLE_X, computeFormFactor(0.5, SAMPLE_X, -0.5, 0));
  });

  for (const [name, attributes] of [
    ['without own lights', ''],
    ['with an own light', 'light-position="0 5 0" light-intensity="0"'],
  ]) {
    it(`casts the shadow of a panorama's low sun ${name}`, async () => {
      const elevation = Math.PI / 9;
      const getRadiance = ([x, y]) =>
        Array(3).fill(x * Math.cos(elevation) + y * Math.sin(elevation) > 0.999 ? 1024 : 0.125);
      // The wall at x = 0.5 is 0.3 high, so its shadow ends at x = 0.5 - 0.3 / tan 20° = -0.32.
      const wall = 'v 0.5 -1 0\nv 0.5 1 0\nv 0.5 1 0.3\nv 0.5 -1 0.3\nf -4 -3 -2 -1\n';
      const element = await loadSmallModel(
        SQUARE + wall,
        `${TOP_VIEW} ${await servePanorama(encodeHdr(getRadiance))} ${DIFFUSE_ONLY} color="#303030" tone-mapping="none" exposure="20" ${attributes}`,
      );
      const pixels = await readSnapshotPixels(element);
      const getIrradiance = (x) => decodeSrgb(getPixelAt(pixels, x)[0]) / (20 * decodeSrgb(0x30));
      for (const x of [-0.6, 0.8])
        expect(getIrradiance(x)).to.be.closeTo(computeUpwardIrradiance(getRadiance), 0.05);
      for (const x of [-0.1, 0.1]) expect(getIrradiance(x)).to.be.closeTo(0.125, 0.02);
    });
  }
});

describe('ground shadow in the studio', () => {
  const loadCube = (attributes) =>
    loadSmallModel(
      translateObj(createBoxObj(0.5, 0.5, 0.5), [0, 0, -0.5]),
      `${TOP_VIEW} occlusion-intensity="0" ${attributes}`,
    );

  /** Returns the alpha of the pixels from the cube's side at x = 0.5 to the canvas's edge. */
  async function readAlphaProfile(element) {
    const { getPixel } = await readSnapshotPixels(element);
    return Array.from({ length: 36 }, (_, i) => getPixel(64 + i, 50)[3]);
  }

  it('fades to transparent without an edge, and scales with shadow-intensity', async () => {
    const element = await loadCube('ground');
    const profile = await readAlphaProfile(element);
    expect(profile[0]).to.be.above(24);
    expect(profile.at(-1)).to.be.at.most(1);
    expect(profile.findLast(Boolean)).to.be.at.most(3);
    setAttributes(element, { ground: null, 'shadow-intensity': 0.5 });
    expect((await readAlphaProfile(element))[0]).to.be.closeTo(profile[0] / 2, 3);
    element.setAttribute('shadow-intensity', 0);
    expect(Math.max(...(await readAlphaProfile(element)))).to.equal(0);
  });

  it('spreads with shadow-softness', async () => {
    const element = await loadCube('ground');
    const measureWidth = async (softness) =>
      (
        await readAlphaProfile(setAttributes(element, { 'shadow-softness': softness }))
      ).findLastIndex((alpha) => alpha > 4);
    expect(await measureWidth(1)).to.be.above((await measureWidth(0)) + 2);
  });
});
