import type { ColorSpace } from '../../model/texture.ts';
import { TimeSlicer } from '../../util/time-slicing.ts';
import type { GlContext } from '../gl/context.ts';
import { TextureTarget } from '../gl/render-target.ts';
import { GpuTexture } from '../gl/texture.ts';
import type { GL, Size } from '../gl/types.ts';

const PIXELS_PER_UPLOAD = 1 << 20;

/** `SRGB8` without alpha does not support `generateMipmap`. */
export const createImageTexture = (gl: GL, colorSpace: ColorSpace, size: Size): GpuTexture =>
  new GpuTexture(gl, colorSpace === 'srgb' ? gl.SRGB8_ALPHA8 : gl.RGBA8, size, true);

/** Copies `bitmap` to `texture` in time slices, and generates its mipmaps. */
export async function uploadBitmap(
  context: GlContext,
  texture: GpuTexture,
  bitmap: ImageBitmap,
  signal: AbortSignal,
): Promise<void> {
  const { width, height } = bitmap;
  const rowsPerUpload = Math.ceil(PIXELS_PER_UPLOAD / width);
  const slicer = new TimeSlicer();
  for (let top = 0; top < height; top += rowsPerUpload) {
    // The first write makes the driver clear the whole texture, which would block the second.
    await (top === rowsPerUpload ? context.waitForGpu() : slicer.yieldIfDue());
    signal.throwIfAborted();
    texture.writeRows(bitmap, top, Math.min(rowsPerUpload, height - top));
  }
  texture.generateMipmaps();
}

/** Point-samples `texture` to RGBA bytes. A 2D canvas would lose the color of transparent texels. */
export async function readTexels(
  context: GlContext,
  texture: GpuTexture,
  size: Size,
  signal: AbortSignal,
): Promise<Uint8Array> {
  signal.throwIfAborted();
  const { gl } = context;
  const sample = new GpuTexture(gl, texture.format, size);
  const source = new TextureTarget(gl, texture);
  const destination = new TextureTarget(gl, sample);
  source.blitTo(destination);
  source.dispose();
  await context.waitForGpu();
  const texels = destination.readPixels();
  for (const resource of [destination, sample]) resource.dispose();
  // The result is cached, so it must not be the zeros that a lost context returns.
  if (gl.isContextLost()) throw new Error('The WebGL context was lost.');
  return texels;
}
