import { expect } from 'chai';
import { expectNear, expectOneWarning } from '../support/assertions.js';
import { registerCleanup } from '../support/cleanup.js';
import { BLUE, GREEN, RED } from '../support/colors.js';
import { appendSpacer, loadModel, startLoad } from '../support/dom.js';
import { trackTextures } from '../support/gpu-memory.js';
import { createModelFiles, createTexturedFiles, UV_SQUARE } from '../support/models.js';
import { getCenterPixel, waitForCanvasColor, waitForSidePixels } from '../support/pixels.js';
import { spyOn } from '../support/spies.js';
import { createPng } from '../support/textures.js';
import { AMBIENT_ONLY, ORTHO_VIEW } from '../support/views.js';
import { waitForFrames } from '../support/wait.js';

const LitModel = customElements.get('lit-model');
const TEXTURE_SIZE = 512;
/** RGBA8 with mipmaps. */
const TEXTURE_BYTES = (TEXTURE_SIZE ** 2 * 4 * 4) / 3;

const getGalleryColor = (index) => [40 * index, 255 - 40 * index, 128, 255];

function setTextureBudget(byteCount) {
  const { textureBudget } = LitModel;
  LitModel.textureBudget = Math.round(byteCount);
  registerCleanup(() => (LitModel.textureBudget = textureBudget));
}

/** Appends `count` lazy elements far apart. The texture of element i is TEXTURE_SIZE + i px wide. */
async function appendGallery(count) {
  const elements = [];
  for (let index = 0; index < count; index++) {
    const image = createPng(() => getGalleryColor(index), TEXTURE_SIZE + index, TEXTURE_SIZE);
    const { element } = await startLoad(
      createTexturedFiles('a.png', { 'a.png': image }),
      `loading="lazy" ${AMBIENT_ONLY}`,
    );
    elements.push(element);
    appendSpacer();
  }
  return elements;
}

/** Scrolls to each of `indices` in turn, and waits for that element to show its texture. */
async function scrollThrough(elements, indices) {
  for (const index of indices) {
    elements[index].scrollIntoView();
    await elements[index].ready;
    // Lets the intersection observers report, as the canvas may still hold its last frame.
    await waitForFrames(3);
    await waitForCanvasColor(elements[index], getGalleryColor(index));
  }
}

describe('LitModel.textureBudget', () => {
  it('defaults to 512 MiB', () => {
    expect(LitModel.textureBudget).to.equal(512 * 2 ** 20);
  });

  it('bounds the textures of a gallery, and restores them without a request or warning', async () => {
    setTextureBudget(2.5 * TEXTURE_BYTES);
    const textures = trackTextures();
    const elements = await appendGallery(6);
    await scrollThrough(elements, [0, 1, 2, 3, 4, 5]);
    const fetches = spyOn(window, 'fetch');
    await scrollThrough(elements, [4, 3, 2, 1, 0]);
    expect(textures.peakBytes).to.be.within(0.99 * TEXTURE_BYTES, LitModel.textureBudget);
    expect([fetches, elements.flatMap(({ model }) => model.warnings)]).to.eql([[], []]);
  });

  it('evicts the least recently seen model first', async () => {
    setTextureBudget(2.5 * TEXTURE_BYTES);
    const textures = trackTextures();
    await scrollThrough(await appendGallery(3), [0, 1, 0, 2]);
    expect(textures.getLiveWidths()).to.eql([TEXTURE_SIZE, TEXTURE_SIZE + 2]);
  });

  for (const type of ['image/jpeg', 'image/png']) {
    it(`keeps the color of a scaled-down ${type} texture`, async () => {
      setTextureBudget(TEXTURE_BYTES);
      const canvas = new OffscreenCanvas(1024, 1024);
      const context = canvas.getContext('2d', { alpha: type === 'image/png' });
      context.fillStyle = type === 'image/png' ? 'rgb(200 60 30 / 0.5)' : 'rgb(200 60 30)';
      context.fillRect(0, 0, 1024, 1024);
      const files = createTexturedFiles('image', { image: canvas.convertToBlob({ type }) });
      const element = await loadModel(files, AMBIENT_ONLY);
      expectOneWarning(element.model, 'texture-budget');
      expectNear(await getCenterPixel(element), [200, 60, 30, 255], 3);
    });
  }

  it('scales down a model that exceeds it alone, with a warning', async () => {
    setTextureBudget(3 * TEXTURE_BYTES);
    const textures = trackTextures();
    const files = createModelFiles(UV_SQUARE, 'map_Kd a.png\nmap_Ke b.png', {
      'a.png': createPng((u) => (u < 0.5 ? RED : BLUE), 1024, 1024),
      'b.png': createPng(() => GREEN, 1024, 1024),
    });
    const element = await loadModel(files, `${ORTHO_VIEW} ${AMBIENT_ONLY}`);
    expectOneWarning(element.model, 'texture-budget');
    expectNear(await waitForSidePixels(element), [255, 255, 0, 255, 0, 255, 255, 255]);
    expect(textures.peakBytes).to.be.at.most(LitModel.textureBudget);
  });
});
