import { expect } from 'chai';
import { expectNear, expectOneWarning } from '../../support/assertions.js';
import { BLUE, encodeSrgb, GREEN, RED, TRANSPARENT, WHITE } from '../../support/colors.js';
import { createModelElement, loadModel } from '../../support/dom.js';
import { createSquareGltf } from '../../support/gltf.js';
import { getSidePixels, readSnapshotPixels } from '../../support/pixels.js';
import { createPng, createSplitPng } from '../../support/textures.js';
import { AMBIENT_ONLY, ORTHO_VIEW, projectToPixel, REAR_ORTHO_VIEW } from '../../support/views.js';

const VIEW = `${ORTHO_VIEW} ${AMBIENT_ONLY}`;
const RED_GREEN_PNG = await createSplitPng(RED, GREEN);

/** Shows a square with `material`, whose texture 0 is `image`. A format is known by its content. */
function loadSquare(
  material,
  { image = RED_GREEN_PNG, sampler = {}, attributes, extensionsUsed, view = VIEW } = {},
) {
  const json = {
    images: [{ uri: 'a%20b.png' }],
    textures: [{ source: 0, sampler: 0 }],
    samplers: [sampler],
    extensionsUsed,
  };
  return loadModel(
    { 'model.obj': createSquareGltf(material, attributes, json).toGlb(), 'a b.png': image },
    view,
  );
}

const createTextured = (info = {}, fields = {}) => ({
  pbrMetallicRoughness: { baseColorTexture: { index: 0, ...info } },
  ...fields,
});
const readSides = async (element) => getSidePixels(await readSnapshotPixels(element));
const createUvs = (left, right) => [left, right, right, left].map((u) => [u, 0.5]);

describe('glTF materials', () => {
  it('multiplies the linear factor, the texture and the vertex colors', async () => {
    const material = createTextured();
    material.pbrMetallicRoughness.baseColorFactor = [0.5, 0.25, 1, 1];
    const element = await loadSquare(material, {
      attributes: { COLOR_0: Array.from({ length: 4 }, () => [0.5, 0.5, 0.5]) },
    });
    expectNear(await readSides(element), [
      encodeSrgb(0.25),
      0,
      0,
      255,
      0,
      encodeSrgb(0.125),
      0,
      255,
    ]);
  });

  it('has the origin of UVs at the top left', async () => {
    const element = await loadSquare(createTextured(), {
      image: await createPng((_, v) => (v > 0.5 ? BLUE : RED)),
    });
    expectNear((await readSnapshotPixels(element)).getPixel(...projectToPixel(0, 0.5)), BLUE);
  });

  it('samples the second UV set', async () => {
    const element = await loadSquare(createTextured({ texCoord: 1 }), {
      attributes: { TEXCOORD_1: createUvs(1, 0) },
    });
    expectNear(await readSides(element), [...GREEN, ...RED]);
  });

  for (const [name, wrapS, expected] of [
    ['repeats', 10497, [RED, GREEN]],
    ['clamps', 33071, [GREEN, GREEN]],
    ['mirrors', 33648, [GREEN, RED]],
  ]) {
    it(`${name} a texture`, async () => {
      const element = await loadSquare(createTextured(), {
        sampler: { wrapS },
        attributes: { TEXCOORD_0: createUvs(1, 2) },
      });
      expectNear(await readSides(element), expected.flat());
    });
  }

  it('applies a texture transform', async () => {
    // After a quarter turn, u is the former v, which grows downward.
    const info = { extensions: { KHR_texture_transform: { rotation: Math.PI / 2 } } };
    const pixels = await readSnapshotPixels(
      await loadSquare(createTextured(info), { extensionsUsed: ['KHR_texture_transform'] }),
    );
    expectNear(
      [0.5, -0.5].flatMap((y) => pixels.getPixel(...projectToPixel(0, y))),
      [...RED, ...GREEN],
    );
  });

  for (const [fields, expected] of [
    [{}, [255, 255]],
    [{ alphaMode: 'BLEND' }, [100, 200]],
    [{ alphaMode: 'MASK' }, [0, 255]],
    [{ alphaMode: 'MASK', alphaCutoff: 0.25 }, [255, 255]],
  ]) {
    it(`applies ${JSON.stringify(fields)} to the picture and to pick`, async () => {
      const element = await loadSquare(createTextured({}, fields), {
        image: await createSplitPng([255, 0, 0, 100], [255, 0, 0, 200]),
      });
      const sides = await readSides(element);
      expectNear([sides[3], sides[7]], expected);
      const { left, top } = element.getBoundingClientRect();
      expect(!!(await element.pick(left + 75, top + 100))).to.equal(expected[0] > 0);
    });
  }

  it('applies the alpha of vertex colors only if the material is blended', async () => {
    const attributes = { COLOR_0: [0, 1, 1, 0].map((alpha) => [1, 1, 1, alpha]) };
    for (const [alphaMode, expected] of [
      ['BLEND', [64, 191]],
      ['OPAQUE', [255, 255]],
    ]) {
      const sides = await readSides(await loadSquare({ alphaMode }, { attributes }));
      expectNear([sides[3], sides[7]], expected, 3);
    }
  });

  it('is glass only where the transmission texture is red', async () => {
    const material = {
      pbrMetallicRoughness: { metallicFactor: 0 },
      extensions: {
        KHR_materials_transmission: { transmissionFactor: 1, transmissionTexture: { index: 0 } },
      },
    };
    const options = {
      extensionsUsed: ['KHR_materials_transmission'],
      view: `${ORTHO_VIEW} specular-color="#000"`,
    };
    const sides = await readSides(await loadSquare(material, options));
    expectNear([sides[3], sides[7]], [0.15 * 255, 255]);
  });

  it('shows the back of a face only if it is doubleSided', async () => {
    for (const [doubleSided, expected] of [
      [false, TRANSPARENT],
      [true, WHITE],
    ]) {
      const element = await loadSquare(
        { doubleSided },
        { view: `${REAR_ORTHO_VIEW} ${AMBIENT_ONLY}` },
      );
      expectNear(await readSides(element), [...expected, ...expected]);
    }
  });

  it('shows an unlit material in its own color under the default light', async () => {
    const material = {
      pbrMetallicRoughness: { baseColorFactor: [1, 0.2, 0, 1] },
      extensions: { KHR_materials_unlit: {} },
    };
    const element = await loadSquare(material, {
      extensionsUsed: ['KHR_materials_unlit'],
      view: ORTHO_VIEW,
    });
    expectNear((await readSides(element)).slice(0, 4), [255, encodeSrgb(0.2), 0, 255]);
  });

  it("tilts normals along the file's tangents", async () => {
    const image = await createPng(() => [218, 128, 218, 255]);
    const readBrightness = async (tangentX) => {
      const attributes = {
        NORMAL: Array(4).fill([0, 0, 1]),
        TANGENT: Array(4).fill([tangentX, 0, 0, 1]),
      };
      const view = `${ORTHO_VIEW} ambient-color="#000" light-position="1000 0 1000"`;
      return (
        await readSides(
          await loadSquare({ normalTexture: { index: 0 } }, { image, attributes, view }),
        )
      )[0];
    };
    expect(await readBrightness(1)).to.be.above(240);
    expect(await readBrightness(-1)).to.be.below(30);
  });

  it('compiles a material with every map', async () => {
    const [info, extensionsUsed] = [
      { index: 0 },
      ['KHR_materials_clearcoat', 'KHR_materials_specular', 'KHR_materials_transmission'],
    ];
    const material = {
      alphaMode: 'MASK',
      pbrMetallicRoughness: { baseColorTexture: info, metallicRoughnessTexture: info },
      ...Object.fromEntries(
        ['normal', 'occlusion', 'emissive'].map((name) => [`${name}Texture`, info]),
      ),
      extensions: {
        KHR_materials_clearcoat: {
          clearcoatFactor: 1,
          clearcoatTexture: info,
          clearcoatRoughnessTexture: info,
          clearcoatNormalTexture: info,
        },
        KHR_materials_transmission: { transmissionFactor: 0.001, transmissionTexture: info },
        KHR_materials_specular: { specularColorTexture: info },
      },
    };
    const element = await loadSquare(material, {
      image: await createSplitPng([160, 128, 255, 255], TRANSPARENT),
      extensionsUsed,
      view: `${ORTHO_VIEW} shadow`,
    });
    const sides = await readSides(element);
    expect([sides[2] > sides[1] + 50, sides[3], sides[7]]).to.eql([true, 255, 0]);
  });

  it('keeps the model, with a warning, if an embedded image is invalid', async () => {
    const builder = createSquareGltf(createTextured());
    Object.assign(builder.json, {
      textures: [{ source: 0 }],
      images: [{ bufferView: 0, mimeType: 'image/png' }],
    });
    expectOneWarning(
      await createModelElement().load(new Blob([builder.toGlb()])),
      'missing-texture',
      /images\[0\]/,
    );
  });
});
