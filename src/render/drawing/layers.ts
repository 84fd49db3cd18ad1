// Meshes that are drawn with the model's: the caps of a section, and the feature edges.
import { BLACK, type Color } from '../../model/color.ts';
import { DEFAULT_MATERIAL } from '../../model/material.ts';
import type { Draw } from '../../scene/draw-list.ts';
import { selectShadowCasters } from '../../scene/shadow-casters.ts';
import { resolveSurface } from '../../scene/surface.ts';
import { dot } from '../../scene/vector.ts';
import type { Frame } from '../frame.ts';
import type { Uniforms } from '../gl/program.ts';
import { GpuMesh } from '../resources/gpu-mesh.ts';
import type { DrawStage } from './material.ts';
import { drawMesh, prepareMeshDraws } from './mesh.ts';

const DARK_EDGE_COLOR: Color = [0.1, 0.1, 0.11, 1];
const LIGHT_EDGE_COLOR: Color = [0.75, 0.75, 0.77, 1];

/** Returns `frame` with the caps as its draws. Its `gpuMesh` is still the model's. */
function createCapFrame(frame: Frame, stage: DrawStage): Frame | undefined {
  const { scene } = frame;
  const { caps, model, settings } = scene;
  if (!caps?.draws.length) return undefined;
  const { sectionColor } = settings;
  const draws =
    stage === 'opaque'
      ? caps.draws
      : selectShadowCasters(model, caps.draws, settings.shading === 'pbr');
  return {
    ...frame,
    isHatched: !sectionColor,
    // A cutout's mask does not apply inside its solid.
    opacities: [],
    draws: sectionColor ? draws.map((draw) => ({ ...draw, tints: [] })) : draws,
    scene: {
      ...scene,
      mesh: caps.mesh,
      section: undefined,
      settings: {
        ...settings,
        baseColor: sectionColor ?? settings.baseColor,
        backColor: undefined,
        cullFace: 'none',
        isTwoSided: true,
      },
    },
  };
}

/** Hatched caps are outlined, which tells adjacent parts apart. */
function listCapFrames(frame: Frame, stage: DrawStage): Frame[] {
  const capFrame = createCapFrame(frame, stage);
  if (!capFrame) return [];
  const hasOutline = stage === 'opaque' && (capFrame.isHatched || frame.scene.edges);
  return hasOutline
    ? [capFrame, createLineFrame(capFrame, frame.scene.caps!.outlineDraws)]
    : [capFrame];
}

export function prepareCaps(frame: Frame, stage: DrawStage): void {
  for (const capFrame of listCapFrames(frame, stage))
    prepareMeshDraws(capFrame, capFrame.draws, stage);
}

/** The caps are small, and change with each move of the section, so they are uploaded for each use. */
export function drawCaps(frame: Frame, stage: DrawStage, uniforms: Uniforms): void {
  const capFrames = listCapFrames(frame, stage);
  if (!capFrames.length) return;
  const gpuMesh = new GpuMesh(frame.context.gl, frame.scene.caps!.mesh, 'synchronous');
  for (const capFrame of capFrames)
    drawMesh({ ...capFrame, gpuMesh }, capFrame.draws, stage, uniforms);
  gpuMesh.dispose();
}

/** Returns `frame` with the edges as its mesh and draws. */
export function createEdgeFrame(frame: Frame): Frame | undefined {
  const { scene, gpuEdges } = frame;
  return (
    scene.edges &&
    gpuEdges &&
    createLineFrame(
      { ...frame, gpuMesh: gpuEdges, scene: { ...scene, mesh: scene.edges.mesh } },
      scene.edges.draws,
    )
  );
}

/** Returns `frame` with `draws` in the edge color. By default each contrasts with its surface. */
function createLineFrame(frame: Frame, draws: readonly Draw[]): Frame {
  const { model, settings } = frame.scene;
  const selectColor = (draw: Draw): Color => {
    const material = model.materials[draw.material];
    const { baseColor } = resolveSurface(material, material.textures, draw, settings);
    return dot(baseColor, [0.3, 0.6, 0.1]) > 0.2 ? DARK_EDGE_COLOR : LIGHT_EDGE_COLOR;
  };
  const edgeColor = settings.edgeColor && [...settings.edgeColor.slice(0, 3), 1];
  const opacity = settings.edgeColor?.[3] ?? 1;
  return {
    ...frame,
    isHatched: false,
    draws: draws.map((draw) => ({
      ...draw,
      material: 0,
      materialStyle: undefined,
      opacity,
      tints: [edgeColor ?? selectColor(draw)],
    })),
    scene: {
      ...frame.scene,
      model: { ...model, materials: [DEFAULT_MATERIAL] },
      settings: { ...settings, baseColor: BLACK },
    },
  };
}
