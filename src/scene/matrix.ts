// Non-mutating wrappers of gl-matrix. Plain arrays keep float64 precision; its own are float32.
import { mat3, mat4, vec3 } from 'gl-matrix';
import type { Vector } from '../model/mesh.ts';
import { ORIGIN, type ReadonlyVector } from './vector.ts';

/** 4 × 4, column-major. */
export type Matrix = number[];

export const multiplyMatrices = (...matrices: Matrix[]): Matrix =>
  matrices.reduce((a, b) => mat4.multiply([], a, b) as Matrix);

/** Returns null if `matrix` is singular. */
export const invertMatrix = (matrix: Matrix): Matrix | null =>
  mat4.invert([], matrix) as Matrix | null;

export const isSameMatrix = (a: Matrix | undefined, b: Matrix | undefined): boolean =>
  a && b ? mat4.exactEquals(a, b) : a === b;

/** Whether `a` and `b` differ at most in their translation. */
export const hasSameBasis = (a: Matrix, b: Matrix): boolean =>
  a.every((value, i) => i >= 12 || value === b[i]);

/** Whether `matrix` reverses the winding of triangles. */
export const isMirroring = (matrix: Matrix): boolean => mat4.determinant(matrix) < 0;

/** Returns the matrix that maps the unit axes to `axes`, and the origin to `translation`. */
export const createBasis = (axes: readonly ReadonlyVector[], translation = ORIGIN): Matrix => [
  ...axes.flatMap((axis) => [...axis, 0]),
  ...translation,
  1,
];

export const createTranslation = (offset: ReadonlyVector): Matrix =>
  mat4.fromTranslation([], offset as vec3) as Matrix;

export const createPerspective = (
  tanHalfFov: number,
  aspect: number,
  near: number,
  far: number,
): Matrix => mat4.perspective([], 2 * Math.atan(tanHalfFov), aspect, near, far) as Matrix;

export const createOrthographic = (
  halfWidth: number,
  halfHeight: number,
  near: number,
  far: number,
): Matrix => mat4.ortho([], -halfWidth, halfWidth, -halfHeight, halfHeight, near, far) as Matrix;

/**
 * Returns the 3 × 3 matrix that transforms normals, scaled so that float32 holds it at any model
 * scale. Unlike the inverse transpose, the cofactor matrix also exists for a singular `matrix`.
 */
export function computeNormalMatrix(matrix: Matrix): number[] {
  const cofactors = mat3.transpose([], mat3.adjoint([], mat3.fromMat4([], matrix))) as number[];
  const divisor = Math.max(...cofactors.map(Math.abs)) * (isMirroring(matrix) ? -1 : 1);
  return cofactors.map((value) => value / divisor);
}

export const transformPoint = (point: ReadonlyVector, matrix: Matrix): Vector =>
  vec3.transformMat4([0, 0, 0], point as vec3, matrix) as Vector;

export const transformDirection = (direction: ReadonlyVector, matrix: Matrix): Vector =>
  vec3.transformMat3([0, 0, 0], direction as vec3, mat3.fromMat4([], matrix)) as Vector;
