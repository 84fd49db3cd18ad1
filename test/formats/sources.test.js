import { expect } from 'chai';
import { gzipSync } from 'fflate';
import { expectNear, expectOneWarning, expectRejection } from '../support/assertions.js';
import { RED } from '../support/colors.js';
import { createModelElement } from '../support/dom.js';
import { createSquareGltf } from '../support/gltf.js';
import { encodeBinaryStl, encodePly } from '../support/mesh-files.js';
import { SQUARE } from '../support/models.js';
import { getCenterPixel } from '../support/pixels.js';
import { otherOrigin, serveFiles } from '../support/server.js';
import { RED_PNG } from '../support/textures.js';
import { AMBIENT_ONLY, ORTHO_VIEW } from '../support/views.js';
import { createZip } from '../support/zip.js';

// oxfmt-ignore
const CORNERS = [[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]];
const createGltf = (uri) =>
  createSquareGltf(
    { pbrMetallicRoughness: { baseColorTexture: { index: 0 } } },
    {},
    { textures: [{ source: 0 }], images: [{ uri }] },
  );
const GLTF = createGltf('red.png');
const PLY_ELEMENTS = [
  {
    name: 'vertex',
    properties: ['x', 'y', 'z', 's', 't'].map((name) => `float ${name}`),
    rows: CORNERS.map((corner) => [...corner, 0, 0]),
  },
  { name: 'face', properties: ['list uchar int vertex_indices'], rows: [[[0, 1, 2, 3]]] },
];
/** A red square in each format. The first file is the model. */
const FILES_BY_FORMAT = {
  stl: {
    'a.stl': encodeBinaryStl(
      [1, 2].map((i) => ({ corners: [CORNERS[0], CORNERS[i], CORNERS[i + 1]], attribute: 0xfc00 })),
    ),
  },
  ply: {
    'a.ply': encodePly('binary_little_endian', PLY_ELEMENTS, ['TextureFile red.png']),
    'red.png': RED_PNG,
  },
  gltf: {
    'a.gltf': new TextEncoder().encode(GLTF.toGltf('a.bin')),
    'a.bin': GLTF.binary,
    'red.png': RED_PNG,
  },
};

async function loadByUrl(element, files, name) {
  element.src = (await serveFiles(files)).url + name;
  return element.ready;
}

const LOADERS = {
  'a URL': loadByUrl,
  'a gzipped file without an extension': (element, files, name) =>
    loadByUrl(element, { ...files, download: gzipSync(files[name]) }, 'download'),
  'a zip': async (element, files) =>
    loadByUrl(element, { 'a.zip': await createZip(files) }, 'a.zip'),
  'load(files)': (element, files) =>
    element.load(Object.entries(files).map(([name, body]) => new File([body], name))),
};

describe('formats and sources', () => {
  for (const [format, files] of Object.entries(FILES_BY_FORMAT)) {
    for (const [source, load] of Object.entries(LOADERS)) {
      it(`shows and picks ${format} from ${source}`, async () => {
        const element = createModelElement(`${ORTHO_VIEW} ${AMBIENT_ONLY}`);
        expect(await load(element, files, Object.keys(files)[0])).to.deep.include({
          format,
          triangles: 2,
          warnings: [],
        });
        expectNear(await getCenterPixel(element), RED);
        const { left, top } = element.getBoundingClientRect();
        expectNear((await element.pick(left + 125, top + 100)).position, [0.5, 0, 0], 0.01);
      });
    }
  }

  it('shows the OBJ of a zip that has the model in several formats', async () => {
    const zip = await createZip({
      ...FILES_BY_FORMAT.stl,
      ...FILES_BY_FORMAT.gltf,
      'a.obj': SQUARE,
    });
    expect(await createModelElement().load(new Blob([zip]))).to.deep.include({
      format: 'obj',
      warnings: [],
    });
  });

  it('ignores mtl for a glTF', async () => {
    expect(
      (await loadByUrl(createModelElement('mtl="other.mtl"'), FILES_BY_FORMAT.gltf, 'a.gltf'))
        .warnings,
    ).to.eql([]);
  });

  it('requests no buffer or image of a glTF from another origin', async () => {
    const remote = await serveFiles({ 'a.bin': GLTF.binary, 'red.png': RED_PNG });
    const element = createModelElement();
    const url = otherOrigin + remote.url;
    expectOneWarning(
      await loadByUrl(element, { 'a.glb': createGltf(`${url}red.png`).toGlb() }, 'a.glb'),
      'missing-texture',
      /another origin/,
    );
    const error = await expectRejection(
      loadByUrl(element, { 'a.gltf': GLTF.toGltf(`${url}a.bin`) }, 'a.gltf'),
    );
    expect(error.message).to.match(/buffer.*another origin/);
    expect(await remote.getRequests()).to.eql([]);
  });

  for (const name of ['draco', 'meshopt']) {
    it(`decodes ${name} with the decoder beside the script`, async () => {
      const element = createModelElement(`src="/fixtures/gltf/cube-${name}.glb"`);
      const { triangles, bounds } = await element.ready;
      expect(triangles).to.equal(12);
      expectNear([...bounds.min, ...bounds.max], [-1, -2, -3, 1, 2, 3], 0.01);
    });
  }
});
