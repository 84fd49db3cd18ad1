// These tests assert the order of GL calls, because timings are nondeterministic.

import { expect } from 'chai';
import { registerCleanup } from '../support/cleanup.js';
import { BLUE, RED } from '../support/colors.js';
import { createModelElement, loadModel } from '../support/dom.js';
import { createModelFiles, UV_SQUARE } from '../support/models.js';
import { waitForPixels } from '../support/pixels.js';
import { serveFiles } from '../support/server.js';
import { GL_PROTOTYPE, spyOn } from '../support/spies.js';
import { createPng } from '../support/textures.js';
import { AMBIENT_ONLY, ORTHO_VIEW } from '../support/views.js';
import { waitUntil } from '../support/wait.js';

describe('texture upload', () => {
  it('decodes off the main thread, and waits on a fence after the first strip', async () => {
    const image = await createPng((_, v) => (v > 0.25 ? RED : BLUE), 1024, 2500);
    const [decodes, uploads, fences] = [
      spyOn(window, 'createImageBitmap'),
      spyOn(GL_PROTOTYPE, 'texSubImage2D'),
      spyOn(GL_PROTOTYPE, 'deleteSync'),
    ];
    const element = await loadModel(
      createModelFiles(UV_SQUARE, 'map_Kd a.png', { 'a.png': image }),
      `${ORTHO_VIEW} ${AMBIENT_ONLY}`,
    );
    expect([decodes.length, uploads.length]).to.eql([0, 3]);
    expect(
      fences.some(({ order }) => order > uploads[0].order && order < uploads[1].order),
    ).to.equal(true);
    const pixels = await waitForPixels(element);
    expect([0.05, 0.45, 0.7, 0.8, 0.95].map((y) => pixels.getSilhouettePixel(0.5, y))).to.eql([
      RED,
      RED,
      RED,
      BLUE,
      BLUE,
    ]);
  });

  it('stops when the model is released', async () => {
    const image = await createPng(() => RED, 1024, 2500);
    const { url } = await serveFiles(
      createModelFiles(UV_SQUARE, 'map_Kd a.png', { 'a.png': image }),
    );
    const [uploads, mipmaps, deletions] = [
      spyOn(GL_PROTOTYPE, 'texSubImage2D'),
      spyOn(GL_PROTOTYPE, 'generateMipmap'),
      spyOn(GL_PROTOTYPE, 'deleteTexture'),
    ];
    const textures = spyOn(GL_PROTOTYPE, 'createTexture');
    const element = createModelElement(`src="${url}model.obj"`);
    const { fenceSync } = GL_PROTOTYPE;
    GL_PROTOTYPE.fenceSync = function (...args) {
      if (uploads.length) element.src = '';
      return fenceSync.apply(this, args);
    };
    registerCleanup(() => (GL_PROTOTYPE.fenceSync = fenceSync));
    await waitUntil(() => deletions.some(({ args }) => args[0] === textures[0]?.result));
    expect([uploads.length, mipmaps.length]).to.eql([1, 0]);
  });
});
