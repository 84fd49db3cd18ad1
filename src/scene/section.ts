import type { Plane } from '../geometry/cross-section.ts';
import type { Mesh } from '../model/mesh.ts';
import { memoize } from '../util/cache.ts';
import { parseNumber, parseVector, splitTerms } from '../util/parse-values.ts';
import { transformDirection } from './matrix.ts';
import type { SceneTransform } from './scene-transform.ts';
import { dot, getLength, normalize, scale, UNIT_AXES, type ReadonlyVector } from './vector.ts';

/** The terms of the `section` attribute. */
export interface SectionTerms {
  /** As it was written. */
  directionText: string;
  /** A unit vector in file space, toward what is cut away. */
  direction: ReadonlyVector;
  position: number;
  isPercentage: boolean;
}

export interface Section {
  /** In scene space. A point is cut away if its dot product with the normal exceeds the offset. */
  plane: Plane;
  /** Where it lies in the model's extent, from 0 to 100. */
  percentage: number;
}

/** Moves the plane off the faces that it would coincide with, in scene units. */
const COPLANAR_OFFSET = 2e-6;

export function parseSection(text: string): SectionTerms | undefined {
  const terms = splitTerms(text.toLowerCase());
  const [, sign, axis] = /^([-+]?)([xyz])$/.exec(terms[0]) ?? [];
  const directionText = terms.splice(0, axis ? 1 : 3).join(' ');
  const vector = axis
    ? scale(UNIT_AXES['xyz'.indexOf(axis)], sign === '-' ? -1 : 1)
    : parseVector(directionText);
  const [positionText = '50%', extraTerm] = terms;
  const position = parseNumber(positionText, /[%m]$/);
  if (!vector || !getLength(vector) || position === undefined || extraTerm) return undefined;
  return {
    directionText,
    direction: normalize(vector),
    position,
    isPercentage: positionText.endsWith('%'),
  };
}

/** Returns the range of the mesh positions along a unit direction. */
const measureExtent = memoize(
  (
    { attributes: { position }, bounds, framingBounds }: Mesh,
    x: number,
    y: number,
    z: number,
  ): [min: number, max: number] => {
    const halfExtent = [x, y, z].reduce(
      (sum, value, i) =>
        sum + (Math.abs(value) * (framingBounds.max[i] - framingBounds.min[i])) / 2,
      0,
    );
    if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) === 1 || framingBounds !== bounds)
      return [-halfExtent, halfExtent];
    let [min, max] = [Infinity, -Infinity];
    for (let offset = 0; offset < position.length; offset += 3) {
      const distance = position[offset] * x + position[offset + 1] * y + position[offset + 2] * z;
      if (distance < min) min = distance;
      if (distance > max) max = distance;
    }
    return [min, max];
  },
);

export function computeSection(
  { direction, position, isPercentage }: SectionTerms,
  mesh: Mesh,
  { matrix, origin, unitLength, explosion }: SceneTransform,
): Section {
  const normal = normalize(transformDirection(direction, matrix));
  let [min, max] = measureExtent(mesh, direction[0], direction[1], direction[2]).map(
    (distance) => distance / unitLength,
  );
  for (const corner of explosion?.listCorners() ?? [])
    [min, max] = [Math.min(min, dot(corner, normal)), Math.max(max, dot(corner, normal))];
  const offset = isPercentage
    ? min + ((max - min) * position) / 100
    : (position - dot(origin, direction)) / unitLength;
  return {
    plane: [...normal, offset + COPLANAR_OFFSET],
    percentage: (100 * (offset - min)) / (max - min) || 0,
  };
}

/** @param tolerance How far beyond the plane `point` may lie, in scene units. */
export const isCutAway = (
  section: Section | undefined,
  point: ReadonlyVector,
  tolerance = 0,
): boolean => !!section && dot(section.plane, point) > section.plane[3] + tolerance;
