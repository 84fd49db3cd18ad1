import { expect } from 'chai';
import { expectNear } from '../support/assertions.js';
import { registerCleanup } from '../support/cleanup.js';
import { BLUE, RED } from '../support/colors.js';
import { isChromium, sendBrowserCommand } from '../support/commands.js';
import { appendHtml, getShadowPart, loadModel, setAttributes } from '../support/dom.js';
import { SQUARE } from '../support/models.js';
import { getCenterPixel, readCanvasPixels, waitForPixels } from '../support/pixels.js';
import { serveFiles } from '../support/server.js';
import { GL_PROTOTYPE, recordEvents, spyOn } from '../support/spies.js';
import { RED_TEXTURED_FILES } from '../support/textures.js';
import { AMBIENT_ONLY, ORTHO_VIEW } from '../support/views.js';
import { waitForEvent, waitForFrames, waitUntil } from '../support/wait.js';

describe('element size', () => {
  it('defers rendering, but not loading, while it is zero or display is none', async () => {
    const { url } = await serveFiles(RED_TEXTURED_FILES);
    for (const css of ['width: 0; height: 0', 'display: none']) {
      const element = appendHtml(
        `<lit-model src="${url}model.obj" ${AMBIENT_ONLY} style="${css}"></lit-model>`,
      );
      await element.ready;
      element.style.cssText = 'width: 120px';
      await waitUntil(() => readCanvasPixels(element).width === 120);
      expect(readCanvasPixels(element).height).to.equal(90);
      expectNear(readCanvasPixels(element).getSilhouettePixel(0.5, 0.5), RED);
    }
  });

  it('is capped at 85% of the viewport height unless CSS sets the height', () => {
    const { width, height } = appendHtml(
      '<lit-model style="width: 4000px"></lit-model>',
    ).getBoundingClientRect();
    expect([width, Math.round(height)]).to.eql([4000, Math.round(innerHeight * 0.85)]);
    expect(appendHtml('<lit-model style="height: 100vh"></lit-model>').offsetHeight).to.equal(
      innerHeight,
    );
    expect(
      appendHtml('<lit-model style="width: 400px; aspect-ratio: 4"></lit-model>').offsetHeight,
    ).to.equal(100);
  });
});

describe('pixel ratio', () => {
  it('scales the canvas, line width and point size with CSS zoom', async () => {
    const element = await loadModel('v -1 0 0\nv 1 0 0\nv 0 1 0\nl 1 2\np 3', ORTHO_VIEW);
    const unzoomedPixels = await waitForPixels(element);
    element.style.zoom = 3;
    await waitUntil(() => getShadowPart(element, 'canvas').width === 600);
    expect((await waitForPixels(element)).area / unzoomedPixels.area).to.be.within(7, 11);
  });

  if (isChromium) {
    it('resizes the canvas when devicePixelRatio changes', async () => {
      const element = await loadModel(SQUARE, ORTHO_VIEW);
      await sendBrowserCommand('setViewport', { width: 1000, height: 700, deviceScaleFactor: 2 });
      registerCleanup(() =>
        sendBrowserCommand('setViewport', { width: 1000, height: 800, deviceScaleFactor: 1 }),
      );
      await waitUntil(() => readCanvasPixels(element).width === 400);
      expect(readCanvasPixels(element)).to.include({ left: 100, right: 300 });
    });
  }
});

describe('visibility', () => {
  it('skips draw calls while an ancestor clips the element', async () => {
    const { url } = await serveFiles(RED_TEXTURED_FILES);
    const carousel = appendHtml(
      `<div style="width: 100px; overflow: hidden"><lit-model src="${url}model.obj" auto-rotate style="width: 100px; margin-left: 200px"></lit-model></div>`,
    );
    await carousel.firstChild.ready;
    await waitForFrames(5);
    const draws = spyOn(GL_PROTOTYPE, 'drawElements');
    await waitForFrames(10);
    expect(draws).to.eql([]);
  });
});

describe('reparenting', () => {
  it('retains the model when the element moves into a shadow root', async () => {
    const element = await loadModel(RED_TEXTURED_FILES, AMBIENT_ONLY);
    const { model } = element;
    const events = recordEvents(element, 'load', 'progress');
    appendHtml('<div></div>').attachShadow({ mode: 'open' }).append(element);
    expectNear(await getCenterPixel(setAttributes(element, { color: 'blue' })), BLUE);
    await waitForFrames(3);
    expect([element.model === model, events.length]).to.eql([true, 0]);
  });

  for (const timing of ['after', 'before']) {
    it(`keeps its styles when moved to an iframe ${timing} its first connection`, async () => {
      const { url } = await serveFiles(RED_TEXTURED_FILES);
      const iframe = appendHtml('<iframe srcdoc="<body style=margin:0>" width="320" height="300">');
      await waitForEvent(iframe, 'load');
      const element = setAttributes(document.createElement('lit-model'), { shading: 'unlit' });
      element.src = new URL(`${url}model.obj`, location);
      if (timing === 'after') await document.body.appendChild(element).ready;

      await iframe.contentDocument.body.appendChild(element).ready;
      const { width, height } = getShadowPart(element, 'canvas').getBoundingClientRect();
      expect([width, height, element.offsetHeight]).to.eql([320, 240, 240]);
      expectNear(await getCenterPixel(setAttributes(element, { color: 'blue' })), BLUE);
      expect(readCanvasPixels(element).width).to.equal(320);

      appendHtml('<div style="width: 120px"></div>').append(element);
      await waitUntil(() => readCanvasPixels(element).height === 90);
    });
  }
});
