import { linearTosRGB, readExr } from 'hdrify';
import type { ImageCodec } from '../io/images/image-decoder.ts';

/** The name and type of a header attribute. Its byte count and four int32 values follow. */
const DATA_WINDOW = 'dataWindow\0box2i\0';
const MAX_HEADER_BYTES = 1 << 20;

export default {
  readSize(bytes) {
    const header = new TextDecoder('latin1').decode(bytes.subarray(0, MAX_HEADER_BYTES));
    const view = new DataView(bytes.buffer, header.indexOf(DATA_WINDOW) + DATA_WINDOW.length + 4);
    const [left, top, right, bottom] = [0, 4, 8, 12].map((offset) => view.getInt32(offset, true));
    return [right - left + 1, bottom - top + 1];
  },

  decode(bytes, colorSpace) {
    const { width, height, data } = readExr(bytes);
    const image = new ImageData(width, height);
    for (let i = 0; i < data.length; i++) {
      const isColor = i % 4 !== 3;
      // EXR colors are premultiplied by alpha.
      const value = data[i] / ((isColor && Math.min(data[i | 3], 1)) || 1);
      image.data[i] = 255 * (isColor && colorSpace === 'srgb' ? linearTosRGB(value) : value);
    }
    return image;
  },
} satisfies ImageCodec as ImageCodec;
