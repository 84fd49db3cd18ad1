import { expect } from 'chai';
import { expectNear } from '../support/assertions.js';
import { decodeSrgb, encodeGray, encodeSrgb, RED, WHITE } from '../support/colors.js';
import { appendHtml, loadModel, setAttributes } from '../support/dom.js';
import { createModelFiles, createSphereObj, SQUARE } from '../support/models.js';
import { getCenterPixel, waitForPixels } from '../support/pixels.js';
import { FRONT_VIEW, ORTHO_VIEW, projectToPixel } from '../support/views.js';

const NO_AMBIENT = `${ORTHO_VIEW} ambient-color="#000" color="#fff"`;
const DIRECTIONAL_LIGHT = `${NO_AMBIENT} light-type="directional"`;

describe('lighting equation', () => {
  it('scales a directional light by N·L, and updates on attribute changes', async () => {
    const element = await loadModel(SQUARE, `${DIRECTIONAL_LIGHT} light-position="0 0 1"`);
    expectNear(await getCenterPixel(element), WHITE);
    expectNear(
      await getCenterPixel(setAttributes(element, { 'light-position': '3m, 0m, 4m' })),
      encodeGray(0.8),
    );
    expectNear(
      await getCenterPixel(setAttributes(element, { 'light-intensity': '0.25' })),
      encodeGray(0.2),
    );
    expectNear(
      await getCenterPixel(setAttributes(element, { 'light-position': '0 0 -1' })),
      encodeGray(0),
    );
  });

  it('evaluates a point light per fragment in scene space, at any model scale', async () => {
    // File point (0.9, 0) is at x = 0.9 / √2 in scene space, where the light is at z = 0.5.
    const expected = encodeGray(0.5 / Math.hypot(0.5, 0.9 / Math.SQRT2));
    const element = await loadModel(SQUARE, `${NO_AMBIENT} light-position="0 0 0.5"`);
    expectNear((await waitForPixels(element)).getPixel(...projectToPixel(0.9, 0)), expected, 3);
    for (const scale of ['e-20', 'e20']) {
      const scaled = await loadModel(
        SQUARE.replace(/(?<=v.*)1/g, `1${scale}`),
        `${FRONT_VIEW} ambient-color="#000" color="#fff" light-position="0 0 0.5"`,
      );
      expectNear((await waitForPixels(scaled)).getSilhouettePixel(0.95, 0.5), expected, 3);
    }
  });

  it('multiplies base, light and ambient colors in linear space', async () => {
    const element = await loadModel(
      createModelFiles(SQUARE, 'Kd 1 0.6 0.8\nKe 0 0 0.2'),
      `${ORTHO_VIEW} light-type="directional" light-position="0 0 1" light-color="rgb(128 200 0)" ambient-color="0.4 0.4 0.4"`,
    );
    const ambient = decodeSrgb(102);
    expectNear(await getCenterPixel(element), [
      encodeSrgb(ambient + decodeSrgb(128)),
      encodeSrgb(decodeSrgb(153) * (ambient + decodeSrgb(200))),
      encodeSrgb(decodeSrgb(51) + decodeSrgb(204) * ambient),
      255,
    ]);
  });

  // L is 40° from N, and V = N, so N·H = cos 20° and R·V = cos 40°.
  const [computeSine, computeCosine] = [Math.sin, Math.cos].map(
    (evaluateTrig) => (degrees) => evaluateTrig((degrees * Math.PI) / 180),
  );

  const OBLIQUE_LIGHT = `${ORTHO_VIEW} ambient-color="#000" light-type="directional" light-position="${computeSine(40)} 0 ${computeCosine(40)}"`;

  it('adds a Blinn-Phong or Phong specular term with the shininess exponent', async () => {
    const element = await loadModel(
      createModelFiles(SQUARE, 'Kd 0 0 0\nKs 1 1 1\nNs 10'),
      OBLIQUE_LIGHT,
    );
    expectNear(await getCenterPixel(element), encodeGray(computeCosine(20) ** 10));
    expectNear(
      await getCenterPixel(setAttributes(element, { shininess: '4' })),
      encodeGray(computeCosine(20) ** 4),
    );
    expectNear(
      await getCenterPixel(setAttributes(element, { shading: 'phong' })),
      encodeGray(computeCosine(40) ** 4),
    );
    expectNear(await getCenterPixel(setAttributes(element, { 'specular-color': 'red' })), [
      encodeSrgb(computeCosine(40) ** 4),
      0,
      0,
      255,
    ]);
    expectNear(
      await getCenterPixel(setAttributes(element, { 'specular-color': 'black' })),
      encodeGray(0),
    );
  });

  it('enables specular on an illum 1 material when shininess is set', async () => {
    const element = await loadModel(
      createModelFiles(SQUARE, 'Kd 0 0 0\nKs 1 1 1\nillum 1'),
      OBLIQUE_LIGHT,
    );
    expectNear(await getCenterPixel(element), encodeGray(0));
    expectNear(
      await getCenterPixel(setAttributes(element, { shininess: '2' })),
      encodeGray(decodeSrgb(127.5) * computeCosine(20) ** 2),
    );
  });

  it('omits specular when N·L is negative', async () => {
    const element = await loadModel(
      createModelFiles(SQUARE, 'Kd 0 0 0\nKs 1 1 1\nNs 1'),
      `${ORTHO_VIEW} ambient-color="#000" light-type="directional" light-position="1 0 -0.1"`,
    );
    expectNear(await getCenterPixel(element), encodeGray(0));
  });

  it('attenuates a point light to zero at light-range, in light-space units', async () => {
    const element = await loadModel(SQUARE, `${NO_AMBIENT} light-position="0 0 1" light-range="2"`);
    expectNear(await getCenterPixel(element), encodeGray((1 - 0.5 ** 2) ** 2));
    expectNear(await getCenterPixel(setAttributes(element, { 'light-range': '1' })), encodeGray(0));
    expectNear(
      await getCenterPixel(
        setAttributes(element, {
          'light-space': 'file',
          'light-position': '0 0 3',
          'light-range': '6',
        }),
      ),
      encodeGray(0.5625),
    );
  });

  it('rotates a camera-space light with the camera', async () => {
    const element = await loadModel(
      SQUARE,
      'camera-orbit="60deg 90deg" ambient-color="#000" color="#fff" light-type="directional" light-position="0 0 1"',
    );
    expectNear(await getCenterPixel(element), WHITE);
    expectNear(
      await getCenterPixel(setAttributes(element, { 'light-space': 'camera' })),
      encodeGray(0.5),
    );
  });

  it('tracks added, changed and removed light children, up to eight', async () => {
    const createLightHtml = (attributes) =>
      `<lit-model-light type="directional" position="0 0 1" ${attributes}></lit-model-light>`;
    const element = await loadModel(SQUARE, NO_AMBIENT, createLightHtml('color="red"'));
    expectNear(await getCenterPixel(element), RED);
    const secondLight = appendHtml(createLightHtml('color="blue" intensity="0.5"'), element);
    expectNear(await getCenterPixel(element), [255, 0, encodeSrgb(0.5), 255]);
    secondLight.position = [0, 3, 4];
    expectNear(await getCenterPixel(element), [255, 0, encodeSrgb(0.4), 255]);
    element.firstChild.remove();
    expectNear(await getCenterPixel(element), [0, 0, encodeSrgb(0.4), 255]);
    element.innerHTML = createLightHtml('intensity="0.05"').repeat(10);
    expectNear(await getCenterPixel(element), encodeGray(0.4));
  });
});

describe('default studio lighting', () => {
  const getGreenRange = ({ data }) => {
    const values = data.filter((_, i) => i % 4 === 1 && data[i + 2] === 255);
    return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  };

  it('does not clip glossy white, and retains contrast on matte black', async () => {
    const [whiteMinLevel, whiteMaxLevel] = getGreenRange(
      await waitForPixels(
        await loadModel(createModelFiles(createSphereObj(24), 'Kd 1 1 1\nKs 1 1 1\nNs 20')),
      ),
    );
    expect(whiteMaxLevel).to.be.within(235, 254);
    expect(whiteMinLevel).to.be.within(100, 190);
    const [minLevel, maxLevel] = getGreenRange(
      await waitForPixels(await loadModel(createSphereObj(24), 'color="black"')),
    );
    expect(maxLevel - minLevel).to.be.above(20);
  });

  it('does not turn a glossy one-sided back face into a mirror', async () => {
    const attributes =
      'camera-orbit="180deg 90deg" two-sided="false" color="red" shininess="5000" occlusion-intensity="0"';
    const [red, green] = await getCenterPixel(await loadModel(SQUARE, attributes));
    // A dielectric reflects 4% head-on, so its base color dominates.
    expect(red).to.be.above(2 * green);
  });

  it('illuminates back faces under blinn-phong, and scales with light-intensity', async () => {
    const element = await loadModel(
      SQUARE,
      'shading="blinn-phong" camera-orbit="180deg 90deg" color="#fff"',
    );
    expect((await getCenterPixel(element))[0]).to.be.above(170);
    expectNear(
      await getCenterPixel(
        setAttributes(element, { 'light-intensity': '0', 'ambient-color': '#444' }),
      ),
      [68, 68, 68, 255],
    );
  });
});
