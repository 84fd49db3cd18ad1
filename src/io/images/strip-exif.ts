import type { Bytes } from '../../util/chunks.ts';

const JPEG_APP1 = 0xffe1;
const JPEG_START_OF_SCAN = 0xffda;

/** Returns the byte ranges of the EXIF segments of a JPEG or PNG file. */
function findExifRanges(bytes: Bytes): [start: number, end: number][] {
  const view = new DataView(bytes.buffer);
  const readTag = (offset: number): string =>
    String.fromCharCode(...bytes.subarray(offset, offset + 4));
  const ranges: [number, number][] = [];
  if (bytes[0] === 0xff && bytes[1] === 0xd8) {
    for (let start = 2; start + 4 < bytes.length && bytes[start] === 0xff;) {
      const marker = view.getUint16(start);
      if (marker === JPEG_START_OF_SCAN) break;
      // 0xffff is a fill byte before a marker.
      const end = marker === 0xffff ? start + 1 : start + 2 + view.getUint16(start + 2);
      if (marker === JPEG_APP1) ranges.push([start, end]);
      start = end;
    }
  } else if (readTag(0) === '\x89PNG') {
    for (let start = 8; start + 8 < bytes.length;) {
      const end = start + 12 + view.getUint32(start);
      if (readTag(start + 4) === 'eXIf') ranges.push([start, end]);
      start = end;
    }
  }
  return ranges;
}

/**
 * Removes EXIF data, because UVs refer to the stored pixels. `createImageBitmap` applies the EXIF
 * orientation even with `imageOrientation: 'none'`.
 *
 * @param bytes The contents of `blob`. They are overwritten.
 */
export function stripExif(blob: Blob, bytes: Bytes): Blob {
  const ranges = findExifRanges(bytes);
  for (const [start, end] of ranges.toReversed())
    bytes = bytes.copyWithin(start, end).subarray(0, start - end);
  // Firefox cannot decode a JPEG whose blob is joined from slices that split its header.
  return ranges.length ? new Blob([bytes]) : blob;
}
