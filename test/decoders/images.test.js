import { expect } from 'chai';
import { expectNear, expectOneWarning } from '../support/assertions.js';
import { BLUE, GREEN, RED } from '../support/colors.js';
import { loadModel } from '../support/dom.js';
import { createModelFiles, createTexturedFiles, UV_SQUARE } from '../support/models.js';
import { getCenterPixel, waitForSidePixels } from '../support/pixels.js';
import { AMBIENT_ONLY, ORTHO_VIEW } from '../support/views.js';

const WIDTH = 2;
const DIRECTORY_OFFSET = 256;
const RGB_SAMPLES = [255, 0, 0, 0, 255, 0];

/**
 * Returns a big-endian TIFF of 2 × 1 pixels, by default 8-bit RGB. `strips` are arrays of bytes,
 * and `tags` maps tag numbers to their values.
 */
function createTiff(strips, tags = {}, nextDirectoryOffset = 0) {
  const entries = Object.entries({
    256: [WIDTH],
    257: [1],
    258: [8],
    259: [1],
    262: [2],
    273: strips.map((_, i) => 8 + i * strips[0].length),
    277: [3],
    279: strips.map(({ length }) => length),
    ...tags,
  });
  const bytes = new Uint8Array(1024);
  const view = new DataView(bytes.buffer);
  bytes.set([0x4d, 0x4d, 0, 42, 0, 0, 0, 0, ...strips.flat()]);
  view.setUint32(4, DIRECTORY_OFFSET);
  view.setUint16(DIRECTORY_OFFSET, entries.length);
  for (const [i, [tag, values]] of entries.entries()) {
    const offset = DIRECTORY_OFFSET + 2 + i * 12;
    const valueOffset = values.length > 1 ? 512 + i * 16 : offset + 8;
    // Every value is of type 4, a 32-bit integer.
    view.setUint32(offset, (Number(tag) << 16) | 4);
    view.setUint32(offset + 4, values.length);
    view.setUint32(offset + 8, valueOffset);
    for (const [j, value] of values.entries()) view.setUint32(valueOffset + j * 4, value);
  }
  view.setUint32(DIRECTORY_OFFSET + 2 + entries.length * 12, nextDirectoryOffset);
  return bytes;
}

const toBigEndianBytes = (floats) =>
  floats.flatMap((value) => [...new Uint8Array(Float32Array.of(value).buffer).toReversed()]);

/** Returns an uncompressed EXR of one pixel, whose channels are 32-bit floats. */
function createExr(red, green, blue, alpha) {
  const formatAttribute = (name, type, parts) => [
    `${name}\0${type}\0`,
    Int32Array.of(new Blob(parts).size),
    ...parts,
  ];
  const channels = ['A', 'B', 'G', 'R'].flatMap((name) => [`${name}\0`, Int32Array.of(2, 0, 1, 1)]);
  const header = new Blob([
    Int32Array.of(20000630, 2),
    ...formatAttribute('channels', 'chlist', [...channels, '\0']),
    ...formatAttribute('compression', 'compression', ['\0']),
    ...formatAttribute('dataWindow', 'box2i', [new Int32Array(4)]),
    ...formatAttribute('displayWindow', 'box2i', [new Int32Array(4)]),
    '\0',
  ]);
  const offsetAndRowHeader = Int32Array.of(header.size + 8, 0, 0, 16);
  return new Blob([header, offsetAndRowHeader, Float32Array.of(alpha, blue, green, red)]);
}

const loadImage = (image) =>
  loadModel(createTexturedFiles('image', { image }), `${ORTHO_VIEW} ${AMBIENT_ONLY}`);

describe('a TIFF texture', () => {
  for (const [feature, tiff] of Object.entries({
    'interleaved samples': createTiff([RGB_SAMPLES]),
    'planar samples': createTiff(
      [
        [255, 0],
        [0, 255],
        [0, 0],
      ],
      { 284: [2] },
    ),
    'big-endian floats': createTiff([toBigEndianBytes([1, 0, 0, 0, 1, 0])], {
      258: [32],
      339: [3],
    }),
    'premultiplied alpha': createTiff([[128, 0, 0, 128, 0, 128, 0, 128]], { 277: [4], 338: [1] }),
    'a cycle of directories': createTiff([RGB_SAMPLES], {}, DIRECTORY_OFFSET),
  })) {
    it(`is decoded with ${feature}`, async () =>
      expectNear(await waitForSidePixels(await loadImage(tiff)), [...RED, ...GREEN]));
  }

  it('keeps the alpha of a gray image', async () => {
    const image = createTiff([[255, 255, 255, 0]], { 262: [1], 277: [2], 338: [2] });
    const files = createModelFiles(UV_SQUARE, 'map_Kd image\nmap_d image', { image });
    const pixels = await waitForSidePixels(await loadModel(files, `${ORTHO_VIEW} ${AMBIENT_ONLY}`));
    expect([pixels[3], pixels[7]]).to.eql([255, 0]);
  });

  for (const [cause, tags] of Object.entries({
    'compression 50000': { 259: [50_000] },
    'predictor 3': { 317: [3] },
    '16-bit float': { 258: [16], 339: [3] },
    truncated: { 273: [1020] },
  })) {
    it(`is refused with the cause "${cause}"`, async () => {
      const element = await loadImage(createTiff([RGB_SAMPLES], tags));
      expectOneWarning(element.model, 'missing-texture', new RegExp(cause));
      expectNear(await getCenterPixel(element), BLUE);
    });
  }
});

describe('an EXR texture', () => {
  it('has its colors divided by alpha', async () =>
    expectNear(await getCenterPixel(await loadImage(createExr(0.5, 0, 0, 0.5))), RED));
});
