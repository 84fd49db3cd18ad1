import { isModelError } from '../../model/errors.ts';
import { MAX_IMAGE_PIXELS } from '../../model/limits.ts';
import type { ColorSpace, EncodedImage, ImageSize } from '../../model/texture.ts';
import { readBlob, type Bytes } from '../../util/chunks.ts';
import type { FileFailure } from '../file-source.ts';
import { ImageError, isOpaque, readImageHeader, type CodecName } from './image-header.ts';
import { stripExif } from './strip-exif.ts';

/** The default export of an image module in `src/decoders`. */
export interface ImageCodec {
  /** Needed if `readImageHeader` gives no size. */
  readSize?(bytes: Bytes): ImageSize;
  /** @param colorSpace How the result will be sampled. Only a codec of linear data needs it. */
  decode(bytes: Bytes, colorSpace: ColorSpace): Promise<ImageData> | ImageData;
}

export type ImportCodec = (name: CodecName) => Promise<ImageCodec>;

const SNIFFED_BYTES = 1024;
const UNCONVERTED: ImageBitmapOptions = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' };

/** Returns a predicate for the name of an image whose inspection or decoding threw `error`. */
export function describeImageError(error: unknown): string {
  if (error instanceof ImageError) return error.message;
  return `could not be decoded. ${isModelError(error) ? error.message : 'Save it as PNG or JPEG.'}`;
}

/** Reads an image's size from its header, and refuses an oversized one without decoding it. */
export async function inspectImage(
  file: Blob,
  importCodec: ImportCodec,
): Promise<EncodedImage | FileFailure> {
  try {
    const bytes = await readBlob(file);
    // Firefox detects the format from a blob's first part, which a download can leave too short.
    const blob = new Blob([bytes.slice(0, SNIFFED_BYTES), file.slice(SNIFFED_BYTES)]);
    const { codec, size: headerSize } = readImageHeader(bytes);
    const size =
      headerSize ??
      (codec ? (await importCodec(codec)).readSize!(bytes) : await measureByDecoding(blob));
    if (size[0] * size[1] > MAX_IMAGE_PIXELS)
      throw new ImageError(
        `has ${size.join(' × ')} pixels, over the limit of 16384². Scale it down.`,
      );
    if (!(Math.min(...size) > 0)) throw new ImageError('has no pixels.');
    return { blob: stripExif(blob, bytes), size, codec };
  } catch (error) {
    return { problem: describeImageError(error), type: 'unavailable' };
  }
}

/** For the rare formats that a browser decodes and `readImageHeader` does not know. */
async function measureByDecoding(blob: Blob): Promise<ImageSize> {
  const bitmap = await createImageBitmap(blob);
  const size = [bitmap.width, bitmap.height] as const;
  bitmap.close();
  return size;
}

/** Decodes `image` to `size`. Call it in a worker, as Chrome copies every pixel on this thread. */
export async function decodeImage(
  { blob, codec }: EncodedImage,
  size: ImageSize,
  colorSpace: ColorSpace,
  importCodec: ImportCodec,
): Promise<ImageBitmap> {
  const source = codec
    ? await (await importCodec(codec as CodecName)).decode(await readBlob(blob), colorSpace)
    : blob;
  // `resizeQuality: 'high'` corrupts alpha in Firefox.
  const resized = { ...UNCONVERTED, resizeWidth: size[0], resizeHeight: size[1] };
  // For straight alpha, Chrome makes a second full-size copy, which an opaque image does not need.
  const bitmap = await createImageBitmap(
    source,
    (await isOpaque(blob)) ? { ...resized, premultiplyAlpha: 'premultiply' } : UNCONVERTED,
  );
  if (bitmap.width === size[0] && bitmap.height === size[1]) return bitmap;
  return createImageBitmap(bitmap, resized).finally(() => bitmap.close());
}
