import { expect } from 'chai';
import { expectNear } from '../support/assertions.js';
import { BLUE, GREEN, RED, TRANSPARENT } from '../support/colors.js';
import { loadModel, setAttributes } from '../support/dom.js';
import { flipFaces, translateObj } from '../support/models.js';
import { readSnapshotPixels, waitForPixels } from '../support/pixels.js';
import { createCubeObj, createQuadsObj, createSolidObj, listBoxQuads } from '../support/solids.js';
import { AMBIENT_ONLY, ORTHO_VIEW, projectToPixel, TOP_VIEW } from '../support/views.js';
import { waitUntil } from '../support/wait.js';

const CUBE = createCubeObj(1);
const UNLIT_VIEW = `${ORTHO_VIEW} ${AMBIENT_ONLY} color="blue"`;
/** The cut faces the camera. A cap is red, and all else is blue. */
const CUT_VIEW = `${UNLIT_VIEW} section="z 50%" section-color="red"`;

/** Asserts the color at each x, at y = 0.1. */
async function expectColors(element, colorsByX) {
  const { getPixel } = await waitForPixels(element);
  for (const [x, color] of colorsByX) expectNear(getPixel(...projectToPixel(x, 0.1)), color);
}

describe('section', () => {
  it('cuts by an axis or a direction, at a percentage or a file position', async () => {
    const element = await loadModel(
      translateObj(CUBE, [1000, 0, 0]),
      CUT_VIEW.replace('0 0 0', '1000 0 0'),
    );
    for (const [section, expected] of [
      ['x 25%', [50, 75, 2500]],
      ['-x 25%', [125, 150, 2500]],
      ['x 1000.5', [50, 125, 7500]],
      ['1 1 0 25.25%', [50, 100, 50.5 ** 2 / 2]],
      ['x 100%', [50, 150, 10_000]],
      [null, [50, 150, 10_000]],
    ]) {
      const { left, right, area } = await waitForPixels(setAttributes(element, { section }));
      expectNear([left, right, area / 20], expected.with(2, expected[2] / 20), 1);
    }
  });

  for (const [name, obj, colorsByX] of [
    [
      'a solid',
      CUBE,
      [
        [0, RED],
        [0.9, RED],
        [1.1, TRANSPARENT],
      ],
    ],
    [
      'nested solids',
      CUBE + createCubeObj(0.5),
      [
        [0, RED],
        [0.8, RED],
      ],
    ],
    [
      'overlapping solids',
      createSolidObj([-1, -1, -1], [0.4, 1, 1]) + createSolidObj([-0.4, -0.5, -0.5], [1, 0.5, 0.5]),
      [
        [-0.8, RED],
        [0, RED],
        [0.8, RED],
      ],
    ],
    [
      'the wall of a hollow solid',
      CUBE + flipFaces(createCubeObj(0.5)),
      [
        [0, BLUE],
        [0.8, RED],
      ],
    ],
    ['a solid with mixed winding', flipFaces(CUBE, (face) => face % 2), [[0, RED]]],
    ['a solid that faces inward', flipFaces(CUBE), [[0, RED]]],
    [
      'no open surface',
      createQuadsObj(listBoxQuads([-1, -1, -1], [1, 1, 1]).toSpliced(1, 1)),
      [[0, BLUE]],
    ],
  ]) {
    it(`caps ${name}`, async () => expectColors(await loadModel(obj, CUT_VIEW), colorsByX));
  }

  it('hatches each cap in the color of its material, with a nested solid in front', async () => {
    const element = await loadModel(
      {
        'model.obj': `mtllib model.mtl\nusemtl inner\n${createCubeObj(0.5)}usemtl outer\n${CUBE}`,
        'model.mtl': 'newmtl outer\nKd 1 0 0\nnewmtl inner\nKd 0 1 0',
      },
      `${ORTHO_VIEW} ${AMBIENT_ONLY} section="z 50%"`,
    );
    const { getPixel } = await waitForPixels(element);
    for (const [left, channel] of [
      [55, 0],
      [85, 1],
    ]) {
      const pixels = Array.from({ length: 16 }, (_, i) => getPixel(left + i, 100));
      const values = pixels.map((pixel) => pixel[channel]);
      expect(Math.min(...values)).to.be.above(
        Math.max(...pixels.map((pixel) => pixel[1 - channel])) + 80,
      );
      expect(Math.max(...values) - Math.min(...values)).to.be.above(25);
    }
  });

  it('lights the cap as it lights a real face there', async () => {
    const attributes = `${ORTHO_VIEW} color="#aaa" section-color="#aaa" shadow style="--lit-model-roughness: 0.9"`;
    const readCenter = async (obj, section) => {
      const element = await loadModel(obj, `${attributes} ${section}`);
      return (await readSnapshotPixels(element, { width: 32 })).getPixel(16, 16);
    };
    const expected = await readCenter(createSolidObj([-1, -1, -1], [1, 1, 0]), '');
    expectNear(await readCenter(CUBE, 'section="z 50%"'), expected, 12);
  });

  it('removes the shadow of what it cuts away', async () => {
    const element = await loadModel(
      CUBE,
      `${TOP_VIEW} ground="white" shadow ambient-color="#000" light-space="file" light-position="0 0 50" section="x 50%"`,
    );
    element.lightPosition = '0 -20 50';
    const { getPixel } = await waitForPixels(element);
    // The top face, 2 above the ground, casts its shadow 0.8 beyond y = 1.
    const [keptSide, cutSide] = [-0.5, 0.5].map((x) => getPixel(...projectToPixel(x, 1.3))[0]);
    expect([keptSide < 40, cutSide > 150]).to.eql([true, true]);
  });

  it('lets pick hit the cap, and pass through what is cut away', async () => {
    const element = await loadModel(`g block\n${CUBE}`, CUT_VIEW);
    const { position, normal, group } = await element.pick(...projectToPixel(0.5, 0.2));
    expectNear([...position, ...normal], [0.5, 0.2, 0, 0, 0, 1], 1e-3);
    expect(group).to.equal('block');
    element.section = 'x 50%';
    expect(await element.pick(...projectToPixel(0.5, 0.2))).to.equal(null);
  });

  it('hides a hotspot that is cut away or behind the cap, and shows one on the cap', async () => {
    const element = await loadModel(
      CUBE,
      UNLIT_VIEW,
      [1, 0, -0.5].map((z) => `<b slot="hotspot" data-position="0 0 ${z}"></b>`).join(''),
    );
    const listHidden = () => [...element.children].map((child) => 'hidden' in child.dataset).join();
    expect(listHidden()).to.equal('false,true,true');
    element.section = 'z 50%';
    await waitUntil(() => listHidden() === 'true,false,true');
  });

  it('caps a cut that takes more than one task to build', async () => {
    // 10,000 columns, each a quarter of its cell.
    const columns = Array.from({ length: 10_000 }, (_, i) => {
      const [x, y] = [(i % 100) / 50 - 1, Math.floor(i / 100) / 50 - 1];
      return createSolidObj([x, y, -1], [x + 0.01, y + 0.01, 1]);
    });
    const element = await loadModel(columns.join(''), UNLIT_VIEW);
    setAttributes(element, { section: 'z 50%', 'section-color': 'lime' });
    const { getPixel } = await readSnapshotPixels(element, { width: 1600 });
    expectNear(getPixel(802, 798), GREEN);
  });
});
