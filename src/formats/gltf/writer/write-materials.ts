import type { Document, Material as GltfMaterial, TextureInfo } from '@gltf-transform/core';
import {
  KHRMaterialsClearcoat,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsSpecular,
  KHRMaterialsTransmission,
  KHRMaterialsUnlit,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { srgbToLinear, WHITE, type Color } from '../../../model/color.ts';
import { DEFAULT_FINISH, getDefaultColor, type Material } from '../../../model/material.ts';
import { TRIANGLES, type Submesh } from '../../../model/mesh.ts';
import type { Texture } from '../../../model/texture.ts';
import { getOrCreate } from '../../../util/cache.ts';
import { clamp } from '../../../util/clamp.ts';
import {
  EXTRAS_KEY,
  flipUvTransform,
  NEAREST_FILTER,
  WRAP_MODES,
  type MaterialExtras,
} from '../conventions.ts';
import type { ImageWriter, WrittenTexture } from './write-images.ts';

type Rgb = [number, number, number];
type Textures = Material['textures'];

const toLinearFactor = (color: Color): Rgb =>
  srgbToLinear(color).map((value) => clamp(value)) as Rgb;

/** glTF ties sidedness, textures and vertex colors to the material, so one material can need several. */
export class MaterialWriter {
  readonly #document: Document;
  readonly #images: ImageWriter;
  readonly #hasSecondUvSet: boolean;
  readonly #variants = new Map<string, Promise<GltfMaterial>>();

  constructor(document: Document, images: ImageWriter, hasSecondUvSet: boolean) {
    this.#hasSecondUvSet = hasSecondUvSet;
    this.#document = document;
    this.#images = images;
  }

  write(material: Material, submesh: Submesh, hasColors: boolean): Promise<GltfMaterial> {
    const hasTextures = submesh.hasUvs && Object.keys(material.textures).length > 0;
    const textures = hasTextures ? material.textures : {};
    const { factor, constant = getDefaultColor(submesh.primitive) } = material.baseColor;
    const color = textures.baseColor
      ? factor
      : hasColors && !material.multipliesVertexColors
        ? WHITE
        : constant;
    const isDoubleSided = submesh.primitive !== TRIANGLES || !submesh.isSingleSided;
    const key = [submesh.material, hasTextures, isDoubleSided, color].join();
    return getOrCreate(this.#variants, key, async () => {
      const {
        baseColor,
        specular,
        shininess,
        facingOpacity,
        multipliesVertexColors = false,
      } = material;
      const extras: MaterialExtras = {
        material: submesh.material,
        color: baseColor.constant,
        specular,
        shininess,
        facingOpacity,
        multipliesVertexColors,
      };
      const target = this.#document
        .createMaterial(material.name)
        .setDoubleSided(isDoubleSided)
        .setExtras({ [EXTRAS_KEY]: extras });
      await this.#writeColors(target, material, textures, color);
      await this.#writeFinish(target, material, textures);
      await this.#writeExtensions(target, material, textures);
      return target;
    });
  }

  async #writeColors(
    target: GltfMaterial,
    material: Material,
    textures: Textures,
    color: Color,
  ): Promise<void> {
    const { opacity, alphaMode, alphaCutoff = 0.5 } = material;
    target.setBaseColorFactor([...toLinearFactor(color), clamp(opacity)]);
    if (opacity < 1 || material.hasVertexAlpha || (textures.opacity && alphaMode === 'blend'))
      target.setAlphaMode('BLEND');
    else if (textures.opacity) target.setAlphaMode('MASK').setAlphaCutoff(alphaCutoff);
    const baseColor = await this.#images.writeColor(textures.baseColor, textures.opacity);
    this.#bindTexture(baseColor, (image) =>
      target.setBaseColorTexture(image).getBaseColorTextureInfo(),
    );

    const emissive = srgbToLinear(material.emissive[textures.emissive ? 'factor' : 'constant']);
    const strength = Math.max(1, ...emissive);
    target.setEmissiveFactor(emissive.map((value) => clamp(value / strength)) as Rgb);
    this.#bindTexture(await this.#images.writeColor(textures.emissive), (image) =>
      target.setEmissiveTexture(image).getEmissiveTextureInfo(),
    );
    if (strength === 1) return;
    const extension = this.#document.createExtension(KHRMaterialsEmissiveStrength);
    target.setExtension(
      extension.extensionName,
      extension.createEmissiveStrength().setEmissiveStrength(strength),
    );
  }

  async #writeFinish(
    target: GltfMaterial,
    { finish, bumpScale }: Material,
    { roughness, metallic, bump, occlusion }: Textures,
  ): Promise<void> {
    target
      .setRoughnessFactor(roughness ? (roughness.factor ?? 1) : finish.roughness)
      .setMetallicFactor(metallic ? (metallic.factor ?? 1) : finish.metallic)
      .setNormalScale(bumpScale)
      .setOcclusionStrength(occlusion?.factor ?? 1);
    const packed = await this.#images.writeMetallicRoughness(roughness, metallic, finish.metallic);
    this.#bindTexture(packed, (image) =>
      target.setMetallicRoughnessTexture(image).getMetallicRoughnessTextureInfo(),
    );
    this.#bindTexture(await this.#images.writeNormals(bump), (image) =>
      target.setNormalTexture(image).getNormalTextureInfo(),
    );
    this.#bindTexture(await this.#images.writeData(occlusion), (image) =>
      target.setOcclusionTexture(image).getOcclusionTextureInfo(),
    );
  }

  async #writeExtensions(
    target: GltfMaterial,
    { finish, hasBakedLighting, textures: allTextures }: Material,
    textures: Textures,
  ): Promise<void> {
    const document = this.#document;
    const images = this.#images;
    if (hasBakedLighting && (textures.baseColor || !allTextures.baseColor)) {
      const extension = document.createExtension(KHRMaterialsUnlit);
      target.setExtension(extension.extensionName, extension.createUnlit());
      // glTF allows no other lighting extension beside it.
      return;
    }
    const tint = finish.reflectance.map((value, i) => value / DEFAULT_FINISH.reflectance[i]) as Rgb;
    if (textures.specular || tint.some((value) => Math.abs(value - 1) > 1e-3)) {
      const extension = document.createExtension(KHRMaterialsSpecular);
      const specular = extension.createSpecular().setSpecularColorFactor(tint);
      this.#bindTexture(await images.writeColor(textures.specular), (image) =>
        specular.setSpecularColorTexture(image).getSpecularColorTextureInfo(),
      );
      target.setExtension(extension.extensionName, specular);
    }
    if (finish.transmission) {
      const extension = document.createExtension(KHRMaterialsTransmission);
      const glass = extension
        .createTransmission()
        .setTransmissionFactor(clamp(finish.transmission));
      this.#bindTexture(await images.writeData(textures.transmission), (image) =>
        glass.setTransmissionTexture(image).getTransmissionTextureInfo(),
      );
      target.setExtension(extension.extensionName, glass);
    }
    if (finish.clearcoat) {
      const extension = document.createExtension(KHRMaterialsClearcoat);
      const coat = extension
        .createClearcoat()
        .setClearcoatFactor(finish.clearcoat)
        .setClearcoatRoughnessFactor(finish.clearcoatRoughness)
        .setClearcoatNormalScale(textures.clearcoatNormal?.factor ?? 1);
      this.#bindTexture(await images.writeData(textures.clearcoat), (image) =>
        coat.setClearcoatTexture(image).getClearcoatTextureInfo(),
      );
      this.#bindTexture(await images.writeData(textures.clearcoatRoughness), (image) =>
        coat.setClearcoatRoughnessTexture(image).getClearcoatRoughnessTextureInfo(),
      );
      this.#bindTexture(await images.writeData(textures.clearcoatNormal), (image) =>
        coat.setClearcoatNormalTexture(image).getClearcoatNormalTextureInfo(),
      );
      target.setExtension(extension.extensionName, coat);
    }
  }

  /** @param assign Puts the image in its slot, and returns the slot's `TextureInfo`. */
  #bindTexture(
    written: WrittenTexture | undefined,
    assign: (image: WrittenTexture['image']) => TextureInfo | null,
  ): void {
    if (written) this.#writeMapping(assign(written.image)!, written.mapping);
  }

  #writeMapping(info: TextureInfo, { sampler, uvSet, uvTransform }: Texture): void {
    info
      .setWrapS(WRAP_MODES[sampler.wrap[0]])
      .setWrapT(WRAP_MODES[sampler.wrap[1]])
      .setTexCoord(uvSet === 'uv1' && this.#hasSecondUvSet ? 1 : 0);
    if (sampler.magFilter === 'nearest') info.setMagFilter(NEAREST_FILTER);
    const [a, b, c, d, x, y] = flipUvTransform(uvTransform);
    if (a === 1 && d === 1 && !(b || c || x || y)) return;
    const rotation = b || c ? Math.atan2(-b, a) : 0;
    const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
    const extension = this.#document.createExtension(KHRTextureTransform);
    const transform = extension.createTransform().setOffset([x, y]).setRotation(rotation);
    info.setExtension(
      extension.extensionName,
      transform.setScale([a * cos - b * sin, c * sin + d * cos]),
    );
  }
}
