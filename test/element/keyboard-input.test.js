import { expect } from 'chai';
import { waitForOrbit, waitForSilhouette } from '../support/camera.js';
import { runWithKeyDown, sendBrowserCommand } from '../support/commands.js';
import { loadModel, setAttributes } from '../support/dom.js';
import { SQUARE } from '../support/models.js';
import { recordEvents } from '../support/spies.js';
import { ORTHO_VIEW } from '../support/views.js';

describe('keyboard input', () => {
  it('orbits, zooms, pans and resets, subject to the controls attribute', async () => {
    const element = await loadModel(SQUARE, ORTHO_VIEW);
    element.focus();
    for (const key of ['ArrowLeft', 'ArrowDown', 'PageDown', '-', '+'])
      await sendBrowserCommand('keyboard.press', key);
    await waitForOrbit(element, [15, 75, 2.4]);
    await sendBrowserCommand('keyboard.press', 'Home');
    await runWithKeyDown('Shift', () => sendBrowserCommand('keyboard.press', 'ArrowRight'));
    await waitForSilhouette(element, [62, 50, 162, 150]);
    const keyEvents = recordEvents(setAttributes(element, { controls: 'zoom' }), 'keydown');
    for (const key of ['ArrowLeft', 'PageUp']) await sendBrowserCommand('keyboard.press', key);
    expect(keyEvents.map((event) => event.defaultPrevented)).to.eql([false, true]);
  });
});
