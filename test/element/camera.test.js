import { expect } from 'chai';
import { getOrbitDegrees, waitForOrbit, waitForSilhouette } from '../support/camera.js';
import { registerCleanup } from '../support/cleanup.js';
import { isChromium, sendBrowserCommand } from '../support/commands.js';
import { loadModel } from '../support/dom.js';
import { createBoxObj, SQUARE } from '../support/models.js';
import { computeMaxDifference, waitForPixels } from '../support/pixels.js';
import { recordEvents } from '../support/spies.js';
import { waitForEvent, waitForFrames } from '../support/wait.js';

describe('camera attributes', () => {
  it('accept radians, percentages, a target and a field of view', async () => {
    const element = await loadModel(
      SQUARE,
      'camera-orbit="0rad 1.5707963rad 4m" field-of-view="90deg" camera-target="1 0 0"',
    );
    await waitForSilhouette(element, [50, 75, 100, 125]);
    const [defaultRadiusElement, doubleRadiusElement] = await Promise.all(
      ['100%', '200%'].map((radius) => loadModel(SQUARE, `camera-orbit="auto auto ${radius}"`)),
    );
    expect(doubleRadiusElement.getCameraOrbit().radius).to.be.closeTo(
      2 * defaultRadiusElement.getCameraOrbit().radius,
      1e-9,
    );
    const copiedOrbitElement = await loadModel(
      SQUARE,
      `camera-orbit="${doubleRadiusElement.getCameraOrbit()}"`,
    );
    expect(
      computeMaxDifference(
        await waitForPixels(copiedOrbitElement),
        await waitForPixels(doubleRadiusElement),
      ),
    ).to.be.below(70);
  });
});

describe('camera easing', () => {
  it('interpolates theta along the shortest arc', async () => {
    const element = await loadModel(createBoxObj(1, 1, 1), 'camera-orbit="10deg 80deg 9"');
    const changePromise = waitForEvent(element, 'camera-change');
    element.cameraOrbit = '350deg 60deg 8';
    expect((await changePromise).source).to.equal('automatic');
    expect(getOrbitDegrees(element)[0]).to.be.within(-9.9, 9.9);
    await waitForOrbit(element, [-10, 60, 8]);
  });
});

// Firefox automation does not support media emulation.
if (isChromium) {
  describe('prefers-reduced-motion', () => {
    it('disables easing and auto-rotate', async () => {
      await sendBrowserCommand('emulateMediaFeatures', [
        { name: 'prefers-reduced-motion', value: 'reduce' },
      ]);
      registerCleanup(() => sendBrowserCommand('emulateMediaFeatures', []));
      const element = await loadModel(createBoxObj(1, 1, 1), 'auto-rotate');
      const events = recordEvents(element, 'camera-change');
      element.cameraOrbit = '90deg 45deg 8';
      await waitForFrames(6);
      expect([events.length, ...getOrbitDegrees(element)]).to.eql([1, 90, 45, 8]);
    });
  });
}
