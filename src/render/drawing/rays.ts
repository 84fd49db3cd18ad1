// Full-viewport draws, whose fragment shader receives one ray per pixel.
import vertex from '../../../shaders/passes/ray.vert.glsl';
import { computeRay, type Ray } from '../../scene/camera.ts';
import { ORIGIN } from '../../scene/vector.ts';
import type { Frame } from '../frame.ts';
import type { ShaderSource } from '../gl/context.ts';
import type { Program, Uniforms } from '../gl/program.ts';
import type { GL } from '../gl/types.ts';
import type { Tile } from '../tiles.ts';

export const createRayShader = (name: string, fragment: string): ShaderSource => ({
  name,
  vertex,
  fragment,
});

/** @param getRay Returns the ray at a corner of the viewport, where `x` and `y` are -1 or 1. */
export function drawRays(
  gl: GL,
  program: Program,
  getRay: (x: number, y: number) => Ray,
  uniforms: Uniforms,
): void {
  const rays = [getRay(-1, -1), getRay(1, -1), getRay(-1, 1), getRay(1, 1)];
  program.use({
    ...uniforms,
    uRayOrigins: rays.flatMap((ray) => ray.origin),
    uRayDirections: rays.flatMap((ray) => ray.direction),
  });
  gl.bindVertexArray(null);
  gl.enable(gl.BLEND);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, rays.length);
}

/** For a shader that needs only its position in the viewport. */
export const drawFullViewport = (gl: GL, program: Program, uniforms: Uniforms): void =>
  drawRays(gl, program, () => ({ origin: ORIGIN, direction: ORIGIN }), uniforms);

export function drawCameraRays(
  { context, scene }: Frame,
  { ndcRect: [centerX, centerY, halfWidth, halfHeight] }: Tile,
  program: Program,
  uniforms: Uniforms,
): void {
  const getRay = (x: number, y: number): Ray =>
    computeRay(scene.view, centerX + x * halfWidth, centerY + y * halfHeight);
  drawRays(context.gl, program, getRay, uniforms);
}
