import { listTextures, type Material } from '../../model/material.ts';
import type { Model } from '../../model/model.ts';
import type { ImageSize, Texture } from '../../model/texture.ts';
import type { OpacityMask, OpacitySource } from '../../scene/opacity.ts';
import type { TextureAnalysis } from '../../scene/texture-analysis.ts';
import { getImageUses, type ImageUse } from './model-images.ts';

/** What the renderer needs from the owner of a model. */
export interface ModelOwner {
  /** Whether an element that shows the model is on or near the screen. */
  isNearViewport(): boolean;
  /** Resolves to undefined if the image is invalid. */
  decodeImage(use: ImageUse, size: ImageSize): Promise<ImageBitmap | undefined>;
}

/** What was read back from an image's first upload. */
export interface ImageReadback {
  analysis: TextureAnalysis;
  /** RGBA texels, which replace an evicted texture in a frame that cannot wait. */
  thumbnail: { size: ImageSize; texels: Uint8Array };
}

export interface MaterialOpacity extends OpacitySource {
  /** Present for a cutout. */
  mask?: OpacityMask;
  /** Whether a cutout has enough holes that their partial coverage must be blended. */
  hasFringe: boolean;
}

/** The renderer's record of a model. It outlives evictions and context losses. */
export class RetainedModel {
  readonly model: Model;
  readonly owner: ModelOwner;
  readonly readbacks = new Map<ImageUse, ImageReadback>();
  /** By material index. Set by the first upload. */
  opacities?: (MaterialOpacity | undefined)[];
  /** The number of uploads and frames in progress. */
  pinCount = 0;
  /** When it was last known to be active, or Infinity while it is. */
  lastActiveTime = Infinity;

  constructor(model: Model, owner: ModelOwner) {
    this.model = model;
    this.owner = owner;
  }

  /** Whether its GPU resources are exempt from eviction. */
  get isActive(): boolean {
    return this.pinCount > 0 || this.owner.isNearViewport();
  }

  /** Drops the textures that could not be decoded, and sets `alphaMode` and `isNormalMap`. */
  resolveMaterials(): Material[] {
    const uses = getImageUses(this.model);
    const getAnalysis = (texture: Texture) => this.readbacks.get(uses.get(texture)!)?.analysis;
    return this.model.materials.map((material, index) => {
      const entries = listTextures(material).filter(
        ([slot, texture]) => slot !== 'opacity' && getAnalysis(texture),
      );
      const textures: Material['textures'] = Object.fromEntries(entries);
      const { bump } = textures;
      if (bump)
        textures.bump = {
          ...bump,
          isNormalMap: bump.isNormalMap ?? getAnalysis(bump)!.isNormalMap,
        };
      const opacity = this.opacities?.[index];
      if (opacity) textures.opacity = { ...opacity.texture, channel: opacity.channel };
      return {
        ...material,
        textures,
        alphaMode: !opacity ? 'opaque' : opacity.isTranslucent ? 'blend' : 'mask',
      };
    });
  }
}
