import 'axe-core/axe.js';
import { expect } from 'chai';
import { getOrbitDegrees, waitForOrbit } from '../support/camera.js';
import { registerCleanup } from '../support/cleanup.js';
import {
  clickElement,
  dragMouse,
  pressKeys,
  runWithKeyDown,
  sendBrowserCommand,
} from '../support/commands.js';
import { appendHtml, getShadowPart, hasShadowPart, loadModel } from '../support/dom.js';
import { createCubeObj } from '../support/solids.js';
import { recordEvents } from '../support/spies.js';
import { AMBIENT_ONLY } from '../support/views.js';
import { waitUntil } from '../support/wait.js';

const ALL_TOOLS = 'toolbar="reset zoom fullscreen measure section"';

const loadCube = (attributes = '') =>
  loadModel(createCubeObj(1), `up="y" camera-orbit="0deg 90deg 9" ${AMBIENT_ONLY} ${attributes}`);

const listButtonLabels = ({ shadowRoot }) =>
  [...shadowRoot.querySelectorAll('button')].map(({ ariaLabel }) => ariaLabel);

describe('toolbar', () => {
  it('has zoom, reset and fullscreen when bare, and no zoom if controls exclude it', async () => {
    const element = await loadCube('toolbar');
    expect(listButtonLabels(element)).to.eql(['Zoom out', 'Zoom in', 'Reset view', 'Full screen']);
    element.controls = 'orbit';
    await element.updateComplete;
    expect(listButtonLabels(element)).to.eql(['Reset view', 'Full screen']);
  });

  it('is a reset button after a change by the user, unless it is "none"', async () => {
    const element = await loadCube();
    await element.setCamera({ orbit: '10deg 90deg 9', immediate: true });
    expect(listButtonLabels(element)).to.eql([]);
    await dragMouse([100, 100], [120, 100]);
    expect(listButtonLabels(element)).to.eql(['Reset view']);
    element.toolbar = 'none';
    await element.updateComplete;
    expect(listButtonLabels(element)).to.eql([]);
  });

  it('works by keyboard', async () => {
    const element = await loadCube('toolbar="zoom reset"');
    element.focus();
    await pressKeys('Tab', 'Enter');
    await waitForOrbit(element, [0, 90, 9 * 1.2 ** 2]);
    await pressKeys('Tab', 'Space', 'Space');
    await waitForOrbit(element, [0, 90, 9 / 1.2 ** 2]);
    await pressKeys('Tab', 'Enter');
    await waitForOrbit(element, [0, 90, 9]);
  });

  it('returns the focus to the canvas when the reset button disappears', async () => {
    const element = await loadCube();
    element.focus();
    await pressKeys('ArrowLeft', 'Tab', 'Enter');
    await waitForOrbit(element, [0, 90, 9]);
    expect(element.shadowRoot.activeElement?.localName).to.equal('canvas');
  });

  it('cuts away the near half, moves the section with the slider, and resets it', async () => {
    const element = await loadCube('toolbar="section reset"');
    const events = recordEvents(element, 'section-change');
    element.focus();
    await pressKeys('Tab', 'Enter');
    expect(getShadowPart(element, 'button-section').ariaPressed).to.equal('true');
    await runWithKeyDown('Shift', () => pressKeys('Tab'));
    await pressKeys('End', 'ArrowLeft');
    expect(getOrbitDegrees(element)).to.eql([0, 90, 9]);
    await pressKeys('Tab', 'Tab', 'Enter');
    expect(events.map(({ section }) => section)).to.eql(['z 50%', 'z 100%', 'z 99%', null]);
    expect(hasShadowPart(element, 'slider')).to.equal(false);
  });

  it('shows a section in file units on the slider, and restores it on reset', async () => {
    const element = await loadCube('toolbar="section reset" section="-x 0.5"');
    const slider = getShadowPart(element, 'slider');
    expect(slider.valueAsNumber).to.be.closeTo(75, 1e-6);
    await clickElement(slider);
    expect(element.section).to.match(/^-x 5[\d.]+%$/);
    await clickElement(getShadowPart(element, 'button-reset'));
    expect([element.section, Math.round(slider.valueAsNumber)]).to.eql(['-x 0.5', 75]);
  });

  it('keeps a value that the page has set since the user changed it', async () => {
    const element = await loadCube('toolbar="section reset"');
    await clickElement(getShadowPart(element, 'button-section'));
    element.section = 'y 20%';
    await clickElement(getShadowPart(element, 'button-reset'));
    expect(element.section).to.equal('y 20%');
  });

  it('takes its text from messages, and its style from parts', async () => {
    appendHtml(`<style>
      lit-model::part(toolbar) { inset: 0 auto auto 0 }
      lit-model::part(button) { color: rgb(1 2 3) }
      lit-model::part(button-zoom-out) { display: none }
    </style>`);
    const element = await loadCube('toolbar="zoom"');
    element.messages = { toolbar: 'Outils', zoomInButton: 'Agrandir' };
    await element.updateComplete;
    const button = getShadowPart(element, 'button-zoom-in');
    const { x, y } = button.getBoundingClientRect();
    expect([x, y, getComputedStyle(button).color]).to.eql([0, 0, 'rgb(1, 2, 3)']);
    expect([getShadowPart(element, 'toolbar').ariaLabel, button.ariaLabel]).to.eql([
      'Outils',
      'Agrandir',
    ]);
  });

  it('fits a narrow element with every tool, and has no axe violations', async () => {
    const element = await loadCube(`${ALL_TOOLS} section measure dimensions`);
    for (const control of element.shadowRoot.querySelectorAll('button, input')) {
      const { left, right, width } = control.getBoundingClientRect();
      expect([left >= 0, right <= 200, width >= 24]).to.eql([true, true, true]);
    }
    expect((await axe.run(element)).violations.map(({ id }) => id)).to.eql([]);
  });

  it('enters and leaves fullscreen, where the wheel zooms', async () => {
    const element = await loadCube('toolbar="fullscreen"');
    const button = getShadowPart(element, 'button-fullscreen');
    await clickElement(button);
    await waitUntil(() => button.ariaPressed === 'true' && element.clientWidth === innerWidth);
    expect(element.matches(':fullscreen')).to.equal(true);
    await sendBrowserCommand('mouse.move', 300, 300);
    await sendBrowserCommand('mouse.wheel', { deltaY: 100 });
    await waitUntil(() => getOrbitDegrees(element)[2] > 9.5);
    await clickElement(button);
    await waitUntil(() => button.ariaPressed === 'false' && element.clientWidth === 200);
  });

  it('has no fullscreen button where fullscreen is not allowed', async () => {
    Object.defineProperty(document, 'fullscreenEnabled', { value: false, configurable: true });
    registerCleanup(() => delete document.fullscreenEnabled);
    expect(listButtonLabels(await loadCube('toolbar="reset fullscreen"'))).to.eql(['Reset view']);
  });
});
