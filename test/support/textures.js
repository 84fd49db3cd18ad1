import { GREEN, RED, TRANSPARENT } from './colors.js';
import { createModelFiles, createRectangleObj, UV_SQUARE } from './models.js';

/** Resolves to a PNG blob of `getColor(u, v)`, where v = 0 is the bottom row. */
export function createPng(getColor, width = 32, height = 32) {
  const canvas = new OffscreenCanvas(width, height);
  const image = new ImageData(width, height);
  for (let i = 0; i < width * height; i++) {
    image.data.set(
      [
        ...getColor(((i % width) + 0.5) / width, 1 - (Math.floor(i / width) + 0.5) / height),
        255,
      ].slice(0, 4),
      i * 4,
    );
  }
  canvas.getContext('2d').putImageData(image, 0, 0);
  return canvas.convertToBlob();
}

/** Resolves to a PNG whose halves have the colors `left` and `right`. */
export const createSplitPng = (left, right) => createPng((u) => (u < 0.5 ? left : right));

export const RED_PNG = await createPng(() => RED);
export const RED_TEXTURED_FILES = createModelFiles(UV_SQUARE, 'map_Kd a.png', { 'a.png': RED_PNG });
export const GREEN_PNG = await createPng(() => GREEN);

/** The material `fence` at z = 0.5, with a hole for x > 0, in front of the opaque `wall` at z = 0. */
export const CUTOUT_FILES = {
  'model.obj': `mtllib model.mtl\nusemtl fence\n${UV_SQUARE.replaceAll(/^(v .*) 0$/gm, '$1 0.5')}usemtl wall\n${createRectangleObj(-1, -1, 1, 1)}`,
  'model.mtl': 'newmtl fence\nmap_Kd a.png\nnewmtl wall\nKd 0 0 1',
  'a.png': await createSplitPng(RED, TRANSPARENT),
};

/** Returns a PNG chunk of `type` and the bytes `data`, with its length and CRC-32. */
export function createPngChunk(type, data) {
  const chunk = Uint8Array.of(0, 0, 0, 0, ...new TextEncoder().encode(type), ...data, 0, 0, 0, 0);
  let crc = -1;
  for (const byte of chunk.subarray(4, -4)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  const view = new DataView(chunk.buffer);
  view.setUint32(0, data.length);
  view.setInt32(chunk.length - 4, ~crc);
  return chunk;
}
