import { expect } from 'chai';
import { expectNear, expectOneWarning } from '../support/assertions.js';
import { encodeGray, GREEN, RED, WHITE } from '../support/colors.js';
import { appendHtml } from '../support/dom.js';
import { createModelFiles, LAYERED_SQUARES, SQUARE, UV_SQUARE } from '../support/models.js';
import {
  computeHighlight,
  DIFFUSE_ONLY,
  getPixelAt,
  HEADLIGHT,
  LINEAR_VIEW,
  loadSmallModel,
  readPixelAt,
} from '../support/pbr.js';
import { readCanvasPixels, waitForCanvasColor } from '../support/pixels.js';
import { serveFiles } from '../support/server.js';
import { recordEvents } from '../support/spies.js';
import { createPng, GREEN_PNG, RED_TEXTURED_FILES } from '../support/textures.js';
import { waitUntil } from '../support/wait.js';

const DIFFUSE_VIEW = `${LINEAR_VIEW} ${HEADLIGHT} ${DIFFUSE_ONLY}`;

const appendRule = (selector, declarations) =>
  appendHtml(`<style>${selector} { ${declarations} }</style>`);
const appendMaterialRule = (declarations) => appendRule('lit-model::part(material)', declarations);

describe('--lit-model-metallic and --lit-model-roughness', () => {
  it('inherit from the host unless a part sets them, and redraw on a change', async () => {
    const element = await loadSmallModel(LAYERED_SQUARES, `${DIFFUSE_VIEW} color="white"`);
    element.style.setProperty('--lit-model-metallic', '0.5');
    await waitForCanvasColor(element, encodeGray(0.5));
    appendRule('lit-model::part(material-sign)', '--lit-model-metallic: 0.8');
    await waitForCanvasColor(element, encodeGray(0.2));
    expectNear(getPixelAt(readCanvasPixels(element), 0.75), encodeGray(0.5));
  });

  it("override the file's maps until they are removed", async () => {
    const element = await loadSmallModel(
      createModelFiles(UV_SQUARE, 'Kd 0 0 0\nmap_Pr a.png\nmap_Pm a.png', {
        'a.png': createPng(() => WHITE),
      }),
      `${LINEAR_VIEW} ${HEADLIGHT}`,
    );
    const style = appendMaterialRule('--lit-model-roughness: 0.5; --lit-model-metallic: 0');
    await waitForCanvasColor(element, encodeGray(computeHighlight(0.5)));
    style.remove();
    await waitForCanvasColor(element, encodeGray(0));
  });

  for (const selector of ['lit-model::part(material)', 'lit-model']) {
    it(`follow a transition on ${selector}`, async () => {
      appendRule(selector, '--lit-model-metallic: 0');
      const element = await loadSmallModel(SQUARE, `${DIFFUSE_VIEW} color="white"`);
      // The timing function holds the value at half of its change.
      appendRule(
        selector,
        '--lit-model-metallic: 0.8; transition: --lit-model-metallic 9999s steps(2, start)',
      );
      await waitForCanvasColor(element, encodeGray(0.6));
      for (const root of [element, element.shadowRoot])
        for (const animation of root.getAnimations()) animation.finish();
      await waitForCanvasColor(element, encodeGray(0.2));
    });
  }
});

describe('background-image on a material part', () => {
  it('keeps the old texture until the image is ready, and restores it on removal', async () => {
    const directory = await serveFiles({ 'b.png': { body: GREEN_PNG, isStalled: true } });
    const element = await loadSmallModel(RED_TEXTURED_FILES, DIFFUSE_VIEW);
    const style = appendMaterialRule(`background-image: url(${directory.url}b.png)`);
    await waitUntil(() => directory.countRequests('b.png'));
    // The exposure identifies a frame that was rendered during the download.
    element.exposure = 0.5;
    await waitForCanvasColor(element, [encodeGray(0.5)[0], 0, 0, 255]);
    element.exposure = 1;
    await directory.resumeResponses();
    await waitForCanvasColor(element, GREEN);
    style.remove();
    await waitForCanvasColor(element, RED);
  });

  it('applies to the first frame, and to a material without a texture', async () => {
    const { url } = await serveFiles({ 'b.png': GREEN_PNG });
    appendMaterialRule(`background-image: url(${url}b.png)`);
    const element = await loadSmallModel(createModelFiles(UV_SQUARE, 'Kd 0 0 1'), DIFFUSE_VIEW);
    expectNear(getPixelAt(readCanvasPixels(element)), GREEN);
  });

  it("warns and keeps the file's texture if the image is missing", async () => {
    const { url } = await serveFiles({});
    const element = await loadSmallModel(RED_TEXTURED_FILES, DIFFUSE_VIEW);
    const warnings = recordEvents(element, 'warning');
    appendMaterialRule(`background-image: url(${url}b.png)`);
    expectNear(await readPixelAt(element), RED);
    expectOneWarning({ warnings }, 'missing-texture', /b\.png/);
  });
});

describe('image-rendering on a material part', () => {
  /** Magnifies the black and the white texel at the center of an image of `width` to the square. */
  const loadEdgeTexture = (width) =>
    loadSmallModel(
      createModelFiles(
        UV_SQUARE,
        `map_Kd -s ${2 / width} ${2 / width} 1 -o ${0.5 - 1 / width} 0 0 a.png`,
        {
          'a.png': createPng((u) => (u < 0.5 ? [0, 0, 0] : WHITE), width, width),
        },
      ),
      DIFFUSE_VIEW,
    );
  // This pixel's center is 0.24 of the distance from the black texel's center to the white one's.
  const SAMPLE_X = -0.26;

  it('selects the nearest texel with pixelated, and redraws on the change', async () => {
    const element = await loadEdgeTexture(512);
    expectNear(await readPixelAt(element, SAMPLE_X), encodeGray(0.24), 8);
    appendMaterialRule('image-rendering: pixelated');
    await waitUntil(() => getPixelAt(readCanvasPixels(element), SAMPLE_X)[0] === 0);
  });

  // Chromium does not parse this value.
  if (!CSS.supports('image-rendering', 'smooth')) return;

  it('interpolates pixel art with smooth', async () => {
    const element = await loadEdgeTexture(8);
    expect((await readPixelAt(element, SAMPLE_X))[0]).to.equal(0);
    appendMaterialRule('image-rendering: smooth');
    expectNear(await readPixelAt(element, SAMPLE_X), encodeGray(0.24), 8);
  });
});
