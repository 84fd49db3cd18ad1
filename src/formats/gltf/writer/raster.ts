import { encode as encodePng } from 'fast-png';
import { mat2d } from 'gl-matrix';
import {
  CHANNEL_WEIGHTS,
  getTexelIndex,
  IDENTITY_UV_TRANSFORM,
  type ImageSize,
  type Texture,
} from '../../../model/texture.ts';
import type { Bytes } from '../../../util/chunks.ts';

/** RGBA bytes with straight alpha, top row first. */
export type Raster = ImageData;

const JPEG_QUALITY = 0.9;
/** As in `perturbNormal` of textures.glsl, the height range is this fraction of the image's width. */
const HEIGHT_RANGE = 0.01;

export function createRaster([width, height]: ImageSize): Raster {
  const raster = new ImageData(width, height);
  raster.data.fill(255);
  return raster;
}

/** Closes `bitmap`. A 2D canvas would lose the color of transparent texels. */
export function readRaster(bitmap: ImageBitmap): Raster {
  const raster = new ImageData(bitmap.width, bitmap.height);
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  if (!gl) throw new Error('Converting a texture requires WebGL2 in a worker.');
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.readPixels(0, 0, raster.width, raster.height, gl.RGBA, gl.UNSIGNED_BYTE, raster.data);
  const hasFailed = gl.getError() !== gl.NO_ERROR;
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  bitmap.close();
  if (hasFailed)
    throw new Error(
      `A texture of ${raster.width} × ${raster.height} pixels is too large for this GPU. Set maxTextureSize.`,
    );
  return raster;
}

export async function encodeRaster(raster: Raster, type: string): Promise<Blob> {
  // A canvas compresses better, but blackens transparent texels, which filtering then mixes in.
  const { data, width, height } = raster;
  if (data.some((value, offset) => offset % 4 === 3 && value < 255))
    return new Blob([encodePng({ data, width, height }) as Bytes], { type: 'image/png' });
  const canvas = new OffscreenCanvas(raster.width, raster.height);
  canvas.getContext('2d', { willReadFrequently: true })!.putImageData(raster, 0, 0);
  return canvas.convertToBlob({ type, quality: JPEG_QUALITY });
}

/** Returns a function that gives the value of `texture`'s channel, from 0 to 255, at untransformed UVs. */
function createSampler(
  { data, width, height }: Raster,
  texture: Texture,
): (u: number, v: number) => number {
  const [red, green, blue, alpha] = CHANNEL_WEIGHTS[texture.channel ?? 'green'];
  const size = [width, height] as const;
  return (u, v) => {
    const offset = getTexelIndex(texture, size, u, v) * 4;
    return (
      data[offset] * red +
      data[offset + 1] * green +
      data[offset + 2] * blue +
      data[offset + 3] * alpha
    );
  };
}

/** Fills one channel of `target`, which will be sampled as `mapping` is, with the value of `texture`. */
export function copyChannel(
  source: Raster,
  texture: Texture,
  target: Raster,
  mapping: Texture,
  channel: number,
): void {
  const sample = createSampler(source, texture);
  const [a, b, c, d, x, y] =
    mat2d.invert([0, 0, 0, 0, 0, 0], mapping.uvTransform) ?? IDENTITY_UV_TRANSFORM;
  forEachTexel(
    target,
    (offset, u, v) =>
      (target.data[offset + channel] = sample(a * u + c * v + x, b * u + d * v + y)),
  );
}

export function convertHeightsToNormals(heights: Raster, texture: Texture): Raster {
  const { width, height } = heights;
  const sample = createSampler(heights, { ...texture, uvTransform: IDENTITY_UV_TRANSFORM });
  const normals = createRaster([width, height]);
  const scale = HEIGHT_RANGE / 2 / 255;
  forEachTexel(normals, (offset, u, v) => {
    const x = (sample(u - 1 / width, v) - sample(u + 1 / width, v)) * width * scale;
    const y = (sample(u, v - 1 / height) - sample(u, v + 1 / height)) * height * scale;
    const length = Math.sqrt(x * x + y * y + 1);
    normals.data[offset] = (x / length + 1) * 127.5;
    normals.data[offset + 1] = (y / length + 1) * 127.5;
    normals.data[offset + 2] = (1 / length + 1) * 127.5;
  });
  return normals;
}

function forEachTexel(
  { width, height }: Raster,
  visit: (offset: number, u: number, v: number) => void,
): void {
  for (let row = 0, offset = 0; row < height; row++) {
    for (let column = 0; column < width; column++, offset += 4)
      visit(offset, (column + 0.5) / width, 1 - (row + 0.5) / height);
  }
}
