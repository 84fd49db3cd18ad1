import { expect } from 'chai';
import { expectNear } from '../support/assertions.js';
import {
  BLUE,
  decodeSrgb,
  encodeGray,
  encodeSrgb,
  GREEN,
  RED,
  TRANSPARENT,
  WHITE,
} from '../support/colors.js';
import { loadModel } from '../support/dom.js';
import { createModelFiles, createRectangleObj, UV_SQUARE } from '../support/models.js';
import { getCenterPixel, waitForSidePixels } from '../support/pixels.js';
import { createPng, createSplitPng } from '../support/textures.js';
import { AMBIENT_ONLY, ORTHO_VIEW } from '../support/views.js';

const FRONTAL_LIGHT = 'ambient-color="#000" light-type="directional" light-position="0 0 1"';

const loadTexturedSquare = (mtlStatements, images, attributes = AMBIENT_ONLY) =>
  loadModel(createModelFiles(UV_SQUARE, mtlStatements, images), `${ORTHO_VIEW} ${attributes}`);

describe('materials', () => {
  it('sample specular and emissive maps', async () => {
    expectNear(
      await waitForSidePixels(
        await loadTexturedSquare(
          'Kd 0 0 0\nmap_Ks a.png',
          { 'a.png': createSplitPng(GREEN, [0, 0, 0]) },
          FRONTAL_LIGHT,
        ),
      ),
      [...GREEN, ...encodeGray(0)],
    );
    expectNear(
      await waitForSidePixels(
        await loadTexturedSquare('Kd 0 0 0\nKe 0 0 0\nmap_Ke a.png', {
          'a.png': createSplitPng(RED, BLUE),
        }),
      ),
      [...RED, ...BLUE],
    );
  });

  it('perturb the normal by a bump map scaled by -bm', async () => {
    // A 0-to-1 ramp has a height of 1% of the image width, so -bm 100 gives a 45° slope.
    const createRampPng = (axis) =>
      createPng((u, v) => Array(3).fill(Math.floor([u, v][axis] * 256)), 64, 64);
    const DIRECTIONAL_LIGHT = 'ambient-color="#000" color="#fff" light-type="directional"';
    expectNear(
      await getCenterPixel(
        await loadTexturedSquare(
          'bump a.png -bm 100',
          { 'a.png': createRampPng(0) },
          `${DIRECTIONAL_LIGHT} light-position="-1 0 1"`,
        ),
      ),
      WHITE,
      4,
    );
    expectNear(
      await getCenterPixel(
        await loadTexturedSquare(
          'bump a.png -bm 100',
          { 'a.png': createRampPng(1) },
          `${DIRECTIONAL_LIGHT} light-position="0 -1 0"`,
        ),
      ),
      encodeGray(Math.SQRT1_2),
      6,
    );
  });

  it("interpret a normal map's green channel as +v", async () => {
    const element = await loadTexturedSquare(
      'norm a.png',
      { 'a.png': createPng(() => [128, 204, 230]) },
      'ambient-color="#000" color="#fff" light-type="directional" light-position="0 1 0"',
    );
    expectNear(await getCenterPixel(element), encodeGray(0.6), 3);
  });

  it('retain alpha cutouts under the color attribute, and blend a fractional map_d', async () => {
    expectNear(
      await waitForSidePixels(
        await loadTexturedSquare(
          'map_Kd a.png',
          { 'a.png': createSplitPng(GREEN, TRANSPARENT) },
          `${AMBIENT_ONLY} color="red"`,
        ),
      ),
      [...RED, ...TRANSPARENT],
    );
    expectNear(
      await getCenterPixel(
        await loadTexturedSquare('Kd 1 0 0\nmap_d a.png', {
          'a.png': createPng(() => [128, 128, 128]),
        }),
      ),
      [255, 0, 0, 128],
    );
  });

  it('filter minified textures in linear space', async () => {
    const checkerboard = createPng(
      (u, v) => Array(3).fill((Math.floor(u * 1024) + Math.floor(v * 1024)) % 2 ? 255 : 0),
      1024,
      1024,
    );
    expectNear(
      await getCenterPixel(await loadTexturedSquare('map_Kd a.png', { 'a.png': checkerboard })),
      encodeGray(0.5),
      4,
    );
  });

  it('downscale a texture that exceeds MAX_TEXTURE_SIZE', async () => {
    const gl = document.createElement('canvas').getContext('webgl2');
    const oversizedPng = createPng(
      (u) => (u < 0.5 ? RED : BLUE),
      gl.getParameter(gl.MAX_TEXTURE_SIZE) + 100,
      2,
    );
    expectNear(
      await waitForSidePixels(await loadTexturedSquare('map_Kd a.png', { 'a.png': oversizedPng })),
      [...RED, ...BLUE],
    );
  });

  it('fall back to Kd for faces without UVs and for an undecodable image', async () => {
    const partialUvObj = `${UV_SQUARE.replaceAll('v 1', 'v 0')}${createRectangleObj(0, -1, 1, 1)}`;
    expectNear(
      await waitForSidePixels(
        await loadModel(
          createModelFiles(partialUvObj, 'Kd 0 0 1\nmap_Kd a.png', {
            'a.png': createPng(() => RED),
          }),
          `${ORTHO_VIEW} ${AMBIENT_ONLY}`,
        ),
      ),
      [...RED, ...BLUE],
    );
    const invalidImageElement = await loadTexturedSquare('Kd 0 0 1\nmap_Kd a.png', {
      'a.png': 'not an image',
    });
    expectNear(await getCenterPixel(invalidImageElement), BLUE);
    expect(invalidImageElement.model.warnings[0].message).to.match(
      /model\.mtl, line 3: .*a\.png.*decoded/,
    );
  });

  it('sort transparent faces back to front across materials', async () => {
    const createPaneObj = (material, z) =>
      `usemtl ${material}\n${createRectangleObj(-1, -1, 1, 1, z)}`;
    const element = await loadModel(
      {
        'model.obj': `mtllib a.mtl\n${createPaneObj('red', 0.5)}${createPaneObj('blue', 0)}${createPaneObj('red', -0.5)}${createPaneObj('solid', -0.9)}`,
        'a.mtl':
          'newmtl red\nKd 1 0 0\nd 0.5\nnewmtl blue\nKd 0 0 1\nd 0.5\nnewmtl solid\nKd 0 1 0',
      },
      `${ORTHO_VIEW} ${AMBIENT_ONLY}`,
    );
    expectNear(await getCenterPixel(element), [255 * (1 / 2 + 1 / 8), 255 / 8, 255 / 4, 255]);
  });

  it('interpolate vertex colors in linear space', async () => {
    const element = await loadModel(
      'v -1 -1 0 1 0 0\nv 1 -1 0 0 0 1\nv 1 1 0 0 0 1\nv -1 1 0 1 0 0\nf 1 2 3 4',
      `${ORTHO_VIEW} ${AMBIENT_ONLY}`,
    );
    expectNear(
      await getCenterPixel(element),
      [encodeSrgb(decodeSrgb(255) / 2), 0, encodeSrgb(0.5), 255],
      3,
    );
  });
});
