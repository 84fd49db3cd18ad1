import { expect } from 'chai';
import { expectNear, expectOneWarning, expectRejection } from '../support/assertions.js';
import { BLUE, RED } from '../support/colors.js';
import { createModelElement } from '../support/dom.js';
import { createTexturedFiles, UV_SQUARE } from '../support/models.js';
import { getCenterPixel } from '../support/pixels.js';
import { serveFiles } from '../support/server.js';
import { GREEN_PNG, RED_PNG } from '../support/textures.js';
import { AMBIENT_ONLY } from '../support/views.js';
import { createZip, patchZipEntry } from '../support/zip.js';

const WRONG_CRC = { crc: 0x12345678 };
const ENCRYPTED = { flags: 1 };
const BZIP2 = { method: 12 };

/** Starts to load a textured model from a zip whose entry `name` has the header `fields`. */
async function startPatchedLoad(name, fields) {
  const zip = await createZip(
    createTexturedFiles('a.png', {
      'a.png': RED_PNG,
      'unused.png': GREEN_PNG,
      'notes.txt': 'Notes',
    }),
  );
  const { url } = await serveFiles({ 'model.zip': patchZipEntry(zip, name, fields) });
  return createModelElement(`src="${url}model.zip" ${AMBIENT_ONLY}`);
}

describe('zip entries', () => {
  for (const [name, fields, cause] of [
    ['model.obj', WRONG_CRC, 'damaged'],
    ['model.mtl', WRONG_CRC, 'damaged'],
    ['a.png', WRONG_CRC, 'damaged'],
    ['model.obj', ENCRYPTED, 'encrypted'],
    ['model.obj', BZIP2, 'compression'],
  ]) {
    it(`reject with "${cause}" for ${name}`, async () => {
      const { code, message } = await expectRejection((await startPatchedLoad(name, fields)).ready);
      expect(code).to.equal('not-obj');
      expect(message).to.contain(cause);
    });
  }

  for (const [fields, cause] of [
    [ENCRYPTED, 'encrypted'],
    [BZIP2, 'compression'],
  ]) {
    it(`warn with "${cause}" for a texture, and fall back to Kd`, async () => {
      const element = await startPatchedLoad('a.png', fields);
      expectOneWarning(await element.ready, 'missing-texture', new RegExp(cause));
      expectNear(await getCenterPixel(element), BLUE);
    });
  }

  for (const name of ['unused.png', 'notes.txt']) {
    for (const fields of [WRONG_CRC, ENCRYPTED, BZIP2]) {
      it(`ignore ${JSON.stringify(fields)} in the unreferenced ${name}`, async () => {
        const element = await startPatchedLoad(name, fields);
        expect((await element.ready).warnings).to.eql([]);
        expectNear(await getCenterPixel(element), RED);
      });
    }
  }
});

describe('zip entry names', () => {
  /** Loads a zip of `files`, with the bytes `hex` in place of the run of "#" in an entry's name. */
  async function loadRenamedZip(files, hex) {
    const zip = await createZip(files);
    const name = Uint8Array.fromHex(hex);
    const text = new TextDecoder('latin1').decode(zip);
    for (const { index } of text.matchAll(RegExp(`#{${name.length}}\\.png`, 'g')))
      zip.set(name, index);
    const element = createModelElement(AMBIENT_ONLY);
    const { warnings } = await element.load(new File([zip], 'model.zip'));
    return { warnings, color: await getCenterPixel(element) };
  }

  it('match by bytes if only the base name is also valid UTF-8', async () => {
    // In GBK, c4a3d0cd is the directory 模型, and c4be is 木.
    const mtl = new Blob(['newmtl m\nmap_Kd ', Uint8Array.fromHex('c4be'), '.png']);
    const files = { ...createTexturedFiles(''), 'model.mtl': mtl, '#######.png': RED_PNG };
    expect(await loadRenamedZip(files, 'c4a3d0cd2fc4be')).to.eql({ warnings: [], color: RED });
  });

  it('in code page 437 match a UTF-8 reference', async () => {
    const files = createTexturedFiles('tür.png', { '###.png': RED_PNG });
    expect(await loadRenamedZip(files, '748172')).to.eql({ warnings: [], color: RED });
  });

  it('with two readings count as one image', async () => {
    const files = { 'model.obj': UV_SQUARE, '###.png': RED_PNG };
    expect(await loadRenamedZip(files, '748172')).to.eql({ warnings: [], color: RED });
  });
});
