// The program and uniforms that shade one draw.
import depthFragment from '../../../shaders/passes/depth.frag.glsl';
import colorFragment from '../../../shaders/passes/mesh.frag.glsl';
import vertex from '../../../shaders/passes/mesh.vert.glsl';
import { BLACK, srgbToLinear, WHITE, type Color } from '../../model/color.ts';
import { LINES, POINTS, TRIANGLES } from '../../model/mesh.ts';
import { CHANNEL_WEIGHTS, IDENTITY_UV_TRANSFORM, type Texture } from '../../model/texture.ts';
import { getDrawOpacity, type Draw } from '../../scene/draw-list.ts';
import type { ShadingMode } from '../../scene/scene.ts';
import { resolveSurface } from '../../scene/surface.ts';
import type { Frame } from '../frame.ts';
import type { Program, Uniforms } from '../gl/program.ts';
import type { MaterialOpacity } from '../resources/retained-model.ts';
import type { MaterialTextures } from '../resources/texture-set.ts';
import { getLightingDefines } from './lighting.ts';

/** Culled faces cast a `shadow`, but are no `occluder`, so that a cutaway room is not dark. */
export type DepthStage = 'shadow' | 'occluder';
/** The pass that a mesh is drawn for. */
export type DrawStage = DepthStage | 'geometry' | 'opaque' | 'transparent';

const isDepthStage = (stage: DrawStage): boolean => stage === 'shadow' || stage === 'occluder';
const isPbr = ({ scene }: Frame): boolean => scene.settings.shading === 'pbr';

const COLOR_SHADER = { name: 'mesh', vertex, fragment: colorFragment };
const DEPTH_SHADER = { name: 'depth', vertex, fragment: depthFragment };

const getOpacity = ({ opacities, textures }: Frame, draw: Draw): MaterialOpacity | undefined =>
  draw.hasUvs && textures[draw.material].opacity ? opacities[draw.material] : undefined;

/** Whether the whole of `draw` is blended. */
export const isTranslucent = (frame: Frame, draw: Draw): boolean =>
  getDrawOpacity(frame.scene.model, draw, isPbr(frame)) < 1 ||
  frame.scene.model.materials[draw.material].facingOpacity < 1 ||
  frame.scene.model.materials[draw.material].hasVertexAlpha ||
  !!getOpacity(frame, draw)?.isTranslucent;

/** Returns the draws of a color stage. A cutout with a fringe is in both. */
export function selectDraws(frame: Frame, stage: 'opaque' | 'transparent'): Draw[] {
  return frame.draws.filter((draw) => {
    if (draw.primitive !== TRIANGLES) return stage === 'opaque';
    if (isTranslucent(frame, draw)) return stage === 'transparent';
    return stage === 'opaque' || getOpacity(frame, draw)?.hasFringe;
  });
}

/** Returns the textures that `draw` samples, without those that an attribute overrides. */
function selectTextures(frame: Frame, draw: Draw, stage: DrawStage): MaterialTextures {
  const { settings } = frame.scene;
  const textures = draw.hasUvs ? frame.textures[draw.material] : {};
  if (isDepthStage(stage)) return { opacity: textures.opacity };
  // Self-illumination follows the base color texture, so it is replaced with it.
  const isSelfIlluminated = textures.emissive?.source === textures.baseColor?.source;
  const { occlusion, clearcoat, clearcoatRoughness, clearcoatNormal, transmission } = textures;
  return {
    ...(isPbr(frame) && {
      occlusion,
      clearcoat,
      clearcoatRoughness,
      clearcoatNormal,
      transmission,
    }),
    opacity: textures.opacity,
    baseColor: settings.baseColor ? undefined : textures.baseColor,
    specular: settings.specularColor ? undefined : textures.specular,
    emissive: settings.baseColor && isSelfIlluminated ? undefined : textures.emissive,
    bump: draw.primitive === TRIANGLES ? textures.bump : undefined,
    roughness:
      isPbr(frame) && (draw.materialStyle?.roughness ?? settings.shininess) === undefined
        ? textures.roughness
        : undefined,
    metallic:
      isPbr(frame) && draw.materialStyle?.metallic === undefined ? textures.metallic : undefined,
  };
}

/** Only the page's own lights apply to a texture that already contains lighting. */
function selectShading({ scene }: Frame, draw: Draw, textures: MaterialTextures): ShadingMode {
  const { shading } = scene.settings;
  const material = scene.model.materials[draw.material];
  const isBaked = material.hasBakedLighting && (textures.baseColor || !material.textures.baseColor);
  const isDiagnostic = shading === 'normals' || shading === 'stripes';
  return isBaked && !scene.settings.hasOwnLights && !isDiagnostic ? 'unlit' : shading;
}

export function getMaterialProgram(frame: Frame, draw: Draw, stage: DrawStage): Program {
  const { context, scene } = frame;
  const { settings, mesh } = scene;
  const { primitive } = draw;
  const textures = selectTextures(frame, draw, stage);
  const opacity = getOpacity(frame, draw);
  const opacityDefines = {
    SECTION: scene.section,
    OPACITY_MAP: opacity,
    CUTOUT: opacity && !opacity.isTranslucent,
    ALPHA_TEST: opacity?.cutoff !== undefined,
    SECOND_UV_SET: !!mesh.attributes.uv1,
  };
  if (isDepthStage(stage)) return context.getProgram(DEPTH_SHADER, opacityDefines);

  const material = scene.model.materials[draw.material];
  const shading = stage === 'geometry' ? 'pbr' : selectShading(frame, draw, textures);
  return context.getProgram(COLOR_SHADER, {
    ...getLightingDefines(frame),
    ...opacityDefines,
    [`SHADING_${shading.toUpperCase().replace('-', '_')}`]: true,
    GEOMETRY_BUFFER: stage === 'geometry',
    OCCLUSION: isPbr(frame) && stage !== 'geometry' && frame.occlusionUniforms,
    BLENDED: isPbr(frame) && isTranslucent(frame, draw),
    TONE_MAPPING: isPbr(frame) && settings.toneMapping === 'neutral',
    CLEARCOAT: isPbr(frame) && material.finish.clearcoat > 0,
    ROUGHNESS_MAP: textures.roughness,
    METALLIC_MAP: textures.metallic,
    SPECULAR_MAP: textures.specular,
    EMISSIVE_MAP: textures.emissive,
    BUMP_MAP: textures.bump,
    NORMAL_MAP: textures.bump?.isNormalMap,
    TANGENTS: textures.bump && mesh.attributes.tangent,
    OCCLUSION_MAP: textures.occlusion,
    CLEARCOAT_MAP: textures.clearcoat,
    CLEARCOAT_ROUGHNESS_MAP: textures.clearcoatRoughness,
    CLEARCOAT_NORMAL_MAP: textures.clearcoatNormal,
    TRANSMISSION_MAP: textures.transmission,
    VERTEX_ALPHA: material.hasVertexAlpha && mesh.attributes.color,
    HATCHING: frame.isHatched,
    HALO: material.facingOpacity < 1,
    TWO_SIDED: settings.isTwoSided && primitive === TRIANGLES,
    WIREFRAME:
      stage !== 'geometry' &&
      settings.hasWireframe &&
      primitive === TRIANGLES &&
      mesh.attributes.edgeFlags,
    LINES: primitive === LINES,
    POINTS: primitive === POINTS,
    // Points without normals or colors show their shape only by dimming with depth.
    DEPTH_CUE: primitive === POINTS && !settings.hasOwnLights && !mesh.attributes.color,
  });
}

/** Returns the range of a cutout's coverage that `stage` draws, and 1 if it is drawn as opaque. */
function selectCoverageRange(frame: Frame, draw: Draw, stage: DrawStage): number[] {
  const fullCoverage = 0.98;
  if (stage === 'geometry' || !getOpacity(frame, draw)?.hasFringe || draw.primitive !== TRIANGLES)
    return [0.5, 2, 1];
  if (stage === 'opaque') return [fullCoverage, 2, 1];
  return [0.004, isTranslucent(frame, draw) ? 2 : fullCoverage, 0];
}

/** Returns a linear color whose alpha is 1 if `color` is present, and 0 otherwise. */
const encodeOptionalColor = (color: Color | undefined): number[] => [
  ...srgbToLinear(color ?? BLACK),
  color ? 1 : 0,
];

/** Returns the argument of `transformUv` in textures.glsl. */
function encodeUvTransform({
  uvTransform,
  uvSet,
}: Pick<Texture, 'uvTransform' | 'uvSet'>): number[] {
  const [a, b, c, d, x, y] = uvTransform;
  return [a, b, 0, c, d, 0, x, y, uvSet === 'uv1' ? 1 : 0];
}

export function getMaterialUniforms(frame: Frame, draw: Draw, stage: DrawStage): Uniforms {
  const { model, mesh, settings } = frame.scene;
  const material = model.materials[draw.material];
  const textures = selectTextures(frame, draw, stage);
  const opacity = getOpacity(frame, draw);
  const surface = resolveSurface(material, textures, draw, settings);
  const { finish } = material;
  const uniforms: Uniforms = {
    uBaseColor: srgbToLinear(surface.baseColor),
    uHasBaseColorMap: Number(!!textures.baseColor),
    uBaseColorMapTransform: encodeUvTransform({ uvTransform: IDENTITY_UV_TRANSFORM }),
    uVertexColorFactor: srgbToLinear(surface.vertexColorFactor),
    uAlphaCutoff: opacity?.cutoff,
    uVertexColorWeight: mesh.attributes.color ? surface.vertexColorWeight : 0,
    uSpecularColor: isPbr(frame) ? finish.reflectance : srgbToLinear(surface.specularColor),
    uReflectionTint: srgbToLinear(settings.specularColor ?? WHITE),
    uMetallic: surface.metallic,
    uRoughness: surface.roughness,
    uClearcoat: [finish.clearcoat, finish.clearcoatRoughness],
    uShininess: surface.shininess,
    uEmissiveColor: srgbToLinear(surface.emissiveColor),
    uOpacity: getDrawOpacity(model, draw, isPbr(frame)),
    // CSS that lowers the file's opacity also fades the reflections.
    uReflectionOpacity: Math.min(draw.opacity / material.opacity, 1),
    uOpacityWithoutTransmission: draw.opacity,
    uTransmission: finish.transmission,
    uFacingOpacity: material.facingOpacity,
    uBackColor: encodeOptionalColor(settings.backColor),
    uCoverageRange: selectCoverageRange(frame, draw, stage),
    uHoleColor: encodeOptionalColor(opacity?.holeColor),
    uHatchPeriod: 9 * frame.scene.size.pixelRatio,
    uSectionPlane: frame.scene.section?.plane,
    uClearcoatNormalScale: textures.clearcoatNormal?.source.factor,
    uBumpScale: material.bumpScale,
  };
  for (const [slot, texture] of Object.entries(textures)) {
    if (!texture) continue;
    // The slot `bump` sets `uBumpMap`, `uBumpMapTransform` and `uBumpMapWeights`.
    const name = `u${slot[0].toUpperCase()}${slot.slice(1)}Map`;
    const { sampler, channel = 'green', factor = 1 } = texture.source;
    const magFilter = draw.materialStyle?.magFilter ?? sampler.magFilter;
    uniforms[name] = {
      handle: texture.handle,
      sampler: frame.context.getSampler({ ...sampler, magFilter }),
    };
    uniforms[`${name}Transform`] = encodeUvTransform(texture.source);
    uniforms[`${name}Weights`] = CHANNEL_WEIGHTS[
      slot === 'opacity' ? opacity!.channel : channel
    ].map((weight) => weight * factor);
  }
  return uniforms;
}
