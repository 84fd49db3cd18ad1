import { expect } from 'chai';
import { expectNear } from '../support/assertions.js';
import { BLUE, GREEN, RED } from '../support/colors.js';
import { loadModel } from '../support/dom.js';
import { createTexturedFiles } from '../support/models.js';
import { getCenterPixel, waitForSidePixels } from '../support/pixels.js';
import { createPngChunk, createSplitPng, RED_PNG } from '../support/textures.js';
import { AMBIENT_ONLY, ORTHO_VIEW } from '../support/views.js';

/** The signature and the IHDR chunk. */
const PNG_HEADER_SIZE = 33;

const loadImage = (name, body) =>
  loadModel(createTexturedFiles(name, { [name]: body }), `${ORTHO_VIEW} ${AMBIENT_ONLY}`);

/** Returns big-endian TIFF data whose only tag is Orientation (0x0112). */
const createExif = (orientation) =>
  Uint8Array.fromHex(
    `4d4d002a000000080001011200030000000100${orientation.toString(16).padStart(2, '0')}000000000000`,
  );

describe('EXIF orientation', () => {
  for (const orientation of [2, 3, 6, 8]) {
    it(`${orientation} is ignored in a PNG`, async () => {
      const png = await createSplitPng(RED, GREEN);
      const body = new Blob([
        png.slice(0, PNG_HEADER_SIZE),
        createPngChunk('eXIf', createExif(orientation)),
        png.slice(PNG_HEADER_SIZE),
      ]);
      expectNear(await waitForSidePixels(await loadImage('a.png', body)), [...RED, ...GREEN]);
    });

    it(`${orientation} is ignored in a JPEG`, async () => {
      const canvas = new OffscreenCanvas(32, 32);
      canvas
        .getContext('2d')
        .drawImage(await createImageBitmap(await createSplitPng(RED, GREEN)), 0, 0);
      const jpeg = await canvas.convertToBlob({ type: 'image/jpeg', quality: 1 });
      const exif = createExif(orientation);
      const segmentHeader = Uint8Array.of(0xff, 0xe1, 0, exif.length + 8);
      const body = new Blob([jpeg.slice(0, 2), segmentHeader, 'Exif\0\0', exif, jpeg.slice(2)]);
      expectNear(await waitForSidePixels(await loadImage('a.jpg', body)), [...RED, ...GREEN], 8);
    });
  }
});

describe('an unsupported texture', () => {
  // The extensions are lowercase, so the file name in a message cannot match `formatName`.
  for (const [formatName, signature] of [
    ['DDS', '444453207c000000'],
    ['KTX', 'ab4b5458203131bb0d0a1a0a'],
    ['KTX', 'ab4b5458203230bb0d0a1a0a'],
    ['PSD', '384250530001'],
  ]) {
    it(`with the signature ${signature} is reported as ${formatName}`, async () => {
      const element = await loadImage(
        `a.${formatName.toLowerCase()}`,
        Uint8Array.fromHex(signature.padEnd(256, '0')),
      );
      expect(element.model.warnings).to.have.length(1);
      expect(element.model.warnings[0].message).to.contain(formatName);
      expectNear(await getCenterPixel(element), BLUE);
    });
  }

  it('with a <UDIM> placeholder is reported as such', async () => {
    const { model } = await loadModel(
      createTexturedFiles('a.<UDIM>.png', { 'a.1001.png': RED_PNG }),
    );
    expect(model.warnings).to.have.length(1);
    expect(model.warnings[0].message.replace('a.<UDIM>.png', '')).to.contain('UDIM');
  });

  it('of 20000 × 20000 pixels is refused from its header', async () => {
    const header = await RED_PNG.slice(16, 29).bytes();
    for (const offset of [0, 4]) new DataView(header.buffer).setUint32(offset, 20_000);
    const element = await loadImage(
      'a.png',
      new Blob([
        RED_PNG.slice(0, 8),
        createPngChunk('IHDR', header),
        RED_PNG.slice(PNG_HEADER_SIZE),
      ]),
    );
    expect(element.model.warnings).to.have.length(1);
    expect(element.model.warnings[0].message).to.contain('pixels');
    expectNear(await getCenterPixel(element), BLUE);
  });
});
