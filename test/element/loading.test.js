import { expect } from 'chai';
import { expectRejection } from '../support/assertions.js';
import { appendHtml, createModelElement, getCustomStates, getShadowPart } from '../support/dom.js';
import { SQUARE } from '../support/models.js';
import { readCanvasPixels } from '../support/pixels.js';
import { serveFiles } from '../support/server.js';
import { recordEvents } from '../support/spies.js';
import { RED_PNG } from '../support/textures.js';
import { waitForEvent, waitForFrames, waitUntil } from '../support/wait.js';

describe('loading', () => {
  it('dispatches non-bubbling progress, warning and load events in order', async () => {
    const { url } = await serveFiles({ 'a.obj': `${SQUARE}f 1 2 9\nf 1 2 9\n` });
    const element = createModelElement(`src="${url}a.obj"`);
    const events = recordEvents(element, 'progress', 'warning', 'load', 'error');
    expect(element.model).to.equal(null);
    await element.updateComplete;
    expect(getCustomStates(element)).to.equal('loading');
    const model = await element.ready;
    expect(events.map(({ type, bubbles }) => `${type} ${bubbles}`)).to.eql([
      'progress false',
      'warning false',
      'load false',
    ]);
    expect(events[0].loaded).to.equal(events[0].total);
    expect(events[1].message).to.match(/^a\.obj, line 6: .*2 times/);
    expect(model)
      .to.equal(element.model)
      .and.deep.include({
        triangles: 2,
        vertices: 4,
        bounds: { min: [-1, -1, 0], max: [1, 1, 0] },
      });
    expect(getCustomStates(element)).to.equal('loaded');
  });

  it('delays the progress bar fade-in', async () => {
    const { url } = await serveFiles({ 'a.obj': { body: SQUARE, pauseOffset: 5 } });
    const element = createModelElement(`src="${url}a.obj"`);
    await element.updateComplete;
    const progressBar = getShadowPart(element, 'progress');
    const [fadeInAnimation] = progressBar.parentElement.getAnimations();
    fadeInAnimation.pause();
    const seekAndCheckVisibility = (ms) => {
      fadeInAnimation.currentTime = ms;
      return progressBar.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    };
    expect([0, 390, 700].map(seekAndCheckVisibility)).to.eql([false, false, true]);
  });

  it('aborts the pending load when src changes, and loads only the last value', async () => {
    const directory = await serveFiles({
      'slow.obj': { body: SQUARE, pauseOffset: 5 },
      'a.obj': SQUARE,
      'b.obj': SQUARE + SQUARE,
    });
    const element = createModelElement(`src="${directory.url}slow.obj"`);
    const events = recordEvents(element, 'load', 'error');
    const { ready } = element;
    await waitForEvent(element, 'progress');
    for (const name of ['missing', 'a', 'missing', 'b']) {
      element.src = `${directory.url}${name}.obj`;
      await element.updateComplete;
    }
    expect((await ready).triangles).to.equal(4);
    await waitUntil(async () => (await directory.getRequests())[0].isClosed);
    expect(events.map(({ type }) => type)).to.eql(['load']);
    element.src = `${directory.url}a.obj`;
    expect((await element.ready).triangles).to.equal(2);
    element.removeAttribute('src');
    expect([element.model, getCustomStates(element), readCanvasPixels(element).area]).to.eql([
      null,
      '',
      0,
    ]);
  });

  it('does not reload when resolveUrl is reassigned', async () => {
    const directory = await serveFiles({});
    const element = Object.assign(createModelElement(`src="${directory.url}a.obj"`), {
      resolveUrl: () => null,
    });
    await expectRejection(element.ready);
    element.resolveUrl = () => null;
    await element.updateComplete;
    expect(getCustomStates(element)).to.equal('error');
  });

  it('shows the poster and defers a lazy load until the element nears the viewport', async () => {
    const directory = await serveFiles({ 'a.obj': SQUARE, 'b.obj': SQUARE, 'poster.png': RED_PNG });
    await createModelElement(`src="${directory.url}b.obj"`).ready;
    appendHtml('<div style="height: 5000px"></div>');
    const element = createModelElement(
      `loading="lazy" src="${directory.url}a.obj" poster="${directory.url}poster.png"`,
    );
    await waitForFrames(5);
    expect(await directory.getRequestedNames()).not.to.include('a.obj');
    expect(getShadowPart(element, 'poster').checkVisibility()).to.equal(true);
    element.scrollIntoView();
    await element.ready;
    await element.updateComplete;
    expect(getShadowPart(element, 'poster').checkVisibility()).to.equal(false);
  });
});
