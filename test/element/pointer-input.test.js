import { expect } from 'chai';
import {
  getOrbitDegrees,
  waitForOrbit,
  waitForSilhouette,
  waitForStillCamera,
} from '../support/camera.js';
import {
  dragMouse,
  getCenter,
  isChromium,
  runWithKeyDown,
  sendBrowserCommand,
} from '../support/commands.js';
import { appendHtml, getShadowPart, hasShadowPart, loadModel } from '../support/dom.js';
import { createBoxObj, createRectangleObj, SQUARE } from '../support/models.js';
import { getCenterPixel } from '../support/pixels.js';
import { recordEvents } from '../support/spies.js';
import { performGesture, swipeTouch, tapTouch } from '../support/touch.js';
import { ORTHO_VIEW, projectToPixel } from '../support/views.js';
import { waitForFrames, waitUntil } from '../support/wait.js';

const HOTSPOT = '<button slot="hotspot" data-position="0 0 0">Center</button>';

describe('mouse input', () => {
  it('orbits on drag', async () => {
    const element = await loadModel(createBoxObj(1, 1, 1), 'camera-orbit="0deg 90deg 9"');
    const events = recordEvents(element, 'camera-change');
    await dragMouse([100, 100], [150, 120]);
    await waitForOrbit(element, [
      (-0.5 * 1.9 * 180) / Math.PI,
      90 - (0.2 * 1.9 * 180) / Math.PI,
      9,
    ]);
    expect(new Set(events.map(({ source }) => source))).to.eql(new Set(['user']));
    element.resetCamera();
    await waitForOrbit(element, [0, 90, 9]);
  });

  it('pans by the pointer delta on right-drag or Shift+drag', async () => {
    const element = await loadModel(SQUARE, ORTHO_VIEW);
    await dragMouse([100, 100], [120, 90], 'right');
    await waitForSilhouette(element, [70, 40, 170, 140]);
    await runWithKeyDown('Shift', () => dragMouse([100, 100], [60, 100]));
    await waitForSilhouette(element, [30, 40, 130, 140]);
  });

  it('zooms to the pointer on wheel with Ctrl or after a click, and otherwise scrolls the page', async () => {
    const element = await loadModel(SQUARE, ORTHO_VIEW);
    appendHtml('<div style="height: 3000px"></div>');
    const wheelEvents = recordEvents(window, 'wheel');
    await sendBrowserCommand('mouse.move', 50, 50);
    await runWithKeyDown('Control', () => sendBrowserCommand('mouse.wheel', { deltaY: -120 }));
    const farEdge = 50 + 100 * Math.exp(150 * 0.0018);
    await waitForSilhouette(element, [50, 50, farEdge, farEdge]);
    await sendBrowserCommand('mouse.click', 50, 50);
    await sendBrowserCommand('mouse.wheel', { deltaY: 120 });
    await waitUntil(() => wheelEvents.length === 2);
    expect([wheelEvents[1].defaultPrevented, scrollY]).to.eql([true, 0]);
    await sendBrowserCommand('mouse.click', 500, 50);
    await sendBrowserCommand('mouse.move', 50, 150);
    await sendBrowserCommand('mouse.wheel', { deltaY: 40 });
    await waitUntil(() => scrollY > 0);
  });

  for (const [name, releaseWheel] of Object.entries({
    'the pointer has left': () => sendBrowserCommand('mouse.move', 500, 100),
    Escape: () => sendBrowserCommand('keyboard.press', 'Escape'),
  })) {
    it(`scrolls the page on wheel after a drag and ${name}`, async () => {
      const element = await loadModel(SQUARE, ORTHO_VIEW);
      appendHtml('<div style="height: 3000px"></div>');
      await dragMouse([100, 100], [110, 100]);
      await releaseWheel();
      await sendBrowserCommand('mouse.move', 100, 150);
      await sendBrowserCommand('mouse.wheel', { deltaY: 40 });
      await waitUntil(() => scrollY > 0);
      await waitForStillCamera(element);
      expect(getOrbitDegrees(element)[2]).to.equal(2);
    });
  }

  it('orbits on a drag from a hotspot, and activates it on a click only', async () => {
    const element = await loadModel(SQUARE, ORTHO_VIEW, HOTSPOT);
    const clicks = recordEvents(element.firstChild, 'click');
    await dragMouse([100, 100], [130, 100]);
    await waitForOrbit(element, [(-0.3 * 1.9 * 180) / Math.PI, 90]);
    expect(clicks.length).to.equal(0);
    await sendBrowserCommand('mouse.click', 100, 100);
    expect(clicks.length).to.equal(1);
  });

  it('sets the camera target on double-click', async () => {
    const element = await loadModel(SQUARE, ORTHO_VIEW);
    await sendBrowserCommand('mouse.click', ...projectToPixel(0.6, 0.4), { count: 2 });
    await waitForSilhouette(element, [20, 70, 120, 170]);
    await waitUntil(async () => Math.abs((await element.pick(100, 100)).position[0] - 0.6) < 1e-3);
  });

  it('is ignored with controls="none"', async () => {
    const element = await loadModel(SQUARE, `${ORTHO_VIEW} controls="none"`);
    await dragMouse([100, 100], [150, 120]);
    await getCenterPixel(element);
    expect(getOrbitDegrees(element)).to.eql([0, 90, 2]);
  });

  it('ends the drag when pointerup is not delivered', async () => {
    const element = await loadModel(SQUARE, ORTHO_VIEW);
    await sendBrowserCommand('mouse.move', 100, 100);
    await sendBrowserCommand('mouse.down');
    element.remove();
    document.body.append(element);
    await sendBrowserCommand('mouse.move', 500, 100);
    await sendBrowserCommand('mouse.up');
    // The pointer has moved only in x so far. These moves in y would change phi during a drag.
    for (const y of [100, 130, 160]) await sendBrowserCommand('mouse.move', 150, y);
    await waitForFrames(3);
    expect(getOrbitDegrees(element)[1]).to.equal(90);
  });

  it('pauses auto-rotate while a button is down', async () => {
    const element = await loadModel(
      createBoxObj(1, 1, 1),
      'camera-orbit="0deg 90deg" auto-rotate rotation-per-second="90deg"',
    );
    await waitUntil(() => getOrbitDegrees(element)[0] < -5);
    await sendBrowserCommand('mouse.move', 100, 100);
    await sendBrowserCommand('mouse.down');
    const [pausedTheta] = getOrbitDegrees(element);
    await waitForFrames(5);
    expect(getOrbitDegrees(element)[0]).to.equal(pausedTheta);
    await sendBrowserCommand('mouse.up');
    await waitUntil(() => getOrbitDegrees(element)[0] < pausedTheta);
  });
});

// Firefox automation does not support touch gestures.
if (isChromium) {
  describe('touch input', () => {
    it('zooms on pinch, orbits on horizontal swipe, and scrolls the page on vertical swipe', async () => {
      const element = await loadModel(createRectangleObj(-1, -1, 1, 1), ORTHO_VIEW);
      appendHtml('<div style="height: 3000px"></div>');
      await performGesture((t) => [
        [20 + 40 * t, 100],
        [180 - 40 * t, 100],
      ]);
      await waitUntil(() => Math.abs(getOrbitDegrees(element)[2] - 4) < 0.01);
      await performGesture((t) => [[50 + 100 * t, 100]]);
      await waitUntil(() => getOrbitDegrees(element)[0] < -90);
      expect(scrollY).to.equal(0);
      await performGesture((t) => [[100, 190 - 150 * t]]);
      await waitUntil(() => scrollY > 0);
    });

    it('leaves the model as it was when a slanted swipe scrolls the page', async () => {
      const element = await loadModel(SQUARE, ORTHO_VIEW);
      appendHtml('<div style="height: 3000px"></div>');
      const events = recordEvents(element, 'camera-change');
      await swipeTouch([100, 190], [140, 70]);
      expect(scrollY).to.be.above(50);
      await waitForStillCamera(element);
      expect([events.length, getOrbitDegrees(element)]).to.eql([0, [0, 90, 2]]);
      expect(hasShadowPart(element, 'toolbar')).to.equal(false);
    });

    it('does not capture the wheel', async () => {
      const element = await loadModel(SQUARE, ORTHO_VIEW);
      appendHtml('<div style="height: 3000px"></div>');
      await tapTouch([100, 100]);
      await sendBrowserCommand('mouse.move', 100, 150);
      await sendBrowserCommand('mouse.wheel', { deltaY: 40 });
      await waitUntil(() => scrollY > 0);
      await waitForStillCamera(element);
      expect(getOrbitDegrees(element)[2]).to.equal(2);
    });

    it('shows a reset button that undoes a turn, a pinch and a pan', async () => {
      const element = await loadModel(SQUARE, ORTHO_VIEW);
      await swipeTouch([100, 100], [130, 110]);
      await performGesture((t) => [
        [60 - 30 * t, 100 - 30 * t],
        [120, 100 - 30 * t],
      ]);
      await waitForStillCamera(element);
      expect(getOrbitDegrees(element)[2]).to.be.closeTo((2 * 60) / 90, 0.01);
      await tapTouch(getCenter(getShadowPart(element, 'button-reset')));
      await waitForOrbit(element, [0, 90, 2]);
      await waitForSilhouette(element, [50, 50, 150, 150]);
      expect(hasShadowPart(element, 'button-reset')).to.equal(false);
    });

    it('orbits on a swipe from a hotspot, and activates it on a tap only', async () => {
      const element = await loadModel(SQUARE, ORTHO_VIEW, HOTSPOT);
      const clicks = recordEvents(element.firstChild, 'click');
      await swipeTouch([100, 100], [160, 100]);
      await waitForOrbit(element, [(-0.6 * 1.9 * 180) / Math.PI, 90]);
      expect(clicks.length).to.equal(0);
      await tapTouch([100, 100]);
      await waitUntil(() => clicks.length === 1);
    });
  });
}
