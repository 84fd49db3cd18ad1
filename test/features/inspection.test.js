import { expect } from 'chai';
import { expectNear } from '../support/assertions.js';
import { BLUE, RED, TRANSPARENT } from '../support/colors.js';
import { getCenter } from '../support/commands.js';
import { loadModel, setAttributes } from '../support/dom.js';
import { SQUARE, translateObj } from '../support/models.js';
import { readCanvasPixels, readSnapshotPixels, waitForPixels } from '../support/pixels.js';
import { createCubeObj, CUBE_PAIR } from '../support/solids.js';
import { GL_PROTOTYPE, spyOn } from '../support/spies.js';
import { AMBIENT_ONLY, FRONT_VIEW, ORTHO_VIEW, projectToPixel } from '../support/views.js';
import { waitForFrame, waitUntil } from '../support/wait.js';

const UNLIT_VIEW = `${ORTHO_VIEW} ${AMBIENT_ONLY} color="blue" edge-color="red"`;
/** Two slopes that meet along x = 0. Each rises by tan 20°, so the crease is 40°. */
const ROOF =
  'v -1 -1 0\nv 0 -1 0.364\nv 1 -1 0\nv -1 1 0\nv 0 1 0.364\nv 1 1 0\nf 1 2 5 4\nf 2 3 6 5\n';

/** Returns the width of the red lines that cross row `y` between `left` and `right`, in pixels. */
function measureLineWidth({ getPixel }, y, left, right) {
  let width = 0;
  for (let x = left; x < right; x++) width += (getPixel(x, y)[0] * getPixel(x, y)[3]) / 255 ** 2;
  return width;
}

describe('edges', () => {
  it('draws borders and creases over the angle, and no diagonals', async () => {
    const element = await loadModel(ROOF, `${UNLIT_VIEW} edges`);
    const listLineWidths = async () => {
      const pixels = await waitForPixels(element);
      return [
        [45, 55],
        [55, 95],
        [95, 105],
      ].map((range) => measureLineWidth(pixels, 80, ...range));
    };
    expectNear(await listLineWidths(), [1, 0, 1], 0.5);
    element.edges = '45deg';
    expectNear(await listLineWidths(), [1, 0, 0], 0.5);
    element.edges = false;
    expectNear(await listLineWidths(), [0, 0, 0], 0);
  });

  it('keeps an unbroken line of one CSS pixel at any zoom and pixel ratio', async () => {
    const element = await loadModel(
      createCubeObj(1),
      `up="y" ${AMBIENT_ONLY} color="blue" edge-color="red" edges`,
    );
    for (const [radius, pixelRatio] of [
      [12, 1],
      [2, 1],
      [12, 3],
    ]) {
      await element.setCamera({ orbit: `30deg 90deg ${radius}`, target: '1 0 1', immediate: true });
      const pixels = await readSnapshotPixels(element, { width: 200 * pixelRatio });
      for (let y = 80 * pixelRatio; y < 120 * pixelRatio; y++) {
        const width = measureLineWidth(pixels, y, 95 * pixelRatio, 105 * pixelRatio);
        expect(width / pixelRatio).to.be.within(0.7, 1.6);
      }
    }
  });

  it('is hidden by the model, and cut by the section', async () => {
    const element = await loadModel(
      `${SQUARE}${translateObj(createCubeObj(0.5), [0, 0, -1])}`,
      `${UNLIT_VIEW} edges section="x 90%"`,
    );
    const pixels = await waitForPixels(element);
    expect(measureLineWidth(pixels, 100, 55, 200)).to.equal(0);
  });

  it('is in a toBlob that is called during the analysis', async () => {
    const element = await loadModel(ROOF, UNLIT_VIEW);
    element.edges = true;
    await waitForFrame();
    expect(measureLineWidth(await readSnapshotPixels(element), 80, 95, 105)).to.be.above(0.5);
  });
});

describe('explode', () => {
  it('moves each group by the factor times its offset, with pick and hotspots', async () => {
    const element = await loadModel(
      CUBE_PAIR,
      UNLIT_VIEW,
      '<b slot="hotspot" data-position="0.8 0.2 0.5"></b>',
    );
    element.explode = 1;
    const { left, right, getPixel } = await waitForPixels(element);
    expectNear([left, right], [25, 175], 0);
    expectNear(getPixel(100, 100), TRANSPARENT);
    const { position, group } = await element.pick(...projectToPixel(1.3, 0.2));
    expectNear(position, [0.8, 0.2, 0.5], 1e-4);
    expect(group).to.equal('right');
    await waitUntil(() => Math.abs(getCenter(element.firstChild)[0] - 165) < 0.5);
    expect((await element.project([0.8, 0.2, 0.5])).clientX).to.be.closeTo(165, 1e-3);
    expect(element.model.groups[1].bounds).to.eql({ min: [0, -0.5, -0.5], max: [1, 0.5, 0.5] });
  });

  it('keeps the exploded model framed', async () => {
    const element = await loadModel(CUBE_PAIR, `${FRONT_VIEW} ${AMBIENT_ONLY} explode="4"`);
    const { left, right } = await waitForPixels(element);
    expect(left).to.be.within(2, 30);
    expect(right).to.be.within(170, 198);
  });

  it('is animated without uploading the mesh again', async () => {
    const element = await loadModel(CUBE_PAIR, UNLIT_VIEW);
    const uploads = spyOn(GL_PROTOTYPE, 'bufferData');
    for (const explode of [0.4, 0.8, 0]) {
      setAttributes(element, { explode });
      await waitUntil(() => readCanvasPixels(element).right === 150 + 25 * explode);
    }
    expect(uploads.length).to.equal(0);
  });

  it('takes caps and edges along', async () => {
    const element = await loadModel(
      CUBE_PAIR,
      `${UNLIT_VIEW.replace('color="blue"', 'color="lime"')} explode="1" edges section="z 50%" section-color="blue"`,
    );
    const pixels = await waitForPixels(element);
    expectNear(pixels.getPixel(...projectToPixel(1.3, 0)), BLUE);
    expectNear(pixels.getPixel(100, 100), TRANSPARENT);
    expect(measureLineWidth(pixels, 100, 170, 180)).to.be.above(0.5);
    expect(measureLineWidth(pixels, 100, 145, 155)).to.equal(0);
    element.sectionColor = 'red';
    expectNear((await waitForPixels(element)).getPixel(...projectToPixel(-1.3, 0)), RED);
  });
});

describe('an element without inspection attributes', () => {
  it('runs no analysis, and compiles no section code', async () => {
    const messages = spyOn(Worker.prototype, 'postMessage');
    const shaders = spyOn(GL_PROTOTYPE, 'shaderSource');
    const element = await loadModel(CUBE_PAIR, `${UNLIT_VIEW} shading="gouraud"`);
    const countAnalyses = () =>
      messages.filter(({ args }) => /"find(Solids|FeatureEdges)"/.test(JSON.stringify(args[0])))
        .length;
    await waitForPixels(element);
    expect(countAnalyses()).to.equal(0);
    expect(shaders.filter(({ args }) => args[1].includes('#define SECTION')).length).to.equal(0);
    await waitForPixels(setAttributes(element, { section: '', edges: '' }));
    expect(countAnalyses()).to.equal(2);
  });
});
