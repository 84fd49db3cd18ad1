import { readExr, readHdr } from 'hdrify';
import { readImageHeader } from '../io/images/image-header.ts';
import { srgbToLinear } from '../model/color.ts';
import type { Vector } from '../model/mesh.ts';
import { PANORAMA_SIZE, type Panorama, type Sun } from '../model/panorama.ts';
import type { ImageSize } from '../model/texture.ts';
import { readBlob, type Bytes } from '../util/chunks.ts';
import { clamp } from '../util/clamp.ts';
import exrCodec from './exr.ts';

interface LinearImage {
  width: number;
  height: number;
  data: Float32Array;
}

const [WIDTH, HEIGHT] = PANORAMA_SIZE;
/** Decoding takes 16 bytes for each. */
const MAX_SOURCE_PIXELS = 8192 * 4096;
const MAX_HALF_FLOAT = 65_000;
/** A sun is the light within this angle of the brightest texel that exceeds its surroundings. */
const SUN_SEARCH_RADIUS = (6 * Math.PI) / 180;
const MIN_SUN_FRACTION = 0.05;

export default async function decodePanorama(blob: Blob): Promise<Panorama | { problem: string }> {
  const bytes = await readBlob(blob);
  const {
    size: [width, height],
    decode,
  } = selectDecoder(bytes);
  if (width * height > MAX_SOURCE_PIXELS)
    return { problem: `has ${width} × ${height} pixels, over the limit of 8192 × 4096.` };
  const texels = resample(await decode());
  const sun = extractSun(texels);
  const meanRadiance = [0, 0, 0];
  forEachTexel((offset, solidAngle) => {
    for (let channel = 0; channel < 3; channel++) {
      texels[offset + channel] = Math.min(texels[offset + channel], MAX_HALF_FLOAT);
      meanRadiance[channel] += (texels[offset + channel] * solidAngle) / (4 * Math.PI);
    }
  });
  return { texels, meanRadiance, sun };
}

function selectDecoder(bytes: Bytes): {
  size: ImageSize;
  decode: () => LinearImage | Promise<LinearImage>;
} {
  const text = new TextDecoder().decode(bytes.subarray(0, 1 << 16));
  const [, height, width] = /^#\?.*?\n[-+]Y (\d+) [-+]X (\d+)/s.exec(text) ?? [];
  if (height) return { size: [Number(width), Number(height)], decode: () => readHdr(bytes) };
  const { codec, size } = readImageHeader(bytes);
  if (codec === 'exr') return { size: exrCodec.readSize!(bytes), decode: () => readExr(bytes) };
  return { size: size ?? [0, 0], decode: () => decodeSrgb(new Blob([bytes])) };
}

async function decodeSrgb(blob: Blob): Promise<LinearImage> {
  const context = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d')!;
  context.imageSmoothingQuality = 'high';
  context.drawImage(await createImageBitmap(blob), 0, 0, WIDTH, HEIGHT);
  const linearValues = Array.from({ length: 256 }, (_, value) => srgbToLinear([value / 255])[0]);
  const data = Float32Array.from(
    context.getImageData(0, 0, WIDTH, HEIGHT).data,
    (value) => linearValues[value],
  );
  return { width: WIDTH, height: HEIGHT, data };
}

/** Returns, for each output index, the source indices and their weights under a tent filter. */
function computeTaps(
  sourceCount: number,
  count: number,
  wraps = false,
): [index: number, weight: number][][] {
  const scale = sourceCount / count;
  const radius = Math.max(scale, 1);
  return Array.from({ length: count }, (_, output) => {
    const center = (output + 0.5) * scale - 0.5;
    const taps: [number, number][] = [];
    for (let index = Math.floor(center - radius) + 1; index < center + radius; index++)
      taps.push([
        wraps ? (index + sourceCount) % sourceCount : clamp(index, 0, sourceCount - 1),
        1 - Math.abs(index - center) / radius,
      ]);
    const total = taps.reduce((sum, [, weight]) => sum + weight, 0);
    return taps.map(([index, weight]) => [index, weight / total]);
  });
}

function resample({ width, height, data }: LinearImage): Float32Array<ArrayBuffer> {
  const texels = new Float32Array(WIDTH * HEIGHT * 4);
  const columnTaps = computeTaps(width, WIDTH, true);
  const row = new Float32Array(width * 4);
  computeTaps(height, HEIGHT).forEach((rowTaps, y) => {
    row.fill(0);
    for (const [sourceY, weight] of rowTaps) {
      for (let i = 0; i < row.length; i++) {
        const value = data[sourceY * row.length + i];
        // This also removes NaN.
        if (value > 0) row[i] += Math.min(value, 1e9) * weight;
      }
    }
    columnTaps.forEach((taps, x) => {
      for (const tap of taps) {
        for (let channel = 0; channel < 3; channel++)
          texels[(y * WIDTH + x) * 4 + channel] += row[tap[0] * 4 + channel] * tap[1];
      }
    });
  });
  return texels;
}

function getDirection(offset: number): Vector {
  const azimuth = ((((offset / 4) % WIDTH) + 0.5) / WIDTH - 0.5) * 2 * Math.PI;
  const polar = ((Math.floor(offset / 4 / WIDTH) + 0.5) / HEIGHT) * Math.PI;
  return [
    Math.cos(azimuth) * Math.sin(polar),
    Math.cos(polar),
    Math.sin(azimuth) * Math.sin(polar),
  ];
}

function forEachTexel(
  visit: (offset: number, solidAngle: number) => void,
  top = 0,
  bottom: number = HEIGHT,
): void {
  for (let y = Math.max(top, 0); y < Math.min(bottom, HEIGHT); y++) {
    const solidAngle = Math.sin(((y + 0.5) / HEIGHT) * Math.PI) * (Math.PI / HEIGHT) ** 2;
    for (let x = 0; x < WIDTH; x++) visit((y * WIDTH + x) * 4, solidAngle);
  }
}

/** Removes the sun from `texels`, if there is one. As a light of its own, it casts a sharp shadow. */
function extractSun(texels: Float32Array): Sun | undefined {
  const getBrightness = (offset: number): number =>
    texels[offset] + texels[offset + 1] + texels[offset + 2];
  let peakOffset = 0;
  let totalPower = 0;
  forEachTexel((offset, solidAngle) => {
    totalPower += getBrightness(offset) * solidAngle;
    if (getBrightness(offset) > getBrightness(peakOffset)) peakOffset = offset;
  });

  const [peakX, peakY, peakZ] = getDirection(peakOffset);
  const peakRow = Math.floor(peakOffset / 4 / WIDTH);
  const rowRadius = Math.ceil((SUN_SEARCH_RADIUS / Math.PI) * HEIGHT * 1.2);
  const disk: [offset: number, solidAngle: number][] = [];
  // The brightest texel around the disk. An edge of a larger light raises it, and so is no sun.
  let threshold = 0;
  const classifyTexel = (offset: number, solidAngle: number): void => {
    const [x, y, z] = getDirection(offset);
    const angle = Math.acos(Math.min(x * peakX + y * peakY + z * peakZ, 1));
    if (angle < SUN_SEARCH_RADIUS) disk.push([offset, solidAngle]);
    else if (angle < SUN_SEARCH_RADIUS * 1.2)
      threshold = Math.max(threshold, getBrightness(offset));
  };
  forEachTexel(classifyTexel, peakRow - rowRadius, peakRow + rowRadius + 1);

  const getExcess = (offset: number): number =>
    Math.max(1 - threshold / getBrightness(offset), 0) || 0;
  const power = disk.reduce(
    (sum, [offset, solidAngle]) => sum + getBrightness(offset) * getExcess(offset) * solidAngle,
    0,
  );
  if (!(power > totalPower * MIN_SUN_FRACTION)) return undefined;

  const centroid: Vector = [0, 0, 0];
  const radiance = [0, 0, 0];
  for (const [offset, solidAngle] of disk) {
    const excess = getExcess(offset);
    const weight = (getBrightness(offset) * excess * solidAngle) / power;
    getDirection(offset).forEach((component, i) => {
      centroid[i] += component * weight;
      radiance[i] += (texels[offset + i] * excess * solidAngle) / Math.PI;
      texels[offset + i] *= 1 - excess;
    });
  }
  // The centroid of a disk of angular radius r has a length of 1 - r² / 4.
  const length = Math.hypot(...centroid);
  const direction = centroid.map((component) => component / length) as Vector;
  return { direction, radiance, angularRadius: 2 * Math.sqrt(Math.max(1 - length, 0)) };
}
