// What crosses between the worker and the files that it fetches. The package's declarations reach this
// file, so it imports no type of a bundled library.
import type { Material, TextureSlot } from '../../model/material.ts';
import type { Model } from '../../model/model.ts';
import type { ImageSize, Texture } from '../../model/texture.ts';

/** An image file. If the model contains it, `path` only names it. */
export interface ImageReference {
  path: string;
  blob?: Blob;
}

/** `image` is an index into `GltfMaterialData.images`. */
export type TextureTemplate = Omit<Texture, 'image'> & { image: number };
export type TextureTemplates = Partial<Record<TextureSlot, TextureTemplate>>;

export type MaterialTemplate = Omit<Material, 'textures'> & {
  textures: TextureTemplates;
};

export interface GltfMaterialData {
  materials: MaterialTemplate[];
  images: ImageReference[];
}

export interface ExportOptions {
  /** The most triangles that the file may have. */
  maxTriangles?: number;
  /** The most pixels that a side of a texture may have. */
  maxTextureSize?: number;
}

export type DecodeImage = (texture: Texture, size: ImageSize) => Promise<ImageBitmap>;

export type WriteGlb = (
  model: Model,
  options: ExportOptions,
  decodeImage: DecodeImage,
) => Promise<Blob>;
