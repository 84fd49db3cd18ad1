import { expect } from 'chai';
import { expectNear } from '../support/assertions.js';
import { decodeSrgb, encodeGray, encodeSrgb } from '../support/colors.js';
import { setAttributes } from '../support/dom.js';
import {
  createBoxObj,
  createModelFiles,
  createSphereObj,
  SQUARE,
  UV_SQUARE,
} from '../support/models.js';
import { serveUniformPanorama } from '../support/panoramas.js';
import {
  computeHighlight,
  DIFFUSE_ONLY,
  encodeColor,
  getPixelAt,
  HEADLIGHT,
  LINEAR_VIEW,
  loadSmallModel,
  moveCamera,
  readPixelAt,
} from '../support/pbr.js';
import { computeMaxDifference, readSnapshotPixels } from '../support/pixels.js';
import { createSplitPng } from '../support/textures.js';
import { ORTHO_VIEW } from '../support/views.js';

const loadSquare = (mtlStatements, attributes) =>
  loadSmallModel(createModelFiles(SQUARE, mtlStatements), `${LINEAR_VIEW} ${attributes}`);

function addBlenderHeader(files) {
  return { ...files, 'model.mtl': `# Blender 4.2 MTL File\n${files['model.mtl']}` };
}

/** The reference formula of Khronos PBR Neutral. */
function mapNeutralTones(color) {
  const [compressionStart, desaturation] = [0.8 - 0.04, 0.15];
  const minimum = Math.min(...color);
  const offset = minimum < 0.08 ? minimum - 6.25 * minimum ** 2 : 0.04;
  const shifted = color.map((value) => value - offset);
  const peak = Math.max(...shifted);
  if (peak < compressionStart) return shifted;
  const range = 1 - compressionStart;
  const newPeak = 1 - range ** 2 / (peak + range - compressionStart);
  const weight = 1 - 1 / (desaturation * (peak - newPeak) + 1);
  return shifted.map((value) => ((value * newPeak) / peak) * (1 - weight) + newPeak * weight);
}

describe('physically based materials', () => {
  for (const metallic of [0, 1]) {
    it(`conserves energy in a white furnace with metallic ${metallic}`, async () => {
      const element = await loadSmallModel(
        createModelFiles(createSphereObj(16), `Kd 1 1 1\nPm ${metallic}`),
        `${LINEAR_VIEW} ${await serveUniformPanorama(0.5)}`,
      );
      for (const roughness of ['0', '0.5', '1']) {
        element.style.setProperty('--lit-model-roughness', roughness);
        const pixels = await readSnapshotPixels(element);
        for (const x of [0, 0.5, 0.9]) expectNear(getPixelAt(pixels, x), encodeGray(0.5));
      }
    });
  }

  it('matches the glTF BRDF under a directional light', async () => {
    const element = await loadSquare('Kd 0.6 0.3 0\nPr 0.5', HEADLIGHT);
    for (const angle of [0, Math.PI / 6, Math.PI / 3]) {
      element.setAttribute('light-position', `${Math.sin(angle)} 0 ${Math.cos(angle)}`);
      const expected = [0.6, 0.3, 0].map(
        (value) => 0.96 * decodeSrgb(value * 255) * Math.cos(angle) + computeHighlight(0.5, angle),
      );
      expectNear(await readPixelAt(element), encodeColor(expected));
    }
  });

  it("adds the clear coat's lobe to the attenuated base", async () => {
    const element = await loadSquare('Kd 0 0 0\nPr 0.7\nPc 1\nPcr 0.4', HEADLIGHT);
    const expected = computeHighlight(0.4) + 0.96 * computeHighlight(0.7);
    expectNear(await readPixelAt(element), encodeGray(expected));
  });

  it('keeps reflections at full strength on glass', async () => {
    const files = createModelFiles(SQUARE, 'Kd 0 0 0\nPr 0.5\nd 0.1');
    const element = await loadSmallModel(files, `${LINEAR_VIEW} ${HEADLIGHT}`);
    const [red, , , alpha] = await readPixelAt(element);
    expect((red * alpha) / 255).to.be.closeTo(encodeSrgb(computeHighlight(0.5)), 3);
    expect(alpha).to.be.below(160);
  });

  it('lets the page through transmissive glass as far as its color does', async () => {
    for (const [gray, expectedOpacity] of [
      [1, 0.15],
      [0.214, 0.5],
      [0, 1],
    ]) {
      const files = addBlenderHeader(
        createModelFiles(SQUARE, `Kd ${gray} ${gray} ${gray}\nTf 1 1 1`),
      );
      const element = await loadSmallModel(files, `${LINEAR_VIEW} ${HEADLIGHT} ${DIFFUSE_ONLY}`);
      expect((await readPixelAt(element))[3]).to.be.closeTo(expectedOpacity * 255, 3);
    }
  });

  it('does not clamp Ke to 1', async () => {
    const files = addBlenderHeader(createModelFiles(SQUARE, 'Kd 0 0 0\nKe 3 2 0.5'));
    const element = await loadSmallModel(
      files,
      `${LINEAR_VIEW} ${HEADLIGHT} ${DIFFUSE_ONLY} exposure="0.25"`,
    );
    expectNear(await readPixelAt(element), encodeColor([0.75, 0.5, 0.125]));
  });

  /** Returns the pixels of a square whose map is 0.4 for x < 0, and 0.8 for x > 0. */
  async function renderSplitMap(mtlStatements, isBlender, attributes = '') {
    const files = createModelFiles(UV_SQUARE, mtlStatements, {
      'a.png': createSplitPng([102, 102, 102], [204, 204, 204]),
    });
    const element = await loadSmallModel(
      isBlender ? addBlenderHeader(files) : files,
      `${LINEAR_VIEW} ${HEADLIGHT} ${attributes}`,
    );
    const pixels = await readSnapshotPixels(element);
    return [-0.5, 0.5].flatMap((x) => getPixelAt(pixels, x));
  }

  it("replaces the roughness with map_Pr, or with Blender's map_Ns", async () => {
    const expected = [0.4, 0.8].flatMap((roughness) => encodeGray(computeHighlight(roughness)));
    expectNear(await renderSplitMap('Kd 0 0 0\nPr 0.1\nmap_Pr a.png', false), expected);
    expectNear(await renderSplitMap('Kd 0 0 0\nNs 900\nmap_Ns a.png', true), expected);
  });

  it("replaces the metallic value with map_Pm, or with Blender's map_refl", async () => {
    const renderMetal = (keyword, isBlender) =>
      renderSplitMap(`Kd 1 1 1\nPm 0\n${keyword} a.png`, isBlender, DIFFUSE_ONLY);
    const expected = [0.6, 0.2].flatMap(encodeGray);
    expectNear(await renderMetal('map_Pm', false), expected);
    expectNear(await renderMetal('map_refl', true), expected);
    expectNear(await renderMetal('map_refl', false), [1, 1].flatMap(encodeGray));
  });
});

describe('tone mapping', () => {
  it('applies exposure, and then Khronos PBR Neutral or a clamp', async () => {
    const element = await loadSquare('', `${HEADLIGHT} ${DIFFUSE_ONLY} color="rgb(220 140 70)"`);
    for (const exposure of [0.5, 1.4, 6]) {
      const radiance = [220, 140, 70].map((byte) => decodeSrgb(byte) * exposure);
      setAttributes(element, { exposure, 'tone-mapping': null });
      expectNear(await readPixelAt(element), encodeColor(mapNeutralTones(radiance)));
      element.setAttribute('tone-mapping', 'none');
      expectNear(await readPixelAt(element), encodeColor(radiance));
    }
  });

  for (const [color, expected] of Object.entries({
    crimson: [220, 20, 60],
    navy: [0, 0, 128],
    gray: [128, 128, 128],
  })) {
    it(`shows ${color} within 12 levels on a matte face toward the camera in the studio`, async () => {
      const element = await loadSmallModel(createBoxObj(1, 1, 1), `up="y" color="${color}"`);
      for (const [theta, phi] of [
        [0, 90],
        [90, 90],
        [0, 5],
        [20, 175],
      ]) {
        await moveCamera(element, theta, phi);
        expectNear(await readPixelAt(element), expected, 12);
      }
    });
  }
});

describe('lighting attributes under pbr', () => {
  it('derives roughness from shininess, and tints reflections by specular-color', async () => {
    const element = await loadSquare('Kd 0 0 0\nPr 1', `${HEADLIGHT} shininess="30"`);
    // A Blinn-Phong exponent of 30 corresponds to α² = 2 / 32, which is a roughness of 0.5.
    const highlight = computeHighlight(0.5);
    expectNear(await readPixelAt(element), encodeGray(highlight));
    element.setAttribute('specular-color', 'rgb(255 128 0)');
    expectNear(
      await readPixelAt(element),
      encodeColor([highlight, highlight * decodeSrgb(128), 0]),
    );
  });

  for (const name of ['the studio', 'a panorama']) {
    it(`splits the light of ${name} between ambient-color and light-color`, async () => {
      const environment = name === 'a panorama' ? await serveUniformPanorama(1) : '';
      const element = await loadSquare('Kd 0.6 0.6 0.6', `${environment} ${DIFFUSE_ONLY}`);
      const readRadiance = async (attributes) =>
        (await readPixelAt(setAttributes(element, attributes))).slice(0, 3).map(decodeSrgb);
      const [total] = await readRadiance({});
      const [soft] = await readRadiance({ 'light-intensity': 0 });
      expect(soft / total).to.be.within(0.1, 0.9);
      const tinted = await readRadiance({
        'ambient-color': 'color(srgb 0 0.5 0)',
        'light-color': 'red',
        'light-intensity': 2,
      });
      expectNear(tinted, [2 * (total - soft), soft, 0], 0.015);
    });
  }

  it('resolves shading="auto" from the own lights and environment-image', async () => {
    const files = createModelFiles(SQUARE, 'Kd 0.8 0.4 0.2\nPm 1\nPr 0.6');
    const ownLight = 'light-position="1 1 3"';
    for (const [expected, attributes, children] of [
      ['pbr', ''],
      ['blinn-phong', ownLight],
      ['blinn-phong', '', '<lit-model-light position="1 1 3"></lit-model-light>'],
      ['pbr', `${ownLight} ${await serveUniformPanorama(0.5)}`],
    ]) {
      const element = await loadSmallModel(
        files,
        `${ORTHO_VIEW} occlusion-intensity="0" ${attributes}`,
        children,
      );
      const automaticPixels = await readSnapshotPixels(element);
      for (const shading of ['pbr', 'blinn-phong']) {
        const pixels = await readSnapshotPixels(setAttributes(element, { shading }));
        const isIdentical = computeMaxDifference(automaticPixels, pixels) === 0;
        expect(isIdentical, `${shading} with ${attributes}`).to.equal(shading === expected);
      }
      element.remove();
    }
  });
});
