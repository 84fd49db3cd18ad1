import { expect } from 'chai';
import { expectNear, expectRejection } from '../support/assertions.js';
import { registerCleanup } from '../support/cleanup.js';
import { RED } from '../support/colors.js';
import {
  createModelElement,
  getCustomStates,
  getShadowPart,
  setAttributes,
} from '../support/dom.js';
import { createSphereObj, createTexturedFiles, SQUARE } from '../support/models.js';
import { getCenterPixel, readCanvasPixels } from '../support/pixels.js';
import { serveFiles } from '../support/server.js';
import { recordEvents } from '../support/spies.js';
import { RED_PNG } from '../support/textures.js';
import { AMBIENT_ONLY } from '../support/views.js';
import { waitForEvent, waitUntil } from '../support/wait.js';

describe('download', () => {
  it('fetches MTL files and textures while the OBJ is streaming', async () => {
    const files = createTexturedFiles('a.png', { 'a.png': RED_PNG });
    const directory = await serveFiles({
      ...files,
      'model.obj': { body: files['model.obj'], pauseOffset: 20 },
    });
    const element = createModelElement(`src="${directory.url}model.obj" ${AMBIENT_ONLY}`);
    await waitUntil(async () => (await directory.getRequestedNames()).includes('a.png'));
    expect(getShadowPart(element, 'progress').checkVisibility()).to.equal(true);
    await directory.resumeResponses();
    await element.ready;
    expectNear(readCanvasPixels(element).getPixel(100, 100), RED);
  });

  it('renders a point preview of a partial download', async () => {
    const body = createSphereObj(60);
    const pauseOffsets = Array.from({ length: 2000 }, (_, i) => body.indexOf('f') / 2 + i * 40).map(
      Math.round,
    );
    const directory = await serveFiles({ 'a.obj': { body, pauseOffset: pauseOffsets } });
    const element = createModelElement(`src="${directory.url}a.obj"`);
    await waitUntil(
      async () => (await directory.resumeResponses()) && readCanvasPixels(element).area > 500,
    );
    expect([element.model, getCustomStates(element)]).to.eql([null, 'loading']);
  });

  for (const streamType of ['byte stream', 'default stream (WebKit)']) {
    it(`reads every byte of a large response from a ${streamType}`, async () => {
      const comment = `#${'-'.repeat(999)}\n`;
      const obj = Array.from({ length: 12_000 }, (_, i) => `v ${i} 0 0\n${comment}`).join('');
      const { url } = await serveFiles({ 'model.obj': obj });
      if (streamType.includes('default')) {
        const { fetch } = window;
        window.fetch = async (...args) =>
          new Response((await fetch(...args)).body.pipeThrough(new TransformStream()));
        registerCleanup(() => (window.fetch = fetch));
      }
      const element = createModelElement(`src="${url}model.obj"`);
      const progress = recordEvents(element, 'progress');
      const { points, bounds, warnings } = await element.ready;
      expect([points, bounds.max[0], warnings]).to.eql([12_000, 11_999, []]);
      expect(progress.at(-1).loaded).to.equal(obj.length);
    });
  }

  it('reports a dropped connection as plain text, and retries when src is set again', async () => {
    const name = '<img src=x>.obj';
    const { url } = await serveFiles({ [name]: { body: SQUARE, disconnectOffset: 12 } });
    const element = setAttributes(createModelElement(), { src: url + encodeURIComponent(name) });
    const { error } = await waitForEvent(element, 'error');
    await element.updateComplete;
    expect([error.code, getCustomStates(element), await expectRejection(element.ready)]).to.eql([
      'network',
      'error',
      error,
    ]);
    expect(getShadowPart(element, 'error').textContent).to.equal(error.message).and.contain(name);
    await serveFiles({ [name]: SQUARE }, url);
    element.setAttribute('src', element.src);
    expect((await element.ready).triangles).to.equal(2);
  });

  it('renders geometry while a texture is pending, and limits prefetches of unused textures', async () => {
    const unusedMaterials = Array.from(
      { length: 40 },
      (_, i) => `newmtl other${i}\nmap_Kd ${i}.png\n`,
    ).join('');
    const files = createTexturedFiles('a.png', { 'a.png': { body: RED_PNG, pauseOffset: 9 } });
    const directory = await serveFiles({
      ...files,
      'model.mtl': unusedMaterials + files['model.mtl'],
    });
    const element = createModelElement(`src="${directory.url}model.obj" ${AMBIENT_ONLY}`);
    await element.updateComplete;
    await waitUntil(() => readCanvasPixels(element).area > 1000);
    await directory.resumeResponses();
    expectNear(await getCenterPixel(element), RED);
    expect(
      (await directory.getRequestedNames()).filter((name) => /^\d+\.png/.test(name)),
    ).to.have.length.of.at.most(6);
  });
});
