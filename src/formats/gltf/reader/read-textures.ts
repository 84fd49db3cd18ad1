import type {
  Material as GltfMaterial,
  Texture as GltfTexture,
  TextureInfo,
} from '@gltf-transform/core';
import type {
  Clearcoat,
  PBRSpecularGlossiness,
  Specular,
  Transform,
  Transmission,
} from '@gltf-transform/extensions';
import type { Finish } from '../../../model/material.ts';
import type { Texture, WrapMode } from '../../../model/texture.ts';
import { getOrCreate } from '../../../util/cache.ts';
import { flipUvTransform, NEAREST_FILTER, WRAP_MODES } from '../conventions.ts';
import type { TextureTemplate, TextureTemplates } from '../gltf-types.ts';
import { toFraction, toNumber } from './json-values.ts';

export function convertTextures(
  source: GltfMaterial,
  glossiness: PBRSpecularGlossiness | null,
  finish: Finish,
): TextureTemplates {
  const templates = new Map<string, TextureTemplate>();
  const convertTexture = (
    texture: GltfTexture | null | undefined,
    info: TextureInfo | null | undefined,
    fields: Partial<Omit<Texture, 'image'>>,
  ) => {
    if (!texture || !info) return undefined;
    const template = {
      colorSpace: 'linear' as const,
      image: Number(texture.getURI()),
      ...convertTextureInfo(info),
      ...fields,
    };
    return getOrCreate(templates, JSON.stringify(template), () => template);
  };
  const srgb = { colorSpace: 'srgb' } as const;
  const specular = source.getExtension<Specular>('KHR_materials_specular');
  const coat = finish.clearcoat ? source.getExtension<Clearcoat>('KHR_materials_clearcoat') : null;
  const packed = [
    glossiness ? null : source.getMetallicRoughnessTexture(),
    source.getMetallicRoughnessTextureInfo(),
  ] as const;
  const glass = finish.transmission
    ? source.getExtension<Transmission>('KHR_materials_transmission')
    : null;
  const textures = {
    transmission: convertTexture(
      glass?.getTransmissionTexture(),
      glass?.getTransmissionTextureInfo(),
      {},
    ),
    baseColor: glossiness
      ? convertTexture(glossiness.getDiffuseTexture(), glossiness.getDiffuseTextureInfo(), srgb)
      : convertTexture(source.getBaseColorTexture(), source.getBaseColorTextureInfo(), srgb),
    specular: glossiness
      ? convertTexture(
          glossiness.getSpecularGlossinessTexture(),
          glossiness.getSpecularGlossinessTextureInfo(),
          srgb,
        )
      : convertTexture(
          specular?.getSpecularColorTexture(),
          specular?.getSpecularColorTextureInfo(),
          srgb,
        ),
    emissive: convertTexture(source.getEmissiveTexture(), source.getEmissiveTextureInfo(), srgb),
    bump: convertTexture(source.getNormalTexture(), source.getNormalTextureInfo(), {
      isNormalMap: true,
    }),
    roughness: convertTexture(...packed, { channel: 'green', factor: finish.roughness }),
    metallic:
      finish.metallic && convertTexture(...packed, { channel: 'blue', factor: finish.metallic }),
    occlusion: convertTexture(source.getOcclusionTexture(), source.getOcclusionTextureInfo(), {
      channel: 'red',
      factor: toFraction(source.getOcclusionStrength(), 1),
    }),
    clearcoat: convertTexture(coat?.getClearcoatTexture(), coat?.getClearcoatTextureInfo(), {
      channel: 'red',
      factor: finish.clearcoat,
    }),
    clearcoatRoughness: convertTexture(
      coat?.getClearcoatRoughnessTexture(),
      coat?.getClearcoatRoughnessTextureInfo(),
      { channel: 'green', factor: finish.clearcoatRoughness },
    ),
    clearcoatNormal: convertTexture(
      coat?.getClearcoatNormalTexture(),
      coat?.getClearcoatNormalTextureInfo(),
      { factor: toNumber(coat?.getClearcoatNormalScale(), 1) },
    ),
  };
  return Object.fromEntries(Object.entries(textures).filter(([, texture]) => texture));
}

function convertTextureInfo(info: TextureInfo): Pick<Texture, 'sampler' | 'uvTransform' | 'uvSet'> {
  const transform = info.getExtension<Transform>('KHR_texture_transform');
  const rotation = toNumber(transform?.getRotation(), 0);
  const [scaleU, scaleV] = [0, 1].map((axis) => toNumber(transform?.getScale()[axis], 1));
  const [x, y] = [0, 1].map((axis) => toNumber(transform?.getOffset()[axis], 0));
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  const getWrapMode = (code: number): WrapMode =>
    code === WRAP_MODES.clamp ? 'clamp' : code === WRAP_MODES.mirror ? 'mirror' : 'repeat';
  return {
    uvTransform: flipUvTransform([cos * scaleU, -sin * scaleU, sin * scaleV, cos * scaleV, x, y]),
    uvSet: (transform?.getTexCoord() ?? info.getTexCoord()) ? 'uv1' : 'uv',
    sampler: {
      wrap: [getWrapMode(info.getWrapS()), getWrapMode(info.getWrapT())],
      magFilter: info.getMagFilter() === NEAREST_FILTER ? 'nearest' : 'linear',
    },
  };
}
