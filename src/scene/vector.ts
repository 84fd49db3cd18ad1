// Non-mutating wrappers of gl-matrix. Plain arrays keep float64 precision; its own are float32.
import { vec3 } from 'gl-matrix';
import type { Vector } from '../model/mesh.ts';

/** Only the first three components are read. */
export type ReadonlyVector = readonly number[];

export const ORIGIN: ReadonlyVector = [0, 0, 0];
export const UNIT_AXES: readonly ReadonlyVector[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** Returns `a + b × factor`. */
export const addScaled = (a: ReadonlyVector, b: ReadonlyVector, factor: number): Vector =>
  vec3.scaleAndAdd([0, 0, 0], a as vec3, b as vec3, factor) as Vector;

export const add = (a: ReadonlyVector, b: ReadonlyVector): Vector => addScaled(a, b, 1);

export const subtract = (a: ReadonlyVector, b: ReadonlyVector): Vector => addScaled(a, b, -1);

export const scale = (a: ReadonlyVector, factor: number): Vector => addScaled(ORIGIN, a, factor);

export const lerp = (a: ReadonlyVector, b: ReadonlyVector, t: number): Vector =>
  vec3.lerp([0, 0, 0], a as vec3, b as vec3, t) as Vector;

export const dot = (a: ReadonlyVector, b: ReadonlyVector): number => vec3.dot(a as vec3, b as vec3);

export const cross = (a: ReadonlyVector, b: ReadonlyVector): Vector =>
  vec3.cross([0, 0, 0], a as vec3, b as vec3) as Vector;

export const getLength = (a: ReadonlyVector): number => vec3.length(a as vec3);

/** A zero vector stays zero. */
export const normalize = (a: ReadonlyVector): Vector =>
  vec3.normalize([0, 0, 0], a as vec3) as Vector;
