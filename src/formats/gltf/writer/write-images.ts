import type { Document, Texture as GltfTexture } from '@gltf-transform/core';
import { EXTTextureWebP } from '@gltf-transform/extensions';
import type { ImageSize, Texture } from '../../../model/texture.ts';
import { getObjectId, getOrCreate } from '../../../util/cache.ts';
import { readBlob } from '../../../util/chunks.ts';
import type { DecodeImage } from '../gltf-types.ts';
import {
  convertHeightsToNormals,
  copyChannel,
  createRaster,
  encodeRaster,
  readRaster,
  type Raster,
} from './raster.ts';

export interface WrittenTexture {
  image: GltfTexture;
  /** The texture whose sampler and UVs apply. */
  mapping: Texture;
}

/** The types that glTF can hold as they are, by their first bytes as Latin-1. */
const SIGNATURES = { 'image/png': /^.PNG/, 'image/jpeg': /^ÿØ/, 'image/webp': /^RIFF.{4}WEBP/s };

async function getMimeType({ image }: Texture): Promise<string | undefined> {
  const header = String.fromCharCode(...(await readBlob(image.blob.slice(0, 12))));
  return Object.entries(SIGNATURES).find(([, pattern]) => pattern.test(header))?.[0];
}

const getMappingKey = ({ uvTransform, uvSet = 'uv', sampler }: Texture): string =>
  [uvTransform, uvSet, sampler.wrap].join();
const sharesTexels = (a: Texture, b: Texture): boolean =>
  a.image === b.image && getMappingKey(a) === getMappingKey(b);
const measureTiling = ({ uvTransform: [a, b, c, d] }: Texture): number => Math.abs(a * d - b * c);

/** Adds images to a document: unchanged where glTF can use them so, and otherwise repacked. */
export class ImageWriter {
  readonly #document: Document;
  readonly #maxSize: number;
  readonly #decodeImage: DecodeImage;
  readonly #images = new Map<string, Promise<GltfTexture>>();

  constructor(document: Document, maxSize: number, decodeImage: DecodeImage) {
    this.#document = document;
    this.#maxSize = maxSize;
    this.#decodeImage = decodeImage;
  }

  /** glTF has opacity in the alpha channel of the color. */
  async writeColor(color?: Texture, opacity?: Texture): Promise<WrittenTexture | undefined> {
    if (!opacity) return color && this.#writeWhole(color, false);
    if (color && opacity.channel === 'alpha' && sharesTexels(color, opacity))
      return this.#writeWhole(color, true);
    const channels = (['red', 'green', 'blue'] as const).map(
      (channel) => color && { ...color, channel },
    );
    return this.#writeChannels([...channels, opacity]);
  }

  /** glTF has roughness in the green channel, and metallic in the blue one. */
  async writeMetallicRoughness(
    roughness: Texture | undefined,
    metallic: Texture | undefined,
    metallicConstant: number,
  ): Promise<WrittenTexture | undefined> {
    const isPacked =
      roughness &&
      (roughness.channel ?? 'green') === 'green' &&
      (metallic
        ? metallic.channel === 'blue' && sharesTexels(roughness, metallic)
        : !metallicConstant);
    if (isPacked) return this.#writeWhole(roughness, false);
    return (
      (roughness ?? metallic) && this.#writeChannels([undefined, roughness, metallic, undefined])
    );
  }

  async writeNormals(bump?: Texture): Promise<WrittenTexture | undefined> {
    if (!bump || bump.isNormalMap) return this.writeData(bump);
    return this.#writeOnce(`normals ${getObjectId(bump.image)} ${bump.channel}`, bump, async () =>
      encodeRaster(convertHeightsToNormals(await this.#readRaster(bump), bump), 'image/png'),
    );
  }

  async writeData(texture?: Texture): Promise<WrittenTexture | undefined> {
    return texture && this.#writeWhole(texture, false);
  }

  async #writeWhole(texture: Texture, needsAlpha: boolean): Promise<WrittenTexture> {
    const { image, colorSpace, sampler } = texture;
    const type = await getMimeType(texture);
    const isScaled = Math.max(...image.size) > this.#maxSize;
    if (type && !isScaled)
      return this.#writeOnce(`file ${getObjectId(image)}`, texture, async () =>
        image.blob.slice(0, image.blob.size, type),
      );
    // The author or the caller has then chosen a small file over exact texels.
    const isLossy =
      !needsAlpha &&
      (type === 'image/jpeg' ||
        (isScaled && colorSpace === 'srgb' && sampler.magFilter === 'linear'));
    return this.#writeOnce(
      [getObjectId(image), colorSpace, needsAlpha, isLossy].join(),
      texture,
      async () => {
        const raster = await this.#readRaster(texture);
        for (let offset = 3; !needsAlpha && offset < raster.data.length; offset += 4)
          raster.data[offset] = 255;
        return encodeRaster(raster, isLossy ? 'image/jpeg' : 'image/png');
      },
    );
  }

  /** @param sources The textures of red, green, blue and alpha. A channel without one is 1. */
  #writeChannels(sources: (Texture | undefined)[]): Promise<WrittenTexture> {
    const present = sources.filter((source) => !!source);
    // The others are repeated within the one that tiles least.
    const [mapping] = present.toSorted((a, b) => measureTiling(a) - measureTiling(b));
    const key = sources
      .map((source) => source && [getObjectId(source.image), source.channel, getMappingKey(source)])
      .join(';');
    return this.#writeOnce(key, mapping, async () => {
      const [width, height] = [0, 1].map((axis) =>
        Math.max(...present.map((source) => this.#getSize(source)[axis])),
      );
      const target = createRaster([width, height]);
      const rasters = new Map<object, Promise<Raster>>();
      for (const [channel, source] of sources.entries()) {
        if (!source) continue;
        const raster = await getOrCreate(rasters, source.image, () => this.#readRaster(source));
        copyChannel(raster, source, target, mapping, channel);
      }
      return encodeRaster(target, 'image/png');
    });
  }

  async #writeOnce(
    key: string,
    mapping: Texture,
    createBlob: () => Promise<Blob>,
  ): Promise<WrittenTexture> {
    const image = await getOrCreate(this.#images, key, async () => {
      const blob = await createBlob();
      if (blob.type === 'image/webp')
        this.#document.createExtension(EXTTextureWebP).setRequired(true);
      return this.#document
        .createTexture()
        .setImage(await readBlob(blob))
        .setMimeType(blob.type);
    });
    return { image, mapping };
  }

  #getSize({ image: { size } }: Texture): ImageSize {
    const scale = Math.min(Math.floor(this.#maxSize) / Math.max(...size), 1);
    return [Math.max(Math.round(size[0] * scale), 1), Math.max(Math.round(size[1] * scale), 1)];
  }

  async #readRaster(texture: Texture): Promise<Raster> {
    return readRaster(await this.#decodeImage(texture, this.#getSize(texture)));
  }
}
