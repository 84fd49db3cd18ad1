import { expect } from 'chai';
import { expectNear } from '../support/assertions.js';
import { registerCleanup } from '../support/cleanup.js';
import { BLUE, GREEN, RED, TRANSPARENT } from '../support/colors.js';
import { isChromium, sendBrowserCommand } from '../support/commands.js';
import { appendHtml, loadModel, setAttributes } from '../support/dom.js';
import { createModelFiles, createRectangleObj, UV_SQUARE } from '../support/models.js';
import {
  getCenterPixel,
  getSidePixels,
  readCanvasPixels,
  waitForPixels,
} from '../support/pixels.js';
import { spyOn } from '../support/spies.js';
import { createPng } from '../support/textures.js';
import { AMBIENT_ONLY, ORTHO_VIEW, projectToPixel } from '../support/views.js';
import { waitUntil } from '../support/wait.js';

const PART_FILES = {
  'model.obj': `mtllib a.mtl\no Whole\ng left door\nusemtl Paint #1\n${createRectangleObj(-1, -0.5, 0, 0.5)}g right\nusemtl glass\n${createRectangleObj(0, -0.5, 1, 0.5)}`,
  'a.mtl': 'newmtl Paint #1\nKd 1 0 0\nnewmtl glass\nKd 0 0 1\nd 0.5',
};

const GLASS_COLOR = [0, 0, 255, 128];
const appendStyle = (css) =>
  appendHtml(`<style>${css.replaceAll('::part', 'lit-model::part')}</style>`);
const loadPartsModel = () => loadModel(PART_FILES, `${ORTHO_VIEW} ${AMBIENT_ONLY}`);

/**
 * Polls the canvas without calling `toBlob()`, so only a CSS event can have triggered the redraw.
 */
const waitForSideColors = (element, left, right) =>
  waitUntil(() =>
    getSidePixels(readCanvasPixels(element)).every(
      (value, i) => Math.abs(value - [...left, ...right][i]) <= 2,
    ),
  );

describe('model parts', () => {
  it('have sanitized CSS part names', async () => {
    const { groups, materials } = (await loadPartsModel()).model;
    expect([...materials, ...groups].map(({ name, part }) => `${name}=${part}`)).to.eql([
      'Paint #1=material-Paint-1',
      'glass=material-glass',
      'Whole=group-Whole',
      'left door=group-left-door',
      'right=group-right',
    ]);
  });

  it('resolve color by group, material, attribute, then file, without inheriting it', async () => {
    appendStyle('body { color: lime }');
    const element = await loadPartsModel();
    expectNear(getSidePixels(readCanvasPixels(element)), [...RED, ...GLASS_COLOR]);
    setAttributes(element, { color: 'lime' });
    await waitForSideColors(element, GREEN, [0, 255, 0, 128]);
    appendStyle('::part(material-Paint-1) { color: blue }');
    await waitForSideColors(element, BLUE, [0, 255, 0, 128]);
    const styleElement = appendStyle('::part(group-Whole) { color: red }');
    await waitForSideColors(element, RED, [255, 0, 0, 128]);
    styleElement.remove();
    await waitForSideColors(element, BLUE, [0, 255, 0, 128]);
  });

  it('apply styles in the first frame', async () => {
    appendStyle(
      '::part(material) { opacity: 1 } ::part(group-left-door) { transform: translateY(5px) }',
    );
    expectNear(getSidePixels(readCanvasPixels(await loadPartsModel())), [...TRANSPARENT, ...BLUE]);
  });

  if (isChromium) {
    it('retain their styles in forced-colors mode', async () => {
      const emulateForcedColors = (value) =>
        sendBrowserCommand('devtools', 'Emulation.setEmulatedMedia', {
          features: [{ name: 'forced-colors', value }],
        });
      await emulateForcedColors('active');
      registerCleanup(() => emulateForcedColors('none'));
      appendStyle(
        '::part(material-Paint-1) { color: lime } ::part(group-right) { visibility: hidden }',
      );
      expectNear(getSidePixels(readCanvasPixels(await loadPartsModel())), [
        ...GREEN,
        ...TRANSPARENT,
      ]);
    });
  }

  it('multiply the texture by the part color', async () => {
    appendStyle('::part(material-m) { color: cyan }');
    expectNear(
      await getCenterPixel(
        await loadModel(
          createModelFiles(UV_SQUARE, 'map_Kd a.png', { 'a.png': createPng(() => [255, 255, 0]) }),
          `${ORTHO_VIEW} ${AMBIENT_ONLY}`,
        ),
      ),
      GREEN,
    );
  });

  it('apply opacity and visibility from CSS or script when the page sets a transition', async () => {
    appendStyle('::part(group) { transition: color 100s }');
    const element = await loadPartsModel();
    element.model.groups[0].style.opacity = 0.5;
    await waitForSideColors(element, [255, 0, 0, 128], [0, 0, 255, 64]);
    appendStyle('::part(group-right) { visibility: hidden }');
    await waitForSideColors(element, [255, 0, 0, 128], TRANSPARENT);
  });

  it('transform about their center, along the file axes', async () => {
    const element = await loadPartsModel();
    const { style: leftStyle } = element.model.groups[1];
    leftStyle.transform = 'translate3d(0, 1px, 0) scale(0.5)';
    let pixels = await waitForPixels(element);
    expectNear([pixels.left, pixels.top], projectToPixel(-0.75, 1.25), 1);
    leftStyle.cssText = 'rotate: 45deg; translate: 0 -1px; scale: -1 1';
    pixels = await waitForPixels(setAttributes(element, { 'cull-face': '' }));
    expectNear(
      [pixels.left, pixels.bottom],
      projectToPixel(-0.5 - Math.SQRT1_2, -1 - Math.SQRT1_2),
      2,
    );
  });

  it('start a color transition from the rendered color', async () => {
    const element = await loadPartsModel();
    // The negative delay starts the transition at 50%, and the long duration keeps it there.
    appendStyle(
      '::part(material-Paint-1) { color: lime; transition: color 2000000s -1000000s linear }',
    );
    await waitForSideColors(element, [128, 128, 0, 255], GLASS_COLOR);
    expectNear(getSidePixels(await waitForPixels(element)), [128, 128, 0, 255, ...GLASS_COLOR]);
  });

  it('render the final keyframe of a CSS animation', async () => {
    const element = await loadPartsModel();
    appendStyle(
      '@keyframes paint { to { color: lime } } ::part(material-Paint-1) { animation: paint 0.2s forwards }',
    );
    await waitForSideColors(element, GREEN, GLASS_COLOR);
    expectNear(getSidePixels(await waitForPixels(element)), [...GREEN, ...GLASS_COLOR]);
  });

  it('merge draw calls across 50,000 groups, and name only the first 500', async () => {
    const obj = `v 0 0 0\nv 1 0 0\nv 0 1 0\n${Array.from({ length: 50_000 }, (_, i) => `g g${i}\nv ${i / 1e6} 0 0\nv 0 0.001 0\nf 1 -2 -1\n`).join('')}`;
    const element = await loadModel(obj);
    const { groups } = element.model;
    expect([groups.length, groups[499].part, groups[500].part]).to.eql([50_000, 'group-g499', '']);
    const calls = spyOn(WebGL2RenderingContext.prototype, 'drawElements');
    groups[40_000].style.visibility = 'hidden';
    await waitUntil(() => calls.length);
    expect(calls.slice(0, 2).map(({ args }) => args[1] / 3)).to.eql([40_000, 9_999]);
  });
});
