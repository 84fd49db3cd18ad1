import { expect } from 'chai';
import { getOrbitDegrees } from '../support/camera.js';
import { registerCleanup } from '../support/cleanup.js';
import { appendHtml } from '../support/dom.js';
import { createModelFiles, UV_SQUARE } from '../support/models.js';
import { serveUniformPanorama } from '../support/panoramas.js';
import {
  computeFormFactor,
  createDarkFurnaceAttributes,
  createWellObj,
  decodeVisibility,
  getPixelAt,
  loadSmallModel,
  moveCamera,
} from '../support/pbr.js';
import {
  computeMaxDifference,
  readCanvasPixels,
  readSnapshotPixels,
  waitForPixels,
} from '../support/pixels.js';
import { serveFiles } from '../support/server.js';
import { GL_PROTOTYPE, spyOn } from '../support/spies.js';
import { RED_PNG } from '../support/textures.js';
import { TOP_VIEW } from '../support/views.js';
import { waitForFrames, waitUntil } from '../support/wait.js';

const WELL = createWellObj(1);
const FURNACE_VIEW = `${TOP_VIEW} ${await createDarkFurnaceAttributes()}`;

const readVisibility = (element) => decodeVisibility(getPixelAt(readCanvasPixels(element)));

/** Polls the canvas, without forcing a render, until the well's bottom has its form factor. */
const waitForWellVisibility = (element) =>
  waitUntil(() => Math.abs(readVisibility(element) - computeFormFactor(1)) < 0.04);

describe('refinement', () => {
  it('gives the same toBlob result regardless of the previous views', async () => {
    const element = await loadSmallModel(WELL, 'ground camera-orbit="20deg 70deg"');
    const expected = await readSnapshotPixels(element);
    await moveCamera(element, 40, 80);
    await element.toBlob({ width: 50 });
    await moveCamera(element, 20, 70);
    expect(computeMaxDifference(await readSnapshotPixels(element), expected)).to.equal(0);
  });

  it('converges to the toBlob result, and then requests no frames and draws nothing', async () => {
    const element = await loadSmallModel(WELL, FURNACE_VIEW);
    await waitForWellVisibility(element);
    const expected = await readSnapshotPixels(element);
    await waitUntil(() => computeMaxDifference(readCanvasPixels(element), expected) <= 1);
    // The cross-fade to the converged frame lasts 10 frames.
    await waitForFrames(10);
    const spies = [
      spyOn(window, 'requestAnimationFrame'),
      spyOn(GL_PROTOTYPE, 'drawElements'),
      spyOn(GL_PROTOTYPE, 'drawArrays'),
    ];
    await waitForFrames(10);
    expect(spies.map((calls) => calls.length)).to.eql([0, 0, 0]);
  });

  it('keeps the occlusion in each frame after auto-rotate starts', async () => {
    const element = await loadSmallModel(WELL, `${FURNACE_VIEW} rotation-per-second="90deg"`);
    await waitForPixels(element);
    element.autoRotate = true;
    await waitUntil(() => {
      expect(readVisibility(element)).to.be.closeTo(computeFormFactor(1), 0.1);
      return Math.abs(getOrbitDegrees(element)[0]) > 45;
    });
  });

  it('adds occlusion to a model that auto-rotates from its first frame', async () => {
    const element = await loadSmallModel(WELL, `${FURNACE_VIEW} auto-rotate`);
    await waitUntil(() => readVisibility(element) < 0.5);
  });

  it('converges after a context loss during the bake', async () => {
    const { drawElements } = GL_PROTOTYPE;
    registerCleanup(() => (GL_PROTOTYPE.drawElements = drawElements));
    let drawCount = 0;
    // The first frame takes a few draws, and the bake takes hundreds.
    GL_PROTOTYPE.drawElements = function (...args) {
      if (++drawCount === 30) this.getExtension('WEBGL_lose_context').loseContext();
      drawElements.apply(this, args);
    };
    await waitForWellVisibility(await loadSmallModel(WELL, FURNACE_VIEW));
    expect(drawCount).to.be.above(30);
  });

  it('restores the panorama and the occlusion after a context loss at rest', async () => {
    const draws = spyOn(GL_PROTOTYPE, 'drawElements');
    const element = await loadSmallModel(WELL, FURNACE_VIEW);
    await waitForPixels(element);
    const expected = await readSnapshotPixels(element);
    draws.at(-1).self.getExtension('WEBGL_lose_context').loseContext();
    expect(computeMaxDifference(await readSnapshotPixels(element), expected)).to.equal(0);
  });

  it("deletes the element's GL objects after its removal", async () => {
    const { url } = await serveFiles({ 'a.png': RED_PNG });
    appendHtml(`<style>lit-model::part(material) { background-image: url(${url}a.png) }</style>`);
    const loadConvergedModel = async () => {
      const element = await loadSmallModel(
        createModelFiles(UV_SQUARE + WELL, ''),
        `ground ${await serveUniformPanorama(1)}`,
      );
      await waitForPixels(element);
      return element;
    };
    // This element stays, so the render targets that all elements share are not counted.
    await loadConvergedModel();
    const spies = ['Texture', 'Framebuffer', 'Renderbuffer', 'Buffer', 'VertexArray'].map(
      (type) => [type, spyOn(GL_PROTOTYPE, `create${type}`)],
    );
    const listLiveTypes = () =>
      spies.flatMap(([type, calls]) =>
        calls.filter(({ self, result }) => self[`is${type}`](result)).map(() => type),
      );
    const element = await loadConvergedModel();
    expect(listLiveTypes()).to.include('Texture');
    element.remove();
    await waitUntil(() => !listLiveTypes().length);
  });
});
