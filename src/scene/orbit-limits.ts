import { clamp } from '../util/clamp.ts';
import type { OrbitState, OrbitTerms } from './orbit.ts';

export interface OrbitLimits {
  min: OrbitTerms;
  max: OrbitTerms;
}

/** The lengths that the two units of a radius stand for, in scene units. */
export interface RadiusUnits {
  getFramingDistance(state: OrbitState): number;
  fileUnit: number;
}

/** Returns the distance that the radius of `terms` gives, or undefined for `auto`. */
export const resolveRadius = (
  { zoom, radius }: OrbitTerms,
  framingDistance: number,
  fileUnit: number,
): number | undefined => (zoom ? zoom * framingDistance : radius && radius * fileUnit);

/** Returns `state` within `limits`. Without `units` there is no model, and the radius is left alone. */
export function clampOrbit(
  state: OrbitState,
  { min, max }: OrbitLimits,
  units?: RadiusUnits,
): OrbitState {
  const theta = clamp(state.theta, min.theta ?? -Infinity, max.theta ?? Infinity);
  const phi = clamp(clamp(state.phi, min.phi ?? 0, max.phi ?? Math.PI), 0, Math.PI);
  const clamped = { ...state, theta, phi };
  if (!units || !(min.zoom ?? min.radius ?? max.zoom ?? max.radius)) return clamped;
  const framingDistance = units.getFramingDistance(clamped);
  const [minDistance = 0, maxDistance = Infinity] = [min, max].map((terms) =>
    resolveRadius(terms, framingDistance, units.fileUnit),
  );
  const logUnit = state.framingWeight * Math.log(framingDistance);
  return {
    ...clamped,
    logZoom: clamp(state.logZoom, Math.log(minDistance) - logUnit, Math.log(maxDistance) - logUnit),
  };
}

/** Adds whole turns to `theta`, to bring it nearest to the range of `limits`, or else to `current`. */
export function unwrapTheta(theta: number, current: number, { min, max }: OrbitLimits): number {
  const isLimited = min.theta !== undefined || max.theta !== undefined;
  if (isLimited && theta >= (min.theta ?? -Infinity) && theta <= (max.theta ?? Infinity))
    return theta;
  const reference = isLimited ? ((min.theta ?? theta) + (max.theta ?? theta)) / 2 : current;
  const hasRange = min.theta !== undefined && max.theta !== undefined;
  return isLimited && !hasRange
    ? theta
    : theta + Math.round((reference - theta) / (2 * Math.PI)) * 2 * Math.PI;
}
