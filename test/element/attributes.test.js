import { expect } from 'chai';
import { expectNear } from '../support/assertions.js';
import { RED, TRANSPARENT, WHITE } from '../support/colors.js';
import { createModelElement, loadModel, setAttributes } from '../support/dom.js';
import { createBoxObj, SQUARE } from '../support/models.js';
import {
  computeMaxDifference,
  getCenterPixel,
  readCanvasPixels,
  waitForPixels,
} from '../support/pixels.js';
import { spyOn } from '../support/spies.js';
import { AMBIENT_ONLY, ORTHO_VIEW } from '../support/views.js';
import { waitUntil } from '../support/wait.js';

describe('attribute converters', () => {
  it('warn once per invalid value and fall back to the default', async () => {
    const element = await loadModel(createBoxObj(1, 1, 1));
    const defaultPixels = await waitForPixels(element);
    const invalidAttributes = {
      shininess: '-1',
      'light-position': '1 2',
      color: 'red; top: 0',
      'cull-face': 'side',
      'camera-orbit': '1 2 3 4',
      'field-of-view': '0',
      controls: 'fly',
      up: 'w',
    };
    const warnings = spyOn(console, 'warn');
    setAttributes(setAttributes(element, invalidAttributes), invalidAttributes);
    expect(warnings.map(({ args }) => /: ([\w-]+)=.*accepts \S/.exec(args[0])[1])).to.eql(
      Object.keys(invalidAttributes),
    );
    expect(computeMaxDifference(await waitForPixels(element), defaultPixels)).to.equal(0);
  });

  it('coerce values assigned to properties', async () => {
    const element = await loadModel(SQUARE, `${ORTHO_VIEW} ${AMBIENT_ONLY}`);
    Object.assign(element, {
      color: [1, 0, 0],
      twoSided: 'false',
      cullFace: true,
      shininess: '12',
      controls: false,
      lightPosition: [1, 2, 3],
    });
    expect([element.twoSided, element.cullFace, element.shininess, element.lightPosition]).to.eql([
      false,
      'back',
      12,
      [1, 2, 3],
    ]);
    expectNear(await getCenterPixel(element), RED);
    Object.assign(element, { cullFace: undefined, shininess: null, lightIntensity: false });
    expect([element.cullFace, element.shininess, element.lightIntensity]).to.eql(['none', null, 1]);
    Object.assign(element, { controls: [], wireframe: 0, shininess: 0 });
    element.removeAttribute('shininess');
    expect([element.controls, element.wireframe, element.shininess]).to.eql([[], false, null]);
    expectNear((await waitForPixels(element)).getPixel(2, 2), TRANSPARENT);
  });

  it('return the typed value in effect, and null only for an automatic one', () => {
    const element = createModelElement();
    expect(element).to.deep.include({
      src: '',
      fieldOfView: 30,
      rotationPerSecond: 20,
      lightIntensity: 1,
      lightRange: Infinity,
      lightColor: 'white',
      ground: 'none',
      controls: ['orbit', 'zoom', 'pan'],
      up: 'auto',
      twoSided: null,
      lightPosition: null,
      cameraOrbit: null,
      shininess: null,
      color: null,
    });
    element.lightIntensity += 0.25;
    setAttributes(element, { 'field-of-view': '1rad', 'camera-target': '1m, 2m, 3m', ground: '' });
    expect(element).to.deep.include({
      lightIntensity: 1.25,
      cameraTarget: [1, 2, 3],
      ground: 'transparent',
    });
    expect(element.fieldOfView).to.be.closeTo(57.29578, 1e-5);
    expect(document.createElement('lit-model-light').position).to.eql([2, 3, 4]);
  });

  it('accept every value that their getters return', () => {
    const warnings = spyOn(console, 'warn');
    const customized = `${ORTHO_VIEW} ${AMBIENT_ONLY} ground color="1 0 0" controls="none" light-range="2"`;
    for (const attributes of ['', customized]) {
      const [source, copy] = [createModelElement(attributes), createModelElement('shadow')];
      for (const name of source.constructor.elementProperties.keys()) {
        copy[name] = source[name];
        expect(copy[name], name).to.eql(source[name]);
      }
    }
    expect(warnings).to.eql([]);
  });

  it('re-resolve var() and light-dark() colors when the computed style changes', async () => {
    const element = await loadModel(
      SQUARE,
      `${ORTHO_VIEW} ${AMBIENT_ONLY} color="light-dark(var(--paint, blue), oklch(1 0 0))"`,
    );
    const waitForCenterColor = (color) =>
      waitUntil(() => readCanvasPixels(element).getPixel(100, 100).join() === color.join());
    element.style.setProperty('--paint', 'red');
    await waitForCenterColor(RED);
    element.style.colorScheme = 'dark';
    await waitForCenterColor(WHITE);
    expectNear(await getCenterPixel(element), WHITE);
  });
});
