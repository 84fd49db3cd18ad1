import { parseDegrees, parseNumber, RADIANS_PER_DEGREE, splitTerms } from '../util/parse-values.ts';
import { computeFramingDistance, type CameraPose, type Lens } from './camera.ts';
import type { SceneTransform } from './scene-transform.ts';

/** The camera parameters that are eased. Angles are in radians. */
export interface OrbitState {
  theta: number;
  phi: number;
  /** The distance is `exp(logZoom) × framingDistance ** framingWeight`. */
  logZoom: number;
  /** 1 if the distance is relative to the framing distance, and 0 if it is absolute. */
  framingWeight: number;
  fieldOfView: number;
  targetX: number;
  targetY: number;
  targetZ: number;
}

/** The terms of `camera-orbit`, in radians. A term that is `auto` or omitted is undefined. */
export interface OrbitTerms {
  theta?: number;
  phi?: number;
  /** In file units. */
  radius?: number;
  /** As a multiple of the framing distance. */
  zoom?: number;
}

export function parseOrbit(text: string): OrbitTerms | undefined {
  const terms = splitTerms(text.toLowerCase());
  const values = terms.map((term, i) => (i < 2 ? parseDegrees(term) : parseNumber(term, /[%m]$/)));
  const hasInvalidTerm = terms.some((term, i) => term !== 'auto' && values[i] === undefined);
  const [theta, phi] = values.map((degrees) => degrees && degrees * RADIANS_PER_DEGREE);
  const [, , distance] = values;
  if (terms.length > 3 || hasInvalidTerm || (distance ?? 1) <= 0) return undefined;
  return terms[2]?.endsWith('%')
    ? { theta, phi, zoom: distance! / 100 }
    : { theta, phi, radius: distance };
}

export const DEFAULT_ORBIT: Readonly<OrbitState> = {
  theta: 0.62,
  phi: 1.26,
  logZoom: 0,
  framingWeight: 1,
  fieldOfView: 0.5,
  targetX: 0,
  targetY: 0,
  targetZ: 0,
};

const ORBIT_KEYS = Object.keys(DEFAULT_ORBIT) as (keyof OrbitState)[];
/** Easing snaps to the goal once every parameter is this close to it. */
const SNAP_THRESHOLD = 3e-4;

export function computePose(state: OrbitState, transform: SceneTransform, lens: Lens): CameraPose {
  const { theta, phi, logZoom, framingWeight, targetX, targetY, targetZ } = state;
  const distance =
    Math.exp(logZoom) * computeFramingDistance(transform, phi, lens) ** framingWeight;
  return { theta, phi, distance, target: [targetX, targetY, targetZ] };
}

/** Returns the largest difference between the parameters of `a` and `b`. */
export const computeMaxDifference = (a: OrbitState, b: OrbitState): number =>
  Math.max(...ORBIT_KEYS.map((key) => Math.abs(a[key] - b[key])));

/**
 * Moves `state` toward `goal` by exponential decay, which is independent of the frame rate.
 * Returns whether `state` changed.
 *
 * @param elapsed In units of the decay's time constant. Infinity snaps to `goal`.
 */
export function easeOrbit(state: OrbitState, goal: OrbitState, elapsed: number): boolean {
  const maxDifference = computeMaxDifference(state, goal);
  const decay = maxDifference * Math.exp(-elapsed) < SNAP_THRESHOLD ? 0 : Math.exp(-elapsed);
  for (const key of ORBIT_KEYS) state[key] = goal[key] + (state[key] - goal[key]) * decay;
  return maxDifference > 0;
}
