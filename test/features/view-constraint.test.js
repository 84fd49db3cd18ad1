import { expect } from 'chai';
import { getOrbitDegrees, waitForStillCamera } from '../support/camera.js';
import {
  clickElement,
  dragMouse,
  emulateReducedMotion,
  isChromium,
  pressKeys,
  runWithKeyDown,
  sendBrowserCommand,
} from '../support/commands.js';
import { getShadowPart, loadModel } from '../support/dom.js';
import { createSphereObj } from '../support/models.js';
import { computeMaxDifference, readSnapshotPixels } from '../support/pixels.js';
import { createSeededRandom } from '../support/random.js';
import { createCubeObj, createSolidObj } from '../support/solids.js';
import { performGesture, swipeTouch } from '../support/touch.js';
import { AMBIENT_ONLY, FRONT_VIEW } from '../support/views.js';

/** Most of its bounding box is empty. */
const ARCH = [
  createSolidObj([-2, 0, -0.3], [-1.4, 2, 0.3]),
  createSolidObj([1.4, 0, -0.3], [2, 2, 0.3]),
  createSolidObj([-2, 2, -0.3], [2, 2.6, 0.3]),
].join('');
const RELIEF = createSolidObj([-1, -1, -0.15], [1, 1, 0.15]);

/** Returns the number of opaque pixels that are not black. */
async function countLitPixels(element) {
  const { data } = await readSnapshotPixels(element);
  return data.filter((value, i) => i % 4 === 0 && value > 24 && data[i + 3] > 128).length;
}

async function zoomWithWheel(point, stepCount) {
  await sendBrowserCommand('mouse.move', ...point);
  await runWithKeyDown('Control', async () => {
    for (let i = 0; i < Math.abs(stepCount); i++)
      await sendBrowserCommand('mouse.wheel', { deltaY: -120 * Math.sign(stepCount) });
  });
}

/** Returns functions that each send one random input to `element`. */
function createRandomInputs(element, getRandom) {
  const selectItem = (items) => items[Math.floor(getRandom() * items.length)];
  // These points are above the toolbar.
  const getStart = () => [10 + getRandom() * 180, 10 + getRandom() * 140];
  const getEnd = () => [getRandom() * 400, getRandom() * 400];
  const pressArrow = () => pressKeys(`Arrow${selectItem(['Left', 'Right', 'Up', 'Down'])}`);
  const mouseInputs = {
    orbit: () => dragMouse(getStart(), getEnd()),
    pan: () => runWithKeyDown('Shift', () => dragMouse(getStart(), getEnd())),
    zoomIn: () => zoomWithWheel(getStart(), 6),
    zoomOut: () => zoomWithWheel(getStart(), -3),
    doubleClick: () => sendBrowserCommand('mouse.click', ...getStart(), { count: 2 }),
    async keys() {
      getShadowPart(element, 'canvas').focus();
      await pressKeys('+', '+');
      await pressArrow();
      await runWithKeyDown('Shift', pressArrow);
    },
    async moveLight() {
      const { clientX, clientY, isVisible } = await element.project(element.lightPosition);
      if (isVisible && clientY < 150) await dragMouse([clientX, clientY], getEnd());
    },
    async moveSection() {
      if (!element.section) return clickElement(getShadowPart(element, 'button-section'));
      getShadowPart(element, 'slider').focus();
      return pressKeys(selectItem(['Home', 'End', 'PageDown']));
    },
  };
  const touchInputs = {
    swipe: () => swipeTouch(getStart(), getEnd()),
    pinch() {
      const fingers = [0, 1].map(() => [getStart(), getEnd()]);
      return performGesture(
        (t) => fingers.map(([from, to]) => from.map((value, i) => value + (to[i] - value) * t)),
        'touchCancel',
      );
    },
  };
  const inputs = Object.entries({ ...mouseInputs, ...(isChromium && touchInputs) });
  return () => selectItem(inputs);
}

describe('view constraint', () => {
  it('keeps part of the model in view after a zoom and a 200 px pan', async () => {
    const element = await loadModel(ARCH, `${FRONT_VIEW} ${AMBIENT_ONLY}`);
    await zoomWithWheel([30, 110], 5);
    await runWithKeyDown('Shift', () => dragMouse([100, 100], [300, 100]));
    await waitForStillCamera(element);
    expect(await countLitPixels(element)).to.be.above(1000);
  });

  it('stops the camera outside a solid, and drops no step before that', async () => {
    const element = await loadModel(
      createCubeObj(1),
      `up="y" camera-orbit="0deg 90deg 1.8" ${AMBIENT_ONLY}`,
    );
    element.focus();
    await pressKeys('+');
    await waitForStillCamera(element);
    expect(getOrbitDegrees(element)[2]).to.be.closeTo(1.8 / 1.2, 1e-4);
    await pressKeys(...'++++++');
    await waitForStillCamera(element);
    expect(getOrbitDegrees(element)[2]).to.be.within(1.01, 1.1);
  });

  it('pans when the section slider cuts away all that is in view', async () => {
    const element = await loadModel(
      ARCH,
      `up="y" camera-orbit="0deg 90deg 3" camera-target="1.7 1 0" section="x 100%" toolbar="section" ${AMBIENT_ONLY}`,
    );
    getShadowPart(element, 'slider').focus();
    await pressKeys('Home');
    await waitForStillCamera(element);
    expect(await countLitPixels(element)).to.be.above(1000);
  });

  Object.entries({ 'an arch': ARCH, 'a relief': RELIEF, 'a sphere': createSphereObj(12) }).forEach(
    ([modelName, obj], seed) => {
      it(`shows ${modelName} throughout a random walk of inputs, and one reset undoes them`, async () => {
        if (isChromium) await emulateReducedMotion();
        const element = await loadModel(
          obj,
          'up="y" toolbar="section reset" light-marker light-space="file" light-position="0.5 0.5 1.3"',
        );
        const initialPixels = await readSnapshotPixels(element);
        const selectInput = createRandomInputs(element, createSeededRandom(seed));
        const history = [];
        while (history.length < 30) {
          const [name, sendInput] = selectInput();
          history.push(name);
          await sendInput();
          await waitForStillCamera(element);
          expect(await countLitPixels(element), history.join()).to.be.above(40);
        }
        await clickElement(getShadowPart(element, 'button-reset'));
        await waitForStillCamera(element);
        expect(computeMaxDifference(initialPixels, await readSnapshotPixels(element))).to.equal(0);
      });
    },
  );
});
