import { srgbToLinear, type Color } from '../../model/color.ts';
import { convertShininess, DEFAULT_FINISH, type Finish } from '../../model/material.ts';
import { clamp } from '../../util/clamp.ts';
import type { MtlMaterial } from './parse-mtl.ts';

const computeMean = (color: Color = [0]): number =>
  color.reduce((sum, value) => sum + value) / color.length;

/**
 * Applies the physically based reading rules of docs/files.md.
 *
 * @param highlight `Ks`, or undefined if the material has no highlight.
 */
export function convertFinish(mtl: MtlMaterial, highlight: Color | undefined): Finish {
  const strength = Math.max(...(highlight ?? [0]));
  // Only the upper half of the range of `Ks` raises and tints the reflectance.
  const excess = clamp(2 * strength - 1);
  const reflectance = DEFAULT_FINISH.reflectance.map(
    (value, i) => value * (1 + (excess && excess * ((1.5 * highlight![i]) / strength - 0.5))),
  );
  return {
    roughness: clamp(
      mtl.roughness ??
        (strength ? convertShininess(mtl.shininess ?? 30) : DEFAULT_FINISH.roughness),
    ),
    metallic: clamp(mtl.metallic ?? 0),
    reflectance,
    clearcoat: clamp(mtl.clearcoat ?? 0),
    clearcoatRoughness: clamp(mtl.clearcoatRoughness ?? 0),
    transmission: 0,
  };
}

/** Inverts the conversions of Blender's exporter. */
export function convertBlenderFinish(mtl: MtlMaterial): Finish {
  const { shininess = 250, illumination = 2, specular, maps } = mtl;
  const isReflective = illumination >= 3 && illumination <= 8;
  // The parser encodes Blender's colors as sRGB.
  const specularLevel = maps.specular ? [1, 1, 1] : specular && srgbToLinear(specular);
  return {
    roughness: clamp(mtl.roughness ?? 1 - Math.sqrt(clamp(shininess / 1000))),
    metallic: clamp(
      mtl.metallic ?? (isReflective ? computeMean(mtl.ambient && srgbToLinear(mtl.ambient)) : 0),
    ),
    reflectance: specularLevel?.map((value) => value * 0.08) ?? DEFAULT_FINISH.reflectance,
    clearcoat: clamp((mtl.clearcoat ?? 0) / 4),
    clearcoatRoughness: clamp(mtl.clearcoatRoughness ?? 0),
    transmission: computeMean(mtl.transmission && srgbToLinear(mtl.transmission)),
  };
}
