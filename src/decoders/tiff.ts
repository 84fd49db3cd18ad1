import { linearTosRGB } from 'hdrify';
import { decode, decodeImage, toRGBA8, type IFD } from 'utif2';
import type { ImageCodec } from '../io/images/image-decoder.ts';
import { ModelError } from '../model/errors.ts';
import type { Bytes } from '../util/chunks.ts';

/** The tags of TIFF 6.0, as the library names them. */
const TAGS = {
  width: 't256',
  height: 't257',
  bitsPerSample: 't258',
  compression: 't259',
  photometric: 't262',
  stripOffsets: 't273',
  samplesPerPixel: 't277',
  stripByteCounts: 't279',
  planarConfiguration: 't284',
  predictor: 't317',
  tileOffsets: 't324',
  tileByteCounts: 't325',
  extraSamples: 't338',
  sampleFormat: 't339',
} as const;
const BLOCK_TAGS = ['stripOffsets', 'stripByteCounts', 'tileOffsets', 'tileByteCounts'] as const;

/** None, three of CCITT, LZW, two of Deflate, and PackBits. */
const LOSSLESS_COMPRESSIONS = [1, 2, 3, 4, 5, 8, 32946, 32773];
const JPEG_COMPRESSIONS = [6, 7];
const PHOTOMETRIC_GRAY = 1;
const PHOTOMETRIC_RGB = 2;
const PLANAR = 2;
const FLOAT_PREDICTOR = 3;
const FLOAT_FORMAT = 3;
const PREMULTIPLIED_ALPHA = 1;

const getValues = (directory: IFD, tag: keyof typeof TAGS): number[] =>
  (directory[TAGS[tag]] as number[] | undefined) ?? [];

/** Overwrites the link to the next directory, as the library would follow a cycle without end. */
function readFirstDirectory(bytes: Bytes): IFD {
  const view = new DataView(bytes.buffer);
  const isLittleEndian = bytes[0] === 0x49;
  const offset = view.getUint32(4, isLittleEndian);
  const linkOffset = offset + 2 + view.getUint16(offset, isLittleEndian) * 12;
  bytes.fill(0, linkOffset, linkOffset + 4);
  return decode(bytes.buffer)[0];
}

/** The library returns black or scrambled pixels, without an error, for these files. */
function checkDirectory(directory: IFD, fileSize: number): void {
  const checkFeature = (isUnsupported: boolean, feature: string): void => {
    if (!isUnsupported) return;
    throw new ModelError('not-obj', `TIFF ${feature} is not supported. Save it as PNG or JPEG.`);
  };
  const [compression = 1] = getValues(directory, 'compression');
  const [bitCount = 1] = getValues(directory, 'bitsPerSample');
  const isFloat = getValues(directory, 'sampleFormat')[0] === FLOAT_FORMAT;
  checkFeature(
    ![...LOSSLESS_COMPRESSIONS, ...JPEG_COMPRESSIONS].includes(compression),
    `compression ${compression}`,
  );
  checkFeature(getValues(directory, 'predictor')[0] === FLOAT_PREDICTOR, 'predictor 3');
  checkFeature(
    !(isFloat ? [32] : [1, 2, 4, 8, 16]).includes(bitCount),
    `${bitCount}-bit ${isFloat ? 'float' : 'integer'} data`,
  );
  const [stripOffsets, stripByteCounts, tileOffsets, tileByteCounts] = BLOCK_TAGS.map((tag) =>
    getValues(directory, tag),
  );
  const byteCounts = [...stripByteCounts, ...tileByteCounts];
  if ([...stripOffsets, ...tileOffsets].some((offset, i) => offset + byteCounts[i] > fileSize))
    throw new ModelError('not-obj', 'The file is truncated.');
}

/** Returns a one-sample directory for each plane, as the library reads only interleaved samples. */
const splitPlanes = (directory: IFD, planeCount: number): IFD[] =>
  Array.from({ length: planeCount }, (_, index) => {
    const plane: IFD = { ...directory, [TAGS.samplesPerPixel]: [1] };
    delete plane[TAGS.planarConfiguration];
    for (const tag of BLOCK_TAGS) {
      const values = getValues(directory, tag);
      const blockCount = values.length / planeCount;
      if (blockCount) plane[TAGS[tag]] = values.slice(index * blockCount, (index + 1) * blockCount);
    }
    return plane;
  });

/** Decompresses gray or RGB data. The result returns a sample of a pixel, from 0 to 1. */
function createSampleReader(bytes: Bytes, directory: IFD) {
  const [sampleCount = 1] = getValues(directory, 'samplesPerPixel');
  const sampleBytes = getValues(directory, 'bitsPerSample')[0] / 8;
  const isPlanar = getValues(directory, 'planarConfiguration')[0] === PLANAR;
  const views = (isPlanar ? splitPlanes(directory, sampleCount) : [directory]).map((plane) => {
    decodeImage(bytes.buffer, plane);
    return new DataView(plane.data.buffer);
  });
  return (pixel: number, sample: number): number => {
    const view = views[isPlanar ? sample : 0];
    const offset = (isPlanar ? pixel : pixel * sampleCount + sample) * sampleBytes;
    if (sampleBytes === 1) return view.getUint8(offset) / 0xff;
    // The library converts only 16-bit samples to little-endian.
    if (sampleBytes === 2) return view.getUint16(offset, true) / 0xffff;
    return view.getFloat32(offset, bytes[0] === 0x49);
  };
}

export default {
  readSize(bytes) {
    const directory = readFirstDirectory(bytes);
    checkDirectory(directory, bytes.length);
    return [getValues(directory, 'width')[0], getValues(directory, 'height')[0]];
  },

  decode(bytes, colorSpace) {
    const directory = readFirstDirectory(bytes);
    const getValue = (tag: keyof typeof TAGS): number => getValues(directory, tag)[0];
    const colorCount = { [PHOTOMETRIC_GRAY]: 1, [PHOTOMETRIC_RGB]: 3 }[getValue('photometric')];
    const isJpeg = JPEG_COMPRESSIONS.includes(getValue('compression'));
    if (!colorCount || isJpeg || !(getValue('bitsPerSample') >= 8)) {
      decodeImage(bytes.buffer, directory);
      const texels = new Uint8ClampedArray(toRGBA8(directory).buffer as ArrayBuffer);
      return new ImageData(texels, directory.width);
    }

    const readSample = createSampleReader(bytes, directory);
    const hasAlpha = getValue('samplesPerPixel') > colorCount;
    const isPremultiplied = getValue('extraSamples') === PREMULTIPLIED_ALPHA;
    // Float samples are linear.
    const needsEncoding = colorSpace === 'srgb' && getValue('sampleFormat') === FLOAT_FORMAT;
    const image = new ImageData(getValue('width'), getValue('height'));
    const { data } = image;
    for (let pixel = 0; pixel < data.length / 4; pixel++) {
      const alpha = hasAlpha ? readSample(pixel, colorCount) : 1;
      for (let channel = 0; channel < 3; channel++) {
        const value = readSample(pixel, channel % colorCount) / ((isPremultiplied && alpha) || 1);
        data[pixel * 4 + channel] = 255 * (needsEncoding ? linearTosRGB(value) : value);
      }
      data[pixel * 4 + 3] = 255 * alpha;
    }
    return image;
  },
} satisfies ImageCodec as ImageCodec;
