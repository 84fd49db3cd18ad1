import { expect } from 'chai';
import { zipSync } from 'fflate';
import { expectNear, expectRejection } from '../support/assertions.js';
import { RED } from '../support/colors.js';
import { createModelElement } from '../support/dom.js';
import { createRectangleObj, createTexturedFiles, SQUARE, UV_SQUARE } from '../support/models.js';
import { getCenterPixel } from '../support/pixels.js';
import { createSeededRandom } from '../support/random.js';
import { serveFiles } from '../support/server.js';
import { GREEN_PNG, RED_PNG } from '../support/textures.js';
import { AMBIENT_ONLY } from '../support/views.js';
import { createZip } from '../support/zip.js';

const TEXTURED_FILES = createTexturedFiles('C:\\Work\\WOOD.png', { 'wood.PNG': RED_PNG });

const encodeUtf8 = (text) => new TextEncoder().encode(text);

describe('load(files)', () => {
  it('resolves file names case-insensitively, and is superseded by src', async () => {
    const element = createModelElement(AMBIENT_ONLY);
    const model = await element.load(
      Object.entries(TEXTURED_FILES).map(([name, body]) => new File([body], name)),
    );
    expect(model.warnings).to.eql([]);
    expectNear(await getCenterPixel(element), RED);
    expect((await element.load(new Blob([SQUARE + SQUARE]))).triangles).to.equal(4);
    element.src = `${(await serveFiles({ 'a.obj': createRectangleObj(0, 0, 1, 1) })).url}a.obj`;
    expect((await element.ready).triangles).to.equal(2);
  });

  it('extracts a nested zip archive', async () => {
    const { 'wood.PNG': image, ...model } = TEXTURED_FILES;
    const element = createModelElement(AMBIENT_ONLY);
    await element.load(
      new File(
        [
          await createZip({
            'source/inner.zip': await createZip(model),
            'textures/wood.png': image,
          }),
        ],
        'site.zip',
      ),
    );
    expectNear(await getCenterPixel(element), RED);
  });

  it('rejects input that has no model, is corrupt, or exceeds the uncompressed size limit', async () => {
    const getLoadError = async (bytes, name = 'a.zip') => {
      const { code, message } = await expectRejection(
        createModelElement().load(new File([bytes], name)),
      );
      return `${code}: ${message}`;
    };
    const getRandom = createSeededRandom(1);
    const zip = zipSync({ 'a.obj': new Uint8Array(3e6).map(() => getRandom() * 256) });
    expect(await getLoadError(zipSync({ 'a.txt': encodeUtf8('hello') }))).to.match(
      /^not-obj: .*a\.zip has no model/,
    );
    expect(await getLoadError(zip.slice(0, 60))).to.match(/^not-obj: .*damaged/);
    expect(await getLoadError(RED_PNG, 'photo.png')).to.match(/^not-obj: .*photo\.png/);
    new DataView(zip.buffer).setUint32(
      zip.length - 22 - 46 - 'a.obj'.length + 24,
      2 ** 31 + 1,
      true,
    );
    expect(await getLoadError(zip)).to.match(/^too-large/);
  });
});

const FILE_CONTAINERS = {
  'a zip': async (files) => [new File([await createZip(files)], 'model.zip')],
  'a file list': (files) => Object.entries(files).map(([name, body]) => new File([body], name)),
};

for (const [containerName, createFiles] of Object.entries(FILE_CONTAINERS)) {
  describe(`references in ${containerName}`, () => {
    async function loadFiles(files) {
      const element = createModelElement(AMBIENT_ONLY);
      const { warnings } = await element.load(await createFiles(files));
      return { warnings, color: await getCenterPixel(element) };
    }

    for (const [referenceForm, fileForm] of [
      ['NFC', 'NFD'],
      ['NFD', 'NFC'],
    ]) {
      it(`match an ${referenceForm} name to an ${fileForm} file`, async () => {
        const name = 'café-が.png';
        const files = createTexturedFiles(name.normalize(referenceForm), {
          [name.normalize(fileForm)]: RED_PNG,
          'other.png': GREEN_PNG,
        });
        expect(await loadFiles(files)).to.eql({ warnings: [], color: RED });
      });
    }

    it('choose the longest matching path suffix, in any file order', async () => {
      const images = [
        ['a.png', GREEN_PNG],
        ['old/wood/a.png', GREEN_PNG],
        ['export/new/wood/a.png', RED_PNG],
        ['renew/wood/a.png', GREEN_PNG],
      ];
      for (const entries of [images, images.toReversed()]) {
        const files = createTexturedFiles(
          'C:\\Work\\new\\wood\\a.png',
          Object.fromEntries(entries),
        );
        expect(await loadFiles(files)).to.eql({ warnings: [], color: RED });
      }
    });

    it('use the only image as the texture of a model with UVs and no library', async () => {
      expectNear((await loadFiles({ 'model.obj': UV_SQUARE, 'scan.png': RED_PNG })).color, RED);
    });

    for (const [condition, files] of Object.entries({
      'there are two': { 'model.obj': UV_SQUARE, 'a.png': RED_PNG, 'b.png': GREEN_PNG },
      'the model has no UVs': { 'model.obj': SQUARE, 'a.png': RED_PNG },
      'a library loads': {
        'model.obj': `mtllib a.mtl\nusemtl m\n${UV_SQUARE}`,
        'a.mtl': 'newmtl m\nKd 0.5',
        'a.png': RED_PNG,
      },
    })) {
      it(`use no unreferenced image if ${condition}`, async () => {
        const [red, green, blue] = (await loadFiles(files)).color;
        expectNear([green, blue], [red, red], 30);
      });
    }
  });
}
