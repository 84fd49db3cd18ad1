import 'axe-core/axe.js';
import { expect } from 'chai';
import { expectRejection } from '../support/assertions.js';
import { sendBrowserCommand } from '../support/commands.js';
import {
  appendHtml,
  createModelElement,
  getShadowPart,
  loadModel,
  setAttributes,
} from '../support/dom.js';
import { SQUARE } from '../support/models.js';
import { serveFiles } from '../support/server.js';
import { waitForEvent, waitUntil } from '../support/wait.js';

const getShadowText = (element, selector) => element.shadowRoot.querySelector(selector).textContent;

describe('accessibility', () => {
  it('has no axe violations in the loading, loaded and error states', async () => {
    const { url } = await serveFiles({ 'slow.obj': { body: SQUARE, pauseOffset: 5 } });
    const loadingElement = createModelElement(`src="${url}slow.obj"`);
    await waitForEvent(loadingElement, 'progress');
    const failedElement = createModelElement(`src="${url}missing.obj"`);
    await expectRejection(failedElement.ready);
    const loadedElement = await loadModel(
      SQUARE,
      'alt="A tile"',
      '<button slot="hotspot" data-position="0 0 0">Centre</button>',
    );
    const { violations, passes } = await axe.run([loadingElement, failedElement, loadedElement]);
    expect(violations.map(({ id }) => id)).to.eql([]);
    expect(passes.length).to.be.above(5);
  });

  it('has an accessible name, a focus outline and a description of the enabled keys', async () => {
    const element = await loadModel(SQUARE, 'alt="A tile" controls="orbit"');
    const canvas = getShadowPart(element, 'canvas');
    await sendBrowserCommand('mouse.click', 600, 2);
    await sendBrowserCommand('keyboard.down', 'Shift');
    await sendBrowserCommand('keyboard.press', 'Tab');
    await sendBrowserCommand('keyboard.up', 'Shift');
    element.focus();
    expect([canvas.ariaLabel, canvas.matches(':focus-visible')]).to.eql(['A tile', true]);
    expect(getComputedStyle(canvas).outlineStyle).not.to.equal('none');
    expect(getShadowText(element, `#${canvas.getAttribute('aria-describedby')}`)).to.equal(
      'Arrow keys turn it. Home resets the view.',
    );
  });

  it('takes its name from aria-labelledby, then aria-label, then alt', async () => {
    const heading = appendHtml('<h1 id="heading">Blue vase</h1>');
    appendHtml('<p id="period">Ming</p>');
    const element = await loadModel(SQUARE, 'alt="A tile" aria-label="A vase"');
    const canvas = getShadowPart(element, 'canvas');
    const getName = () => axe.commons.text.accessibleText(canvas);
    const waitForName = (name) => waitUntil(() => canvas.ariaLabel === name);
    axe.setup();
    expect(getName()).to.equal('A vase');
    axe.teardown();
    setAttributes(element, { 'aria-labelledby': 'heading missing period' });
    await waitForName('Blue vase Ming');
    expect(canvas.ariaLabelledByElements[0]).to.equal(heading);
    expect((await axe.run(element)).violations.map(({ id }) => id)).to.eql([]);
    setAttributes(element, { 'aria-labelledby': null, 'aria-label': null });
    await waitForName('A tile');
    expect(canvas.ariaLabelledByElements).to.equal(null);
  });

  it('writes custom `messages` to the status and alert live regions', async () => {
    const element = await loadModel(SQUARE);
    element.messages = { loaded: 'Modèle chargé', error: ({ code }) => `Erreur : ${code}` };
    await element.updateComplete;
    expect(getShadowText(element, '[role=status]')).to.equal('Modèle chargé');
    element.src += '.missing';
    await expectRejection(element.ready);
    await element.updateComplete;
    expect(getShadowText(element, '[role=alert]')).to.equal('Erreur : http');
  });
});
