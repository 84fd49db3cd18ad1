// Encoders of equirectangular panoramas. `getRadiance([x, y, z])` returns linear RGB.
import { encodeSrgb } from './colors.js';
import { serveFiles } from './server.js';
import { createPng } from './textures.js';

const [WIDTH, HEIGHT] = [256, 128];

/** The inverse of `equirectUv` in three.js: u = 0.5 is +x, u = 0.75 is +z, and v = 1 is +y. */
function convertUvToDirection(u, v) {
  const [azimuth, elevation] = [(u - 0.5) * 2 * Math.PI, (v - 0.5) * Math.PI];
  return [
    Math.cos(azimuth) * Math.cos(elevation),
    Math.sin(elevation),
    Math.sin(azimuth) * Math.cos(elevation),
  ];
}

/** The direction of each texel's center, in rows from the top. */
const DIRECTION_ROWS = Array.from({ length: HEIGHT }, (_row, y) =>
  Array.from({ length: WIDTH }, (_column, x) =>
    convertUvToDirection((x + 0.5) / WIDTH, 1 - (y + 0.5) / HEIGHT),
  ),
);

/** Returns the irradiance over π of the red channel, on a surface that faces +y. */
export const computeUpwardIrradiance = (getRadiance) =>
  DIRECTION_ROWS.flat().reduce((sum, direction) => {
    const solidAngle = Math.sqrt(1 - direction[1] ** 2) * (Math.PI / HEIGHT) ** 2;
    return sum + (getRadiance(direction)[0] * Math.max(direction[1], 0) * solidAngle) / Math.PI;
  }, 0);

/** Returns a Radiance RGBE file without run-length encoding. */
export function encodeHdr(getRadiance) {
  const bytes = DIRECTION_ROWS.flat().flatMap((direction) => {
    const color = getRadiance(direction);
    if (!color.some(Boolean)) return [0, 0, 0, 0];
    const exponent = Math.floor(Math.log2(Math.max(...color))) + 1;
    return [...color.map((value) => Math.floor(value * 2 ** (8 - exponent))), exponent + 128];
  });
  return new Blob([
    `#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${HEIGHT} +X ${WIDTH}\n`,
    new Uint8Array(bytes),
  ]);
}

/** Returns an uncompressed scanline OpenEXR file with 32-bit float channels. */
export function encodeExr(getRadiance) {
  const encodeAttribute = (name, type, ...parts) =>
    new Blob([`${name}\0${type}\0`, Int32Array.of(new Blob(parts).size), ...parts]);
  const box = Int32Array.of(0, 0, WIDTH - 1, HEIGHT - 1);
  const channels = ['B', 'G', 'R'].flatMap((name) => [`${name}\0`, Int32Array.of(2, 0, 1, 1)]);
  const header = new Blob([
    Int32Array.of(20_000_630, 2),
    encodeAttribute('channels', 'chlist', ...channels, '\0'),
    encodeAttribute('compression', 'compression', '\0'),
    encodeAttribute('dataWindow', 'box2i', box),
    encodeAttribute('displayWindow', 'box2i', box),
    encodeAttribute('lineOrder', 'lineOrder', '\0'),
    encodeAttribute('pixelAspectRatio', 'float', Float32Array.of(1)),
    encodeAttribute('screenWindowCenter', 'v2f', Float32Array.of(0, 0)),
    encodeAttribute('screenWindowWidth', 'float', Float32Array.of(1)),
    '\0',
  ]);
  const rowBytes = WIDTH * 12;
  const rowOffsets = BigUint64Array.from(DIRECTION_ROWS, (_, y) =>
    BigInt(header.size + HEIGHT * 8 + y * (rowBytes + 8)),
  );
  const rows = DIRECTION_ROWS.flatMap((directions, y) => [
    Int32Array.of(y, rowBytes),
    ...[2, 1, 0].map((i) => Float32Array.from(directions, (vector) => getRadiance(vector)[i])),
  ]);
  return new Blob([header, rowOffsets, ...rows]);
}

export const encodePng = (getRadiance) =>
  createPng((u, v) => getRadiance(convertUvToDirection(u, v)).map(encodeSrgb), WIDTH, HEIGHT);

/** Serves `file`, and resolves to the `environment-image` attribute that names it. */
export async function servePanorama(file, name = 'a.hdr') {
  const { url } = await serveFiles({ [name]: file });
  return `environment-image="${url}${name}"`;
}

export const serveUniformPanorama = (radiance) =>
  servePanorama(encodeHdr(() => [radiance, radiance, radiance]));
