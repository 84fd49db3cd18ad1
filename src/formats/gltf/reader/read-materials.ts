import type { Document, Material as GltfMaterial, Primitive } from '@gltf-transform/core';
import type {
  Clearcoat,
  EmissiveStrength,
  IOR,
  PBRSpecularGlossiness,
  Specular,
  Transmission,
} from '@gltf-transform/extensions';
import { BLACK, linearToSrgb, WHITE } from '../../../model/color.ts';
import { DEFAULT_MATERIAL, type Finish } from '../../../model/material.ts';
import { clamp } from '../../../util/clamp.ts';
import { EXTRAS_KEY, type MaterialExtras } from '../conventions.ts';
import type { MaterialTemplate } from '../gltf-types.ts';
import { toColor, toFraction, toNumber, toText } from './json-values.ts';
import { hasVertexAlpha } from './read-primitive.ts';
import type { Placement } from './read-scene.ts';
import { convertTextures } from './read-textures.ts';

const getExtras = (material: GltfMaterial | null): Partial<MaterialExtras> | undefined =>
  material?.getExtras()[EXTRAS_KEY] as MaterialExtras | undefined;

/** Converts the materials that `placements` use, in the file's order. */
export function readMaterials(
  document: Document,
  placements: Placement[],
): { materials: MaterialTemplate[]; getMaterialIndex: (primitive: Primitive) => number } {
  const used = new Set(placements.map(({ primitive }) => primitive.getMaterial()));
  const sources = [...document.getRoot().listMaterials(), null].filter(
    (source) => used.has(source) || getExtras(source),
  );
  const variantLists = [
    ...Map.groupBy(sources, (source) => getExtras(source)?.material ?? source).values(),
  ];
  const indices = new Map(
    variantLists.flatMap((variants, index) => variants.map((source) => [source, index])),
  );
  const countTextures = ({ textures }: MaterialTemplate): number => Object.keys(textures).length;
  const vertexAlphaSources = new Set(
    placements
      .filter(({ primitive }) => hasVertexAlpha(primitive))
      .map(({ primitive }) => primitive.getMaterial()),
  );
  const materials = variantLists
    .map(
      (variants) =>
        variants
          .map((source) =>
            source ? convertMaterial(source) : (DEFAULT_MATERIAL as MaterialTemplate),
          )
          .toSorted((a, b) => countTextures(b) - countTextures(a))[0],
    )
    .map((material, index) => ({
      ...material,
      hasVertexAlpha: variantLists[index].some((source) => vertexAlphaSources.has(source)),
    }));
  return { materials, getMaterialIndex: (primitive) => indices.get(primitive.getMaterial())! };
}

function convertMaterial(source: GltfMaterial): MaterialTemplate {
  const glossiness = source.getExtension<PBRSpecularGlossiness>(
    'KHR_materials_pbrSpecularGlossiness',
  );
  const factor = glossiness?.getDiffuseFactor() ?? source.getBaseColorFactor();
  const baseColor = linearToSrgb(toColor(factor, WHITE));
  const strength = source
    .getExtension<EmissiveStrength>('KHR_materials_emissive_strength')
    ?.getEmissiveStrength();
  const emissive = linearToSrgb(
    toColor(source.getEmissiveFactor(), BLACK).map(
      (value) => value * Math.max(toNumber(strength, 1), 0),
    ),
  );
  const finish = convertFinish(source, glossiness);
  const textures = convertTextures(source, glossiness, finish);
  const alphaMode =
    source.getAlphaMode() === 'MASK'
      ? 'mask'
      : source.getAlphaMode() === 'BLEND'
        ? 'blend'
        : 'opaque';
  const alpha = toFraction(factor[3], 1);
  const cutoff = toNumber(source.getAlphaCutoff(), 0.5);
  if (alphaMode !== 'opaque' && textures.baseColor)
    textures.opacity = { ...textures.baseColor, channel: 'alpha' };
  // Blinn-Phong shading has no metals or roughness maps, so it gets the nearest highlight.
  const highlight = linearToSrgb(
    finish.reflectance.map((value) => value * 4 * (1 - finish.roughness)),
  );
  const material: MaterialTemplate = {
    name: toText(source.getName()),
    baseColor: { factor: baseColor, constant: baseColor },
    specular: { factor: highlight, constant: highlight },
    emissive: { factor: emissive, constant: source.getEmissiveTexture() ? BLACK : emissive },
    shininess: clamp(2 / finish.roughness ** 4 - 2, 1, 1000),
    finish,
    opacity: { opaque: 1, mask: Number(alpha >= cutoff), blend: alpha }[alphaMode],
    facingOpacity: 1,
    alphaMode,
    alphaCutoff: alpha ? cutoff / alpha : cutoff,
    multipliesVertexColors: true,
    hasBakedLighting: !!source.getExtension('KHR_materials_unlit'),
    bumpScale: toNumber(source.getNormalScale(), 1),
    textures,
  };
  return applyExtras(material, getExtras(source));
}

/** Restores what `exportGlb` had no glTF field for. */
function applyExtras(
  material: MaterialTemplate,
  extras: Partial<MaterialExtras> | undefined,
): MaterialTemplate {
  if (!extras) return material;
  return {
    ...material,
    baseColor: {
      factor: material.textures.baseColor ? material.baseColor.factor : WHITE,
      constant: extras.color && toColor(extras.color, WHITE),
    },
    specular: {
      factor: toColor(extras.specular?.factor, WHITE),
      constant: toColor(extras.specular?.constant, BLACK),
    },
    shininess: Math.max(toNumber(extras.shininess, material.shininess), 1),
    facingOpacity: toFraction(extras.facingOpacity, 1),
    multipliesVertexColors: !!extras.multipliesVertexColors,
  };
}

function convertFinish(source: GltfMaterial, glossiness: PBRSpecularGlossiness | null): Finish {
  const specular = source.getExtension<Specular>('KHR_materials_specular');
  const clearcoat = source.getExtension<Clearcoat>('KHR_materials_clearcoat');
  const ior = Math.max(toNumber(source.getExtension<IOR>('KHR_materials_ior')?.getIOR(), 1.5), 0);
  const dielectric = toColor(specular?.getSpecularColorFactor(), WHITE).map(
    (tint) =>
      clamp(tint * ((ior - 1) / (ior + 1)) ** 2) * toFraction(specular?.getSpecularFactor(), 1),
  );
  const metallic = glossiness ? 0 : toFraction(source.getMetallicFactor());
  const transmission = source
    .getExtension<Transmission>('KHR_materials_transmission')
    ?.getTransmissionFactor();
  return {
    roughness: toFraction(
      glossiness ? 1 - glossiness.getGlossinessFactor() : source.getRoughnessFactor(),
      1,
    ),
    metallic,
    reflectance: glossiness
      ? toColor(glossiness.getSpecularFactor(), WHITE).map((value) => clamp(value))
      : dielectric,
    clearcoat: toFraction(clearcoat?.getClearcoatFactor()),
    clearcoatRoughness: toFraction(clearcoat?.getClearcoatRoughnessFactor()),
    // A metal transmits nothing.
    transmission:
      toFraction(transmission) * (source.getMetallicRoughnessTexture() ? 1 : 1 - metallic),
  };
}
