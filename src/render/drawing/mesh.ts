import { LINES, POINTS, TRIANGLES } from '../../model/mesh.ts';
import { getDrawMatrix, type Draw } from '../../scene/draw-list.ts';
import { computeNormalMatrix, hasSameBasis, isMirroring, type Matrix } from '../../scene/matrix.ts';
import { clamp } from '../../util/clamp.ts';
import type { Frame } from '../frame.ts';
import type { Program, Uniforms } from '../gl/program.ts';
import {
  getMaterialProgram,
  getMaterialUniforms,
  isTranslucent,
  type DrawStage,
} from './material.ts';

/** Firefox skips calls of over 30 million indices. This is a multiple of 2 and of 3. */
const MAX_INDICES_PER_CALL = 24e6;

const APPEARANCE_KEYS = [
  'material',
  'primitive',
  'hasUvs',
  'isSingleSided',
  'opacity',
  'materialStyle',
] as const;

const hasSameAppearance = (a: Draw, b: Draw): boolean =>
  APPEARANCE_KEYS.every((key) => a[key] === b[key]) &&
  a.tints.length === b.tints.length &&
  a.tints.every((tint, i) => tint === b.tints[i]);

/** Starts compiling the programs that `drawMesh` uses for `draws`. */
export function prepareMeshDraws(frame: Frame, draws: readonly Draw[], stage: DrawStage): void {
  draws.forEach((draw, i) => {
    if (!i || !hasSameAppearance(draws[i - 1], draw)) getMaterialProgram(frame, draw, stage);
  });
}

/** Draws to the bound target. `start` and `count` of each draw refer to `indexBuffer`. */
export function drawMesh(
  frame: Frame,
  draws: readonly Draw[],
  stage: DrawStage,
  uniforms: Uniforms,
  indexBuffer = frame.gpuMesh.indexBuffer,
): void {
  const { gl } = frame.context;
  const { mesh, settings, size, transform, edges } = frame.scene;
  frame.gpuMesh.vertexArray.bind();
  indexBuffer.bind();
  gl.cullFace(settings.cullFace === 'front' ? gl.FRONT : gl.BACK);
  // Lines and points are often coplanar with faces.
  const needsOffset = !!(mesh.lineCount + mesh.pointCount || edges);
  gl.polygonOffset(size.pixelRatio, 2);

  let program: Program;
  let setModelMatrix: ((matrix: Matrix) => void) | undefined;
  let previousMatrix = transform.matrix;
  let thickness = 1;
  let previous: Draw | undefined;
  for (const draw of draws) {
    const matrix = getDrawMatrix(draw, transform);
    // An exploded model has a draw for each group, and most differ only in their translation.
    if (previous && hasSameAppearance(previous, draw) && hasSameBasis(previousMatrix, matrix)) {
      (setModelMatrix ??= program!.createMatrixSetter('uModelMatrix'))(matrix);
    } else {
      setModelMatrix = undefined;
      previousMatrix = matrix;
      gl.frontFace(isMirroring(matrix) ? gl.CW : gl.CCW);
      thickness = computeThickness(frame, draw);
      program = getMaterialProgram(frame, draw, stage);
      program.use({
        ...uniforms,
        ...getMaterialUniforms(frame, draw, stage),
        uModelMatrix: matrix,
        uNormalMatrix: computeNormalMatrix(matrix),
        uThickness: thickness,
      });
      // SwiftShader gives lines an arbitrary depth while the offset is enabled.
      if (needsOffset && draw.primitive === TRIANGLES) gl.enable(gl.POLYGON_OFFSET_FILL);
      else gl.disable(gl.POLYGON_OFFSET_FILL);
      if (stage === 'transparent' || isTranslucent(frame, draw)) gl.enable(gl.BLEND);
      else gl.disable(gl.BLEND);
      const isCulled = stage !== 'shadow' && (settings.cullFace !== 'none' || draw.isSingleSided);
      if (isCulled) gl.enable(gl.CULL_FACE);
      else gl.disable(gl.CULL_FACE);
    }
    previous = draw;
    const mode = [gl.POINTS, gl.LINES, gl.TRIANGLES][draw.primitive - 1];
    for (let drawnCount = 0; drawnCount < draw.count; drawnCount += MAX_INDICES_PER_CALL) {
      const count = Math.min(draw.count - drawnCount, MAX_INDICES_PER_CALL);
      const args = [mode, count, gl.UNSIGNED_INT, (draw.start + drawnCount) * 4] as const;
      if (draw.primitive === LINES && thickness > 1)
        gl.drawElementsInstanced(...args, thickness * 2);
      else gl.drawElements(...args);
    }
  }
  gl.disable(gl.CULL_FACE);
  gl.disable(gl.POLYGON_OFFSET_FILL);
}

/** Returns the width of points, lines or wires in pixels. Sparse point clouds get larger points. */
function computeThickness({ scene: { size, model } }: Frame, { primitive }: Draw): number {
  const { pixelRatio, height } = size;
  if (primitive === POINTS)
    return clamp((1.5 * height) / Math.sqrt(model.mesh.pointCount), 2 * pixelRatio, 5 * pixelRatio);
  return primitive === LINES ? Math.ceil(pixelRatio) : pixelRatio;
}
