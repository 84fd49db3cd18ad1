import type { Sun } from '../model/panorama.ts';
import { getDrawList, type Draw } from '../scene/draw-list.ts';
import type { Scene, ViewportSize } from '../scene/scene.ts';
import { computeShadowViews, type ShadowViews } from '../scene/shadow-views.ts';
import type { GlContext } from './gl/context.ts';
import type { Uniforms } from './gl/program.ts';
import type { GpuTexture } from './gl/texture.ts';
import type { Size } from './gl/types.ts';
import type { OcclusionMaps } from './occlusion/occlusion-maps.ts';
import type { GpuMesh } from './resources/gpu-mesh.ts';
import type { MaterialOpacity, RetainedModel } from './resources/retained-model.ts';
import type { MaterialTextures, TextureSet } from './resources/texture-set.ts';
import { splitIntoTiles, type Tile } from './tiles.ts';

/** The read-only data that every pass of one frame receives. */
export interface Frame {
  readonly context: GlContext;
  /** Its `size` is that of the rendered image, which is scaled to `outputSize`. */
  readonly scene: Scene;
  readonly outputSize: Size;
  readonly isMultisampled: boolean;
  readonly tiles: readonly Tile[];
  readonly draws: readonly Draw[];
  readonly gpuMesh: GpuMesh;
  /** Of `scene.edges`. */
  readonly gpuEdges?: GpuMesh;
  /** Whether the draws are the caps of a section, in their default style. */
  readonly isHatched?: boolean;
  /** This and `opacities` are by material index. */
  readonly textures: readonly MaterialTextures[];
  readonly opacities: readonly (MaterialOpacity | undefined)[];
  /** Present if the main light casts a shadow. */
  readonly shadowViews?: ShadowViews;
  /** Present if the main light is a panorama's sun. */
  readonly mainSun?: Sun;
  readonly panoramaTexture?: GpuTexture;
  /** Absent until a map is baked. The first frame then has a shorter shader. */
  readonly occlusionUniforms?: Uniforms;
}

export interface FrameResources {
  context: GlContext;
  gpuMesh: GpuMesh;
  gpuEdges?: GpuMesh;
  retained: RetainedModel;
  textureSet: TextureSet;
  panoramaTexture?: GpuTexture;
}

export interface FrameOptions {
  /** Selects the antialiasing method. The default is that of the scene's mesh. */
  triangleCount?: number;
  occlusion?: OcclusionMaps;
  /** `converged` has the best antialiasing, at several times the cost. `draft` has fewer pixels. */
  quality?: 'draft' | 'converged';
}

const MAX_TILE_SIZE = 4096;
/** Smaller tiles bound the memory of a converged frame, and let input interrupt it. */
const CONVERGED_TILE_SIZE = 1024;
const DRAFT_SCALE = 0.75;
const MAX_RETILED_TRIANGLES = 200_000;

/**
 * Multisampling shades a triangle once per pixel, which saves nothing when triangles are as small
 * as pixels. Supersampling has as many samples, and is then faster on a software rasterizer.
 */
function selectSupersampleScale(triangleCount: number, { width, height }: ViewportSize): number {
  const fitsOneTile = Math.max(width, height) * 2 <= MAX_TILE_SIZE;
  return fitsOneTile && triangleCount * 2 > width * height ? 2 : 1;
}

export function createFrame(
  scene: Scene,
  { context, gpuMesh, gpuEdges, retained, textureSet, panoramaTexture }: FrameResources,
  { triangleCount = scene.mesh.triangleCount, occlusion, quality }: FrameOptions = {},
): Frame {
  const { model, mesh, partStyles, settings, boundingRadius, view } = scene;
  const isConverged = quality === 'converged';
  const fullScale =
    isConverged && scene.size.pixelRatio < 2
      ? 2
      : selectSupersampleScale(triangleCount, scene.size);
  const scale = quality === 'draft' ? DRAFT_SCALE : fullScale;
  const { width, height, pixelRatio } = scene.size;
  const size = {
    width: Math.ceil(width * scale),
    height: Math.ceil(height * scale),
    pixelRatio: pixelRatio * scale,
  };
  const convergedTileSize = CONVERGED_TILE_SIZE * (triangleCount > MAX_RETILED_TRIANGLES ? 2 : 1);
  const tileSize = Math.min(
    isConverged ? convergedTileSize : MAX_TILE_SIZE,
    context.maxRenderbufferSize,
  );
  // There is one shadow map. A panorama's sun has it, unless `shadow` gives it to an own light.
  const mainSun =
    settings.hasShadow && settings.hasOwnLights ? undefined : scene.environment?.panorama.sun;
  const lights = mainSun ? [scene.lights.at(-1)!, ...scene.lights.slice(0, -1)] : scene.lights;
  return {
    context,
    scene: { ...scene, size, lights },
    mainSun,
    outputSize: [width, height],
    isMultisampled: isConverged || scale <= 1,
    panoramaTexture,
    occlusionUniforms: occlusion?.getUniforms(scene, isConverged),
    tiles: splitIntoTiles(view, [size.width, size.height], tileSize),
    draws: getDrawList(model, mesh, partStyles),
    gpuMesh,
    gpuEdges,
    textures: textureSet.materials!,
    opacities: retained.opacities ?? [],
    shadowViews:
      settings.hasShadow || mainSun ? computeShadowViews(lights[0], boundingRadius) : undefined,
  };
}
