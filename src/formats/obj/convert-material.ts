import { BLACK, WHITE } from '../../model/color.ts';
import { DEFAULT_MATERIAL, type Material } from '../../model/material.ts';
import {
  isPixelArtSize,
  type ColorSpace,
  type ImageSource,
  type Texture,
} from '../../model/texture.ts';
import { convertBlenderFinish, convertFinish } from './convert-finish.ts';
import type { MtlMap } from './parse-mtl-map.ts';
import { isBlenderHeader, type MtlMaterial } from './parse-mtl.ts';

const PIXEL_ART_EXPORTER = /blockbench|mineways|jmc2obj|magicavoxel|qubicle/i;

/** The comments that name the exporter. */
export interface Headers {
  obj: string;
  mtl: string;
}

/** Applies the MTL reading rules of docs/files.md. */
export async function convertMaterial(
  mtl: MtlMaterial,
  headers: Headers,
  loadImage: (map: MtlMap) => Promise<ImageSource | undefined>,
): Promise<Material> {
  const textures = await loadTextures(mtl, headers, loadImage);
  const { shininess = DEFAULT_MATERIAL.shininess, illumination = 2, maps } = mtl;
  const specular = illumination < 2 || shininess < 1 ? BLACK : mtl.specular;
  // Exporters write `Ke 0 0 0` beside an emissive map.
  const emissive = mtl.emissive?.some(Boolean) ? mtl.emissive : undefined;
  // 3ds Max writes its self-illumination, which scales the diffuse color, as `Ke`.
  if (emissive && !maps.emissive && textures.baseColor && !isBlenderHeader(headers.mtl))
    textures.emissive = textures.baseColor;
  return {
    name: mtl.name,
    // `Kd` beside `map_Kd` is usually stale, so it does not multiply the texture.
    baseColor: { factor: WHITE, constant: mtl.color },
    specular: { factor: specular ?? WHITE, constant: specular ?? BLACK },
    emissive: { factor: emissive ?? WHITE, constant: emissive ?? BLACK },
    shininess: shininess < 1 ? DEFAULT_MATERIAL.shininess : shininess,
    finish: isBlenderHeader(headers.mtl) ? convertBlenderFinish(mtl) : convertFinish(mtl, specular),
    opacity: mtl.hasHalo ? 1 : mtl.opacity,
    facingOpacity: mtl.hasHalo ? mtl.opacity : 1,
    bumpScale: (maps.normal ?? maps.bump)?.strength ?? 1,
    hasBakedLighting: illumination === 0 && !!textures.baseColor,
    textures,
  };
}

async function loadTextures(
  { maps }: MtlMaterial,
  headers: Headers,
  loadImage: (map: MtlMap) => Promise<ImageSource | undefined>,
): Promise<Material['textures']> {
  const loadTexture = async (map: MtlMap | undefined, colorSpace: ColorSpace) => {
    const image = map && (await loadImage(map));
    if (!image) return undefined;
    const wrap = map.clamp ? 'clamp' : 'repeat';
    const sampler = { wrap: [wrap, wrap], magFilter: 'linear' } as const;
    const [scaleU, scaleV, offsetU, offsetV] = map.transform;
    return {
      image,
      colorSpace,
      sampler,
      uvTransform: [scaleU, 0, 0, scaleV, offsetU, offsetV],
      channel: map.channel,
    } as Texture;
  };
  // Blender writes its roughness and metallic maps under the keywords of other maps.
  const blenderMaps = isBlenderHeader(headers.mtl) ? maps : {};
  const [baseColor, specular, emissive, opacity, bump, roughness, metallic] = await Promise.all([
    loadTexture(maps.color ?? maps.ambient, 'srgb'),
    loadTexture(maps.specular, 'srgb'),
    loadTexture(maps.emissive, 'srgb'),
    loadTexture(maps.mask, 'linear'),
    loadTexture(maps.normal, 'linear').then((normal) => normal ?? loadTexture(maps.bump, 'linear')),
    loadTexture(maps.roughness ?? blenderMaps.shininess, 'linear'),
    loadTexture(maps.metallic ?? blenderMaps.reflection, 'linear'),
  ]);

  // Blender names the color texture in `map_d` whenever its alpha is linked.
  if (opacity && opacity.image === baseColor?.image && (opacity.channel ??= 'alpha') === 'alpha')
    opacity.colorSpace = baseColor.colorSpace;

  const isPixelArt =
    baseColor &&
    (isPixelArtSize(baseColor.image.size) || PIXEL_ART_EXPORTER.test(headers.obj + headers.mtl));
  // The mask and the emission of pixel art have the same texel grid.
  for (const texture of isPixelArt ? [baseColor, opacity, emissive] : []) {
    if (texture?.image.size.join() === baseColor!.image.size.join())
      texture.sampler.magFilter = 'nearest';
  }
  const entries = Object.entries({
    baseColor,
    specular,
    emissive,
    opacity,
    bump,
    roughness,
    metallic,
  });
  return Object.fromEntries(entries.filter(([, texture]) => texture));
}
