import { listTextures } from '../../model/material.ts';
import type { Model } from '../../model/model.ts';
import type { ColorSpace, ImageSize, ImageSource, Texture } from '../../model/texture.ts';
import { getOrCreate, memoize } from '../../util/cache.ts';

/** One GPU texture of a model. An image that is sampled in both color spaces has two. */
export interface ImageUse {
  image: ImageSource;
  colorSpace: ColorSpace;
}

/** Maps each texture of `model` that has UVs to sample it to its shared `ImageUse`. */
export const getImageUses = memoize((model: Model): ReadonlyMap<Texture, ImageUse> => {
  const usesByColorSpace: Record<ColorSpace, Map<ImageSource, ImageUse>> = {
    srgb: new Map(),
    linear: new Map(),
  };
  const usesByTexture = new Map<Texture, ImageUse>();
  for (const material of model.mesh.attributes.uv ? model.materials : []) {
    for (const [, texture] of listTextures(material)) {
      const { image, colorSpace } = texture;
      const createUse = (): ImageUse => ({ image, colorSpace });
      usesByTexture.set(texture, getOrCreate(usesByColorSpace[colorSpace], image, createUse));
    }
  }
  return usesByTexture;
});

export const listImageUses = (model: Model): ImageUse[] => [
  ...new Set(getImageUses(model).values()),
];

/** Each side is limited separately, because UVs do not depend on the aspect ratio. */
export const limitSize = ([width, height]: ImageSize, maxSize: number): ImageSize => [
  Math.min(width, maxSize),
  Math.min(height, maxSize),
];

/** Returns the GPU memory of the model's textures, with mipmaps, at up to `maxSize` pixels a side. */
export const computeTextureBytes = memoize((model: Model, maxSize: number): number => {
  let texelCount = 0;
  for (const { image } of listImageUses(model)) {
    const [width, height] = limitSize(image.size, maxSize);
    for (let level = 0; (width | height) >> level; level++)
      texelCount += Math.max(width >> level, 1) * Math.max(height >> level, 1);
  }
  return texelCount * 4;
});
