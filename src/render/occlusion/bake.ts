// Each bake is a generator that yields after a short step, so that frames can run between steps.
import packFragment from '../../../shaders/passes/occlusion-pack.frag.glsl';
import resolveFragment from '../../../shaders/passes/occlusion-resolve.frag.glsl';
import screenFragment from '../../../shaders/passes/occlusion-screen.frag.glsl';
import screenVertex from '../../../shaders/passes/occlusion-screen.vert.glsl';
import volumeFragment from '../../../shaders/passes/occlusion-volume.frag.glsl';
import { TRIANGLES, type Vector } from '../../model/mesh.ts';
import { computeDirectionalView } from '../../scene/shadow-views.ts';
import { clamp } from '../../util/clamp.ts';
import { DepthMap, prepareShadowCasters } from '../drawing/depth-map.ts';
import { drawCaps, prepareCaps } from '../drawing/layers.ts';
import { getLightingDefines, getLightingUniforms } from '../drawing/lighting.ts';
import { selectDraws } from '../drawing/material.ts';
import { drawMesh, prepareMeshDraws } from '../drawing/mesh.ts';
import { createRayShader, drawCameraRays, drawFullViewport } from '../drawing/rays.ts';
import type { Frame } from '../frame.ts';
import type { Uniforms } from '../gl/program.ts';
import { TextureTarget } from '../gl/render-target.ts';
import { GpuTexture } from '../gl/texture.ts';
import type { Disposable, GL, Size } from '../gl/types.ts';
import { splitIntoTiles } from '../tiles.ts';
import { computeVolumeExtent, getScreenTexelSize } from './occlusion-maps.ts';

/**
 * Returns the finished texture.
 *
 * @param occluders Like `frame`, with the mesh that casts the shadows.
 * @param resources Receives the GL objects, which the caller deletes.
 */
export type Bake = (
  frame: Frame,
  occluders: Frame,
  resources: Set<Disposable>,
) => Generator<void, GpuTexture>;

interface Sampling {
  atlasCount: number;
  /** The side of one view, in pixels. */
  viewSize: number;
}

const VOLUME_SHADER = createRayShader('occlusion-volume', volumeFragment);
const PACK_SHADER = createRayShader('occlusion-pack', packFragment);
const SCREEN_SHADER = { name: 'occlusion-screen', vertex: screenVertex, fragment: screenFragment };
const RESOLVE_SHADER = createRayShader('occlusion-resolve', resolveFragment);

const VIEWS_PER_ATLAS = 16;
const MAX_STEP_MS = 12;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const VOLUME_SIZE = 36;
const VOLUME_SAMPLING: Sampling = { atlasCount: 5, viewSize: 128 };
const SCREEN_SAMPLING: Sampling = { atlasCount: 12, viewSize: 384 };
/** A small image is supersampled, as the map's filter would blur its detail. */
const MIN_SCREEN_PIXELS = 150_000;
const MAX_SCREEN_PIXELS = 1e6;

/** Returns one atlas's directions of a Fibonacci sphere. Neighbors in the list are close together. */
function listDirections(atlasIndex: number, atlasCount: number): Vector[] {
  return Array.from({ length: VIEWS_PER_ATLAS }, (_, view): Vector => {
    const index = atlasIndex * VIEWS_PER_ATLAS + view;
    const y = 1 - (2 * index + 1) / (atlasCount * VIEWS_PER_ATLAS);
    const radius = Math.sqrt(1 - y * y);
    return [radius * Math.cos(index * GOLDEN_ANGLE), y, radius * Math.sin(index * GOLDEN_ANGLE)];
  }).toSorted((a, b) => Math.atan2(a[2], a[0]) - Math.atan2(b[2], b[0]));
}

function createTarget(
  gl: GL,
  size: Size,
  resources: Set<Disposable>,
  format: number = gl.RGBA16F,
): [GpuTexture, TextureTarget] {
  const texture = new GpuTexture(gl, format, size);
  const target = new TextureTarget(gl, texture);
  resources.add(texture).add(target);
  target.clear();
  return [texture, target];
}

/** Renders each depth atlas, and has `draw` add its contribution to `target`. */
function* accumulateAtlases(
  occluders: Frame,
  { atlasCount, viewSize }: Sampling,
  target: TextureTarget,
  resources: Set<Disposable>,
  draw: (uniforms: Uniforms) => void,
): Generator<void, void> {
  const { gl } = occluders.context;
  const radius = occluders.scene.boundingRadius * 1.02;
  const atlas = new DepthMap(gl, viewSize * 4, 'occluder');
  resources.add(atlas);
  for (let index = 0; index < atlasCount; index++) {
    const directions = listDirections(index, atlasCount);
    const matrices = directions.map((direction) => computeDirectionalView(direction, radius));
    let stepStartTime = performance.now();
    for (const view of matrices.keys()) {
      atlas.drawView(occluders, matrices, view);
      // A model with thousands of draws would otherwise block the page.
      if (view < VIEWS_PER_ATLAS - 1 && performance.now() - stepStartTime < MAX_STEP_MS) continue;
      yield;
      stepStartTime = performance.now();
    }
    target.bind();
    gl.blendFunc(gl.ONE, gl.ONE);
    draw({
      uDepthAtlas: atlas.texture,
      uAtlasViews: matrices.flat(),
      uAtlasDirections: directions.flat(),
    });
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }
}

export const bakeVolume: Bake = function* (frame, occluders, resources) {
  const { context, scene } = frame;
  const { gl } = context;
  const program = context.getProgram(VOLUME_SHADER);
  const packProgram = context.getProgram(PACK_SHADER);
  prepareShadowCasters(occluders, 'occluder');
  // Otherwise an animation would pause for these programs when the volume is ready.
  prepareMeshDraws({ ...frame, occlusionUniforms: {} }, frame.draws, 'opaque');
  yield;
  const [uMoments, target] = createTarget(gl, [VOLUME_SIZE, VOLUME_SIZE ** 2], resources);
  yield* accumulateAtlases(occluders, VOLUME_SAMPLING, target, resources, (uniforms) =>
    drawFullViewport(gl, program, {
      ...uniforms,
      uVolumeExtent: [...computeVolumeExtent(scene), 1],
      uVolumeSize: VOLUME_SIZE,
      uSampleWeight: 1 / (VOLUME_SAMPLING.atlasCount * VIEWS_PER_ATLAS),
    }),
  );
  const [volume] = createTarget(gl, uMoments.size, resources, gl.RGBA8);
  drawFullViewport(gl, packProgram, { uMoments });
  return volume;
};

export const bakeScreen: Bake = function* (frame, occluders, resources) {
  const { context, scene } = frame;
  const { gl } = context;
  const {
    view,
    size: { width, height },
    boundingRadius,
  } = scene;
  const draws = selectDraws(frame, 'opaque').filter(({ primitive }) => primitive === TRIANGLES);
  const program = context.getProgram(SCREEN_SHADER, getLightingDefines(frame));
  const resolveProgram = context.getProgram(RESOLVE_SHADER);
  prepareMeshDraws(frame, draws, 'geometry');
  prepareCaps(frame, 'geometry');
  yield;

  const area = width * height;
  const scale = Math.min(Math.sqrt(clamp(area, MIN_SCREEN_PIXELS, MAX_SCREEN_PIXELS) / area), 2);
  const size: Size = [Math.ceil(width * scale), Math.ceil(height * scale)];
  const [tile] = splitIntoTiles(view, size, Infinity);
  const [geometry, geometryTarget] = createTarget(gl, size, resources);
  const depth = new GpuTexture(gl, gl.DEPTH_COMPONENT24, size);
  resources.add(depth);
  geometryTarget.attach(depth);
  geometryTarget.clear();
  const viewUniforms = { ...getLightingUniforms(frame, tile), uViewAxis: view.axes[2] };
  drawMesh(frame, draws, 'geometry', viewUniforms);
  drawCaps(frame, 'geometry', viewUniforms);
  yield;

  const [uVisibleSums, target] = createTarget(gl, size, resources);
  const [uTotalSums] = createTarget(gl, size, resources);
  target.attachSecondOutput(uTotalSums);
  // The offset exceeds a texel of the atlas, and the error of a simplified mesh.
  const offsetTexels = occluders.scene.mesh.triangleCount < scene.mesh.triangleCount ? 2 : 1.25;
  const uNormalOffset = (offsetTexels * 2 * boundingRadius) / SCREEN_SAMPLING.viewSize;
  yield* accumulateAtlases(occluders, SCREEN_SAMPLING, target, resources, (uniforms) =>
    drawCameraRays(frame, tile, program, {
      ...viewUniforms,
      ...uniforms,
      uGeometryBuffer: geometry,
      uNormalOffset,
    }),
  );
  const [result] = createTarget(gl, size, resources);
  drawFullViewport(gl, resolveProgram, {
    uGeometryBuffer: geometry,
    uVisibleSums,
    uTotalSums,
    uViewAxis: view.axes[2],
    uTexelSize: getScreenTexelSize(view, result),
  });
  return result;
};
