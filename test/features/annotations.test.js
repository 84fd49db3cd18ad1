import { expect } from 'chai';
import { expectNear } from '../support/assertions.js';
import { getOrbitDegrees, waitForStillCamera } from '../support/camera.js';
import {
  clickElement,
  dragMouse,
  getCenter,
  isChromium,
  pressKeys,
  runWithKeyDown,
  sendBrowserCommand,
} from '../support/commands.js';
import { getShadowPart, loadModel } from '../support/dom.js';
import { SQUARE, translateObj } from '../support/models.js';
import { readCanvasPixels, readSnapshotPixels } from '../support/pixels.js';
import { createCubeObj, createSolidObj, CUBE_PAIR } from '../support/solids.js';
import { recordEvents } from '../support/spies.js';
import { tapTouch } from '../support/touch.js';
import { AMBIENT_ONLY, ORTHO_VIEW, projectToPixel, TOP_VIEW } from '../support/views.js';
import { waitForEvent, waitForFrames, waitUntil } from '../support/wait.js';

const SURVEY_ORIGIN = [500_000, 4_000_000, 90];
const BLOCK = createSolidObj([0, 0, 0], [40, 25, 12.5]);
const MEASURE_VIEW = `${ORTHO_VIEW} ${AMBIENT_ONLY} color="red" measure`;
const MEASUREMENT_COLOR = [0x0b, 0x63, 0xe5, 255];

const listLabels = ({ shadowRoot }) => [...shadowRoot.querySelectorAll('[part=label]')];
const listLabelTexts = (element) => listLabels(element).map(({ textContent }) => textContent);
const waitForLabels = (element, ...expected) =>
  waitUntil(() => listLabelTexts(element).join() === expected.join());

const clickMouse = (point) => sendBrowserCommand('mouse.click', ...point);

/** Selects two pixels, and returns the `measure` event. */
async function measurePixels(element, start, end, selectPoint = clickMouse) {
  const event = waitForEvent(element, 'measure');
  await selectPoint(start);
  await selectPoint(end);
  return event;
}

describe('dimensions', () => {
  it('labels the sides in file units, with the up axis on the vertical line', async () => {
    const element = await loadModel(
      translateObj(BLOCK, SURVEY_ORIGIN),
      `up="z" ${AMBIENT_ONLY} dimensions unit="m"`,
    );
    const listLabelsFromTop = () =>
      listLabels(element)
        .toSorted((a, b) => getCenter(a)[1] - getCenter(b)[1])
        .map(({ textContent }) => textContent);
    expect(listLabelTexts(element)).to.have.members(['40 m', '25 m', '12.5 m']);
    expect(listLabelsFromTop()[0]).to.equal('12.5 m');
    element.up = 'y';
    await waitUntil(() => listLabelsFromTop()[0] === '25 m');
  });

  it('keeps the assembled size when exploded, and follows unit and messages', async () => {
    const element = await loadModel(CUBE_PAIR, `up="y" ${AMBIENT_ONLY} dimensions explode="2"`);
    expect(listLabelTexts(element)).to.eql(['2', '1', '1']);
    element.unit = 'in';
    element.messages = { length: (value, unit) => `${value.toFixed(1)}${unit}` };
    await waitForLabels(element, '2.0in', '1.0in', '1.0in');
    element.dimensions = false;
    await waitForLabels(element);
  });

  it('keeps the labels inside the element, apart, and clear of the toolbar', async () => {
    const element = await loadModel(BLOCK, `up="y" ${AMBIENT_ONLY} dimensions unit="mm" toolbar`);
    for (const orbit of [
      '35deg 70deg',
      '0deg 90deg',
      '0deg 0deg',
      '130deg 40deg',
      '20deg 60deg 400%',
      '40deg 70deg 75%',
    ]) {
      await element.setCamera({ orbit, immediate: true });
      await element.toBlob({ width: 8 });
      await waitForFrames(2);
      const boxes = [...listLabels(element), getShadowPart(element, 'toolbar')].map((label) =>
        label.getBoundingClientRect(),
      );
      expect(boxes.length, orbit).to.equal(4);
      boxes.forEach((a, i) => {
        expect(Math.min(a.left, a.top, 200 - a.right, 200 - a.bottom), orbit).to.be.at.least(0);
        for (const b of boxes.slice(0, i)) {
          const gaps = [a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom];
          expect(Math.max(...gaps), orbit).to.be.at.least(0);
        }
      });
    }
  });

  it('has no label for a line that is out of view', async () => {
    const element = await loadModel(BLOCK, `up="y" ${AMBIENT_ONLY} dimensions`);
    await element.setCamera({ orbit: '0deg 90deg 8', target: '20 15 12.5', immediate: true });
    await waitForLabels(element);
  });
});

describe('measure', () => {
  it('draws a labelled line between two clicks, on screen and in toBlob', async () => {
    const element = await loadModel(SQUARE, `${MEASURE_VIEW} unit="cm"`);
    const { start, end, distance } = await measurePixels(element, [70, 140], [130, 60]);
    expectNear([...start, ...end, distance], [-0.6, -0.8, 0, 0.6, 0.8, 0, 2], 1e-4);
    await waitForLabels(element, '2 cm');
    expectNear(getCenter(listLabels(element)[0]), [100, 100], 1);
    expectNear(readCanvasPixels(element).getPixel(70, 140), MEASUREMENT_COLOR);
    const { getPixel } = await readSnapshotPixels(element);
    for (const point of [
      [70, 140],
      [100, 91],
    ])
      expectNear(getPixel(...point), MEASUREMENT_COLOR);
    expect(element.shadowRoot.querySelector('[role=status]').textContent).to.equal('2 cm');
  });

  it('snaps to a corner, from inside or outside, in a z-up model at survey coordinates', async () => {
    const element = await loadModel(
      translateObj(createSolidObj([-1.5, -1, -1], [1.5, 1, 0.25]), SURVEY_ORIGIN),
      `${TOP_VIEW.replace('0 0 0', SURVEY_ORIGIN.join(' '))} ${AMBIENT_ONLY} measure`,
    );
    const { start, end, distance } = await measurePixels(element, [31, 145], [180, 45]);
    expectNear(start, [499_998.5, 3_999_999, 90.25], 1e-6);
    expectNear(end, [500_001.5, 4_000_001, 90.25], 1e-6);
    expect(distance).to.be.closeTo(Math.sqrt(13), 1e-6);
  });

  it('gives the assembled distance in an exploded model', async () => {
    const element = await loadModel(CUBE_PAIR, `${MEASURE_VIEW} explode="1"`);
    const { start, end, distance } = await measurePixels(element, [28, 122], [172, 78]);
    expectNear([...start, ...end, distance], [-1, -0.5, 0.5, 1, 0.5, 0.5, Math.sqrt(5)], 1e-6);
  });

  it('snaps to the corners of a cap', async () => {
    const element = await loadModel(createCubeObj(1), `${MEASURE_VIEW} section="z 0.25"`);
    const { start, distance } = await measurePixels(element, [54, 146], [146, 54]);
    expectNear([...start, distance], [-1, -1, 0.25, Math.sqrt(8)], 1e-4);
  });

  it('orbits on a drag, and takes no point from it', async () => {
    const element = await loadModel(SQUARE, MEASURE_VIEW);
    const events = recordEvents(element, 'measure');
    await dragMouse([100, 100], [110, 100]);
    await dragMouse([100, 100], [110, 100]);
    await waitForStillCamera(element);
    expect(getOrbitDegrees(element)[0]).to.be.below(-15);
    expect(events.length).to.equal(0);
  });

  for (const [name, clearMeasurement] of Object.entries({
    Escape: () => pressKeys('Escape'),
    'a click beside the model': () => clickMouse([10, 100]),
    'the reset button': (element) => clickElement(getShadowPart(element, 'button-reset')),
    'removing the attribute': (element) => element.removeAttribute('measure'),
  })) {
    it(`is cleared by ${name}`, async () => {
      const element = await loadModel(SQUARE, MEASURE_VIEW);
      await measurePixels(element, [70, 100], [130, 100]);
      await waitForLabels(element, '1.2');
      await clearMeasurement(element);
      await waitForLabels(element);
      await waitUntil(() => readCanvasPixels(element).getPixel(70, 100)[0] === 255);
    });
  }

  it('works by keyboard, from the center of the view', async () => {
    const element = await loadModel(SQUARE, MEASURE_VIEW);
    const event = waitForEvent(element, 'measure');
    element.focus();
    await pressKeys('Enter');
    await runWithKeyDown('Shift', () => pressKeys('ArrowLeft', 'ArrowLeft'));
    await pressKeys('Enter');
    // Each step pans by 0.12 of the half width, which is 2 file units.
    expectNear((await event).end, [0.48, 0, 0], 1e-4);
  });

  if (isChromium) {
    it('works by touch, with a wider snap', async () => {
      const element = await loadModel(SQUARE, MEASURE_VIEW);
      const [start, end] = [projectToPixel(-0.75, 0.75), projectToPixel(0.75, 0.75)];
      expect((await measurePixels(element, start, end, tapTouch)).distance).to.equal(2);
    });
  }
});
