import { BLACK, WHITE, type Color } from '../model/color.ts';
import {
  convertShininess,
  getDefaultColor,
  type Material,
  type TextureSlot,
} from '../model/material.ts';
import type { Draw } from './draw-list.ts';
import type { RenderSettings } from './scene.ts';
import { lerp } from './vector.ts';

/** For a material without a highlight, when the `shininess` attribute is set. */
const DEFAULT_SPECULAR_COLOR: Color = [0.5, 0.5, 0.5];

/** The constants that shade one draw. Each color multiplies its texture, if there is one. */
export interface Surface {
  baseColor: Color;
  /** The weight with which vertex colors replace `baseColor`. */
  vertexColorWeight: number;
  /** Multiplies the vertex colors. */
  vertexColorFactor: Color;
  specularColor: Color;
  shininess: number;
  emissiveColor: Color;
  metallic: number;
  roughness: number;
}

/**
 * Combines a material with the attributes and part styles that override it.
 *
 * @param textures Has a truthy value for each slot that the draw samples.
 */
export function resolveSurface(
  material: Material,
  textures: Partial<Record<TextureSlot, unknown>>,
  { tints, primitive, materialStyle }: Draw,
  settings: RenderSettings,
): Surface {
  const selectField = (slot: TextureSlot) => (textures[slot] ? 'factor' : 'constant');

  let baseColor =
    settings.baseColor ??
    material.baseColor[selectField('baseColor')] ??
    getDefaultColor(primitive);
  const { multipliesVertexColors } = material;
  const vertexColorFactor = multipliesVertexColors ? baseColor : WHITE;
  let vertexColorWeight =
    settings.baseColor || (textures.baseColor && !multipliesVertexColors) ? 0 : 1;
  for (const tint of tints) {
    baseColor = lerp(baseColor, tint, tint[3]);
    vertexColorWeight *= 1 - tint[3];
  }

  const specular = material.specular[selectField('specular')];
  const fallbackSpecular = settings.shininess === undefined ? BLACK : DEFAULT_SPECULAR_COLOR;
  const { finish } = material;
  const emissive = material.emissive[selectField('emissive')];
  return {
    baseColor,
    vertexColorWeight,
    vertexColorFactor,
    specularColor: settings.specularColor ?? (specular.some(Boolean) ? specular : fallbackSpecular),
    shininess: settings.shininess ?? material.shininess,
    emissiveColor:
      settings.shading === 'pbr' ? emissive : emissive.map((value) => Math.min(value, 1)),
    metallic: materialStyle?.metallic ?? finish.metallic,
    roughness:
      materialStyle?.roughness ??
      (settings.shininess === undefined ? finish.roughness : convertShininess(settings.shininess)),
  };
}
