import { expect } from 'chai';
import { expectNear } from '../support/assertions.js';
import { getOrbitDegrees, waitForStillCamera } from '../support/camera.js';
import { RED } from '../support/colors.js';
import { dragMouse, isChromium, sendBrowserCommand } from '../support/commands.js';
import { appendHtml, loadModel } from '../support/dom.js';
import { createMarkerAttributes } from '../support/markers.js';
import { SQUARE } from '../support/models.js';
import { waitForPixels } from '../support/pixels.js';
import { createSolidObj } from '../support/solids.js';
import { recordEvents } from '../support/spies.js';
import { swipeTouch } from '../support/touch.js';
import { ORTHO_VIEW, projectToPixel } from '../support/views.js';

describe('light marker drag', () => {
  it('updates light-position without moving the camera', async () => {
    const element = await loadModel(SQUARE, createMarkerAttributes(0.5));
    const events = recordEvents(element, 'light-change', 'camera-change');
    await sendBrowserCommand('mouse.move', 100, 100);
    await sendBrowserCommand('mouse.down');
    await sendBrowserCommand('mouse.move', ...projectToPixel(0.5, -0.4));
    await sendBrowserCommand('mouse.up');
    expect(new Set(events.map(({ type }) => type))).to.eql(new Set(['light-change']));
    expectNear(element.lightPosition, [0.5, -0.4, 0.5], 0.01);
    expectNear((await waitForPixels(element)).getPixel(...projectToPixel(0.5, -0.4)), RED);
  });

  it('stops 16 px from the edge, and Home restores it', async () => {
    const element = await loadModel(SQUARE, createMarkerAttributes(0.5));
    await dragMouse([100, 100], [600, 100]);
    expectNear(element.lightPosition, [84 / 50, 0, 0.5], 0.01);
    expectNear((await waitForPixels(element)).getPixel(184, 100), RED);
    const events = recordEvents(element, 'light-change');
    await sendBrowserCommand('keyboard.press', 'Home');
    expect(element.getAttribute('light-position')).to.equal('0 0 0.5');
    expect(events.map(({ position }) => position)).to.eql([[0, 0, 0.5]]);
  });

  it('stays in front of a turned relief', async () => {
    const element = await loadModel(
      createSolidObj([-1, -1, -0.1], [1, 1, 0.1]),
      `${ORTHO_VIEW} ambient-color="#000" light-marker light-space="file" light-position="0 0 0.4"`,
    );
    await dragMouse([100, 180], [70, 180]);
    await waitForStillCamera(element);
    // At a constant depth, the light would enter the slab at 100 - 33 px.
    for (const x of [65, 20]) {
      const { clientX, clientY } = await element.project(element.lightPosition);
      await dragMouse([clientX, clientY], [x, 100]);
      expect(element.lightPosition[2]).to.be.above(0.15);
      expect((await waitForPixels(element)).getPixel(80, 120)[0]).to.be.above(40);
    }
  });

  if (isChromium) {
    it('follows a touch 18 px from its center, even vertically', async () => {
      const element = await loadModel(SQUARE, createMarkerAttributes(0.5));
      appendHtml('<div style="height: 3000px"></div>');
      await swipeTouch([118, 100], [128, 50]);
      expectNear(element.lightPosition, [0.2, 1, 0.5], 0.01);
      expect([scrollY, ...getOrbitDegrees(element)]).to.eql([0, 0, 90, 2]);
    });
  }
});
