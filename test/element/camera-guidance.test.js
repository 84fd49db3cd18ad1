import { expect } from 'chai';
import { expectNear, expectRejection } from '../support/assertions.js';
import { getOrbitDegrees, waitForOrbit, waitForStillCamera } from '../support/camera.js';
import {
  clickElement,
  dragMouse,
  emulateReducedMotion,
  getCenter,
  isChromium,
  pressKeys,
  sendBrowserCommand,
} from '../support/commands.js';
import {
  appendSpacer,
  getShadowPart,
  hasShadowPart,
  loadModel,
  startLoad,
} from '../support/dom.js';
import { SQUARE, translateObj } from '../support/models.js';
import { computeMaxDifference, readCanvasPixels } from '../support/pixels.js';
import { createCubeObj } from '../support/solids.js';
import { recordEvents } from '../support/spies.js';
import { AMBIENT_ONLY, ORTHO_VIEW } from '../support/views.js';
import { waitForFrame, waitUntil } from '../support/wait.js';

const CUBE = createCubeObj(1);
const CUBE_VIEW = `up="y" camera-orbit="0deg 90deg 9" ${AMBIENT_ONLY}`;
const LIMITS = 'min-camera-orbit="-30deg 60deg 8" max-camera-orbit="20deg 100deg 10"';

describe('camera limits', () => {
  it('bound a drag without overshoot, and the reverse drag acts at once', async () => {
    const element = await loadModel(CUBE, `${CUBE_VIEW} ${LIMITS}`);
    const thetas = [];
    element.addEventListener('camera-change', () => thetas.push(getOrbitDegrees(element)[0]));
    await dragMouse([20, 20], [190, 150]);
    await waitForOrbit(element, [-30, 60, 9]);
    expect(thetas).to.eql(thetas.toSorted((a, b) => b - a));
    await dragMouse([100, 100], [90, 100]);
    await waitForOrbit(element, [-30 + (0.1 * 1.9 * 180) / Math.PI, 60, 9]);
  });

  it('bound the keys, the wheel, camera-orbit and setCamera', async () => {
    const element = await loadModel(CUBE, `${CUBE_VIEW} ${LIMITS}`);
    await sendBrowserCommand('mouse.click', 100, 100);
    await pressKeys('ArrowLeft', 'ArrowLeft', 'ArrowUp', '+');
    await waitForOrbit(element, [20, 100, 8]);
    await sendBrowserCommand('mouse.wheel', { deltaY: 300 });
    await waitForOrbit(element, [20, 100, 10]);
    element.cameraOrbit = '-90deg 0deg 1';
    await waitForOrbit(element, [-30, 60, 8]);
    await element.setCamera({ orbit: '90deg 180deg 99', immediate: true });
    expect(getOrbitDegrees(element)).to.eql([20, 100, 10]);
  });

  it('stop auto-rotate, take percentages, and apply when they change', async () => {
    const element = await loadModel(
      CUBE,
      `camera-orbit="0deg 90deg 300%" ${AMBIENT_ONLY} auto-rotate rotation-per-second="200deg" min-camera-orbit="-20deg" max-camera-orbit="auto auto 150%"`,
    );
    await waitForOrbit(element, [-20, 90]);
    expect(element.getCameraOrbit().zoom).to.be.closeTo(1.5, 1e-9);
    element.maxCameraOrbit = 'auto 45deg auto';
    await waitForOrbit(element, [-20, 45]);
  });
});

describe('setCamera', () => {
  it('resolves on arrival, and leaves the reset view alone', async () => {
    const element = await loadModel(CUBE, CUBE_VIEW);
    const events = recordEvents(element, 'camera-change');
    await element.setCamera({ orbit: '40deg 70deg 12', target: [0.5, 0, -1] });
    expect(getOrbitDegrees(element)).to.eql([40, 70, 12]);
    expectNear(element.getCameraOrbit().target, [0.5, 0, -1], 1e-9);
    expect(new Set(events.map(({ source }) => source))).to.eql(new Set(['automatic']));
    element.resetCamera();
    await waitForOrbit(element, [0, 90, 9]);
    expectNear(element.getCameraOrbit().target, [0, 0, 0], 1e-3);
  });

  it('resolves when another move interrupts it', async () => {
    const element = await loadModel(CUBE, CUBE_VIEW);
    const firstMove = element.setCamera({ orbit: '170deg 90deg 9' });
    void element.setCamera({ orbit: '-10deg 90deg 9' });
    await firstMove;
    expect(getOrbitDegrees(element)[0]).to.equal(0);
    await waitForOrbit(element, [-10]);
  });

  it('waits for the model, and resolves off screen', async () => {
    appendSpacer();
    const { element } = await startLoad({ 'model.obj': CUBE }, CUBE_VIEW);
    await element.setCamera({ orbit: '40deg 70deg 12' });
    expect(getOrbitDegrees(element)).to.eql([40, 70, 12]);
  });

  it('rejects an invalid orbit or target with a TypeError', async () => {
    const element = await loadModel(CUBE, CUBE_VIEW);
    for (const options of [{ orbit: 'left' }, { target: [1, 2] }])
      expect(await expectRejection(element.setCamera(options))).to.be.instanceOf(TypeError);
  });
});

describe('project', () => {
  it('gives client coordinates, and whether the point is visible', async () => {
    const element = await loadModel(CUBE, `${ORTHO_VIEW} ${AMBIENT_ONLY}`);
    element.style.marginLeft = '30px';
    const { clientX, clientY, isVisible } = await element.project([0.5, 0.2, 1]);
    expectNear([clientX, clientY, isVisible], [155, 90, true], 1e-6);
    expect((await element.project([0.5, 0.2, -1])).isVisible).to.equal(false);
    expect((await element.project([3, 0, 0])).isVisible).to.equal(false);
  });

  it('inverts pick for a z-up model at survey coordinates', async () => {
    const element = await loadModel(
      translateObj(CUBE, [500_000, 4_000_000, 90]),
      `up="z" ${AMBIENT_ONLY}`,
    );
    const { clientX, clientY, isVisible } = await element.project(
      (await element.pick(85, 120)).position,
    );
    expectNear([clientX, clientY, isVisible], [85, 120, true], 0.01);
  });
});

describe('tour hotspots', () => {
  const STOPS = `
    <button slot="hotspot" data-position="0.5 0 1" data-camera-orbit="10deg 80deg 2" data-camera-target="0.9 0 1">A</button>
    <button slot="hotspot" data-position="-0.9 0 -1" data-camera-orbit="180deg 90deg 7" data-camera-target="auto">B</button>`;

  it('fly the camera on a click, and show the reset button', async () => {
    const element = await loadModel(CUBE, CUBE_VIEW, STOPS);
    await clickElement(element.children[0]);
    await waitForOrbit(element, [10, 80, 2]);
    expectNear(element.getCameraOrbit().target, [0.9, 0, 1], 1e-3);
    await clickElement(getShadowPart(element, 'button-reset'));
    await waitForOrbit(element, [0, 90, 9]);
  });

  it('show a focused stop that is out of view, and fly to it on Enter', async () => {
    const element = await loadModel(CUBE, CUBE_VIEW, STOPS);
    element.focus();
    await pressKeys('Tab', 'Enter');
    await waitForOrbit(element, [10, 80, 2]);
    await pressKeys('Tab');
    expect(document.activeElement.textContent).to.equal('B');
    expect(document.elementFromPoint(...getCenter(element.children[1]))?.textContent).to.equal('B');
    await pressKeys('Enter');
    await waitForOrbit(element, [180, 90, 7]);
  });

  if (isChromium) {
    it('jump under reduced motion', async () => {
      await emulateReducedMotion();
      const element = await loadModel(CUBE, CUBE_VIEW, STOPS);
      const events = recordEvents(element, 'camera-change');
      await clickElement(element.children[0]);
      await waitForOrbit(element, [10, 80, 2]);
      expect(events.length).to.equal(1);
    });

    it('are at their goal for toBlob under reduced motion', async () => {
      await emulateReducedMotion();
      const element = await loadModel(CUBE, CUBE_VIEW);
      element.cameraOrbit = '90deg 90deg';
      await element.toBlob({ width: 8 });
      expect(element.getCameraOrbit().theta).to.be.closeTo(Math.PI / 2, 1e-6);
    });
  }
});

describe('camera-group', () => {
  const GROUP = `up="y" camera-group="pair" ${AMBIENT_ONLY}`;

  it('draws the same view in every frame of a drag and its easing', async () => {
    const elements = [await loadModel(CUBE, GROUP), await loadModel(CUBE, GROUP)];
    const outsider = await loadModel(CUBE, CUBE_VIEW);
    const areas = new Set();
    let isMoving = true;
    const comparison = (async () => {
      while (isMoving) {
        await waitForFrame();
        // A timer task runs after the frame's callbacks, and sees what was presented.
        await new Promise((resolve) => setTimeout(resolve));
        const [first, second] = elements.map(readCanvasPixels);
        expect(computeMaxDifference(first, second)).to.equal(0);
        areas.add(first.area);
      }
    })();
    await dragMouse([100, 300], [150, 320]);
    await waitForStillCamera(elements[0]);
    isMoving = false;
    await comparison;
    expect(areas.size).to.be.above(2);
    expect(getOrbitDegrees(outsider)).to.eql([0, 90, 9]);
  });

  it('starts from, and resets to, the view of its first element, even if that loads last', async () => {
    const { element: first, directory } = await startLoad(
      { 'model.obj': { body: CUBE, pauseOffset: 5 } },
      `${GROUP} camera-orbit="10deg 50deg 9"`,
    );
    const second = await loadModel(CUBE, GROUP);
    await directory.resumeResponses();
    await first.ready;
    await waitForOrbit(second, [10, 50, 9]);
    await dragMouse([100, 100], [150, 120]);
    await clickElement(getShadowPart(second, 'button-reset'));
    await waitForOrbit(first, [10, 50, 9]);
    expect(hasShadowPart(first, 'button-reset')).to.equal(false);
  });

  it('releases an element whose attribute is removed', async () => {
    const [first, second] = [
      await loadModel(CUBE, `${GROUP} camera-orbit="10deg 50deg 9"`),
      await loadModel(CUBE, GROUP),
    ];
    second.removeAttribute('camera-group');
    await second.updateComplete;
    await first.setCamera({ orbit: '0deg 90deg 9', immediate: true });
    expect(getOrbitDegrees(second)).to.eql([10, 50, 9]);
  });
});

describe('interaction-prompt', () => {
  it('shows a hint until the first turn, and not again after a reset', async () => {
    const element = await loadModel(SQUARE, `${ORTHO_VIEW} ${AMBIENT_ONLY} interaction-prompt`);
    await element.setCamera({ orbit: '10deg 90deg 2', immediate: true });
    expect(getShadowPart(element, 'hint').textContent.trim()).to.equal('Drag to turn');
    await dragMouse([100, 100], [120, 100]);
    await waitUntil(() => !getShadowPart(element, 'hint'));
    await pressKeys('Home');
    await waitForOrbit(element, [0, 90]);
    expect(hasShadowPart(element, 'hint')).to.equal(false);
  });

  it('is absent if the model cannot be turned', async () => {
    const element = await loadModel(SQUARE, `${AMBIENT_ONLY} interaction-prompt controls="zoom"`);
    expect(hasShadowPart(element, 'hint')).to.equal(false);
  });

  if (isChromium) {
    it('is not animated under reduced motion', async () => {
      await emulateReducedMotion();
      const element = await loadModel(SQUARE, `${AMBIENT_ONLY} interaction-prompt`);
      expect(getShadowPart(element, 'hint').getAnimations().length).to.equal(0);
    });
  }
});
