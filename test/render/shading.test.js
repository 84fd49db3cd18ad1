import { expect } from 'chai';
import { expectNear } from '../support/assertions.js';
import { BLUE, encodeGray, RED, TRANSPARENT, WHITE } from '../support/colors.js';
import { loadModel, setAttributes } from '../support/dom.js';
import { createModelFiles, createRectangleObj, SQUARE, UV_SQUARE } from '../support/models.js';
import {
  getCenterPixel,
  readBlobPixels,
  waitForPixels,
  waitForSidePixels,
} from '../support/pixels.js';
import { createPng, createSplitPng } from '../support/textures.js';
import { AMBIENT_ONLY, ORTHO_VIEW, projectToPixel } from '../support/views.js';

const POINT_LIGHT = `${ORTHO_VIEW} ambient-color="#000" color="#fff" light-position="0 0 0.5"`;

describe('shading modes', () => {
  it('gouraud interpolates per-vertex lighting', async () => {
    const element = await loadModel(SQUARE, POINT_LIGHT);
    expectNear(await getCenterPixel(element), WHITE);
    expectNear(
      await getCenterPixel(setAttributes(element, { shading: 'gouraud' })),
      encodeGray(0.5 / Math.hypot(0.5, 1)),
    );
  });

  it('unlit outputs the base color, and normals outputs the encoded normal', async () => {
    const element = await loadModel(
      SQUARE,
      `${ORTHO_VIEW} ambient-color="#000" color="#369" shading="unlit"`,
    );
    expectNear(await getCenterPixel(element), [51, 102, 153, 255]);
    expectNear(
      await getCenterPixel(setAttributes(element, { shading: 'normals' })),
      [128, 128, 255, 255],
    );
  });

  it('unlit preserves all 256 sRGB levels', async () => {
    const ramp = createPng((u) => Array(3).fill(Math.floor(u * 256)), 256, 1);
    const files = createModelFiles(UV_SQUARE, 'map_Kd -clamp on a.png', { 'a.png': ramp });
    const element = await loadModel(files, `${ORTHO_VIEW} shading="unlit"`);
    const pixels = await readBlobPixels(await element.toBlob({ width: 512 }));
    const levels = Array.from({ length: 256 }, (_, level) => level);
    expect(levels.map((level) => pixels.getPixel(128 + level, 256)[1])).to.eql(levels);
  });

  it('stripes has eight periods per scene unit', async () => {
    const pixels = await waitForPixels(
      await loadModel(SQUARE, `${ORTHO_VIEW} ${AMBIENT_ONLY} color="#fff" shading="stripes"`),
    );
    for (let band = -5; band <= 5; band++)
      expectNear(
        pixels.getPixel(...projectToPixel(0.3, (band / 16) * Math.SQRT2)),
        encodeGray(band % 2 ? 0.12 : 1),
      );
  });

  for (const shading of ['blinn-phong', 'phong', 'gouraud', 'unlit', 'stripes']) {
    it(`${shading} supports textures and culling`, async () => {
      const element = await loadModel(
        createModelFiles(UV_SQUARE, 'map_Kd a.png', { 'a.png': createSplitPng(RED, BLUE) }),
        `${ORTHO_VIEW} ${AMBIENT_ONLY} shading="${shading}" cull-face`,
      );
      expectNear(await waitForSidePixels(element), [...RED, ...BLUE]);
      expectNear(await waitForSidePixels(setAttributes(element, { 'cull-face': 'front' })), [
        ...TRANSPARENT,
        ...TRANSPARENT,
      ]);
    });
  }
});

describe('normals attribute', () => {
  it('selects file, flat or smooth normals across unwelded faces', async () => {
    // Two faces at ±45° that share no vertex indices. The file's normals are all +y.
    const roof =
      'v -1 -1 0\nv 0 -1 1\nv 0 1 1\nv -1 1 0\nv 0 -1 1\nv 1 -1 0\nv 1 1 0\nv 0 1 1\nvn 0 1 0\nf 1//1 2//1 3//1 4//1\nf 5//1 6//1 7//1 8//1';
    const element = await loadModel(roof, `${ORTHO_VIEW} shading="normals"`);
    const getRidgePixel = async (normals) =>
      (await waitForPixels(setAttributes(element, { normals }))).getPixel(100, 80);
    expectNear(await getRidgePixel('auto'), [128, 255, 128, 255]);
    expectNear(await getRidgePixel('flat'), [218, 128, 218, 255]);
    expectNear(await getRidgePixel('smooth'), [129, 128, 255, 255]);
  });
});

describe('wireframe attribute', () => {
  it('draws polygon edges without triangulation diagonals', async () => {
    const pixels = await waitForPixels(
      await loadModel(
        createRectangleObj(-1, -1, 0, 1) + createRectangleObj(0, -1, 1, 1),
        `${ORTHO_VIEW} ${AMBIENT_ONLY} color="#fff" wireframe`,
      ),
    );
    const row = Array.from({ length: 94 }, (_, x) => pixels.getPixel(53 + x, 100)[0] < 200);
    expect(row.flatMap((isEdge, x) => (isEdge ? 53 + x : []))).to.eql([99, 100]);
  });
});
