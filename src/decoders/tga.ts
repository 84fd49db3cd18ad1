import { decodeTga } from '@lunapaint/tga-codec';
import type { ImageCodec } from '../io/images/image-decoder.ts';

/** Run-length encoding stores at most this many pixels per byte. */
const MAX_PIXELS_PER_BYTE = 64;

export default {
  async decode(bytes) {
    const header = new DataView(bytes.buffer);
    const pixelCount = header.getUint16(12, true) * header.getUint16(14, true);
    if (pixelCount > bytes.length * MAX_PIXELS_PER_BYTE)
      throw new Error(`The TGA header declares ${pixelCount} pixels in ${bytes.length} bytes.`);
    const { image } = await decodeTga(bytes, { detectAmbiguousAlphaChannel: true });
    return new ImageData(new Uint8ClampedArray(image.data.buffer as ArrayBuffer), image.width);
  },
} satisfies ImageCodec as ImageCodec;
