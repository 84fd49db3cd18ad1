import { imageDimensionsFromData } from 'image-dimensions';
import type { ImageSize } from '../../model/texture.ts';
import { readBlob, type Bytes } from '../../util/chunks.ts';

/** The image formats that browsers cannot decode. Each has a module in `src/decoders`. */
export type CodecName = 'tga' | 'tiff' | 'exr';

/* oxlint-disable no-control-regex -- the signatures are binary */
const SIGNATURES = [
  [/^(II\*\0|MM\0\*)/, 'tiff'],
  [/^v\/1\x01/, 'exr'],
  [/^BM/, 'bmp'],
  [/^DDS /, 'DDS'],
  [/^«KTX/, 'KTX'],
  [/^8BPS/, 'PSD'],
  // TGA has no signature, but its color map type and image type are small integers.
  [/^[^][\0\x01][\x01-\x03\x09-\x0b]/, 'tga'],
] as const;

/** JPEG, or a gray or RGB PNG without a color key. */
const OPAQUE_HEADER = /^(ÿØ|.PNG[^]{21}[\0\x02]((?!tRNS)[^])*?IDAT)/;
const MAX_HEADER_BYTES = 1 << 16;

/** Whether the header proves that the image has no transparent pixel. */
export const isOpaque = async (blob: Blob): Promise<boolean> =>
  OPAQUE_HEADER.test(
    new TextDecoder('latin1').decode(await readBlob(blob.slice(0, MAX_HEADER_BYTES))),
  );

export interface ImageHeader {
  /** Absent if the browser decodes the image. */
  codec?: CodecName;
  /** Absent if only the codec or the browser can tell. */
  size?: ImageSize;
}

/** Throws for a format that is recognized but unsupported. */
export function readImageHeader(bytes: Bytes): ImageHeader {
  const dimensions = imageDimensionsFromData(bytes);
  if (dimensions) return { size: [dimensions.width, dimensions.height] };
  const text = String.fromCharCode(...bytes.subarray(0, 4));
  const [, format] = SIGNATURES.find(([pattern]) => pattern.test(text)) ?? [];
  const view = new DataView(bytes.buffer);
  switch (format) {
    case undefined:
      return {};
    case 'tiff':
    case 'exr':
      return { codec: format };
    case 'tga':
      return { codec: format, size: [view.getUint16(12, true), view.getUint16(14, true)] };
    case 'bmp':
      // The 12-byte OS/2 header has 16-bit fields.
      if (view.getUint32(14, true) === 12) return {};
      return { size: [view.getInt32(18, true), Math.abs(view.getInt32(22, true))] };
    default:
      throw new ImageError(`is a ${format} file, which is not supported. Save it as PNG or JPEG.`);
  }
}

/** Its message is a predicate for the image's name. */
export class ImageError extends Error {}
