import type { Mesh } from '../model/mesh.ts';
import type { UpAxis } from '../model/model.ts';
import { writePolygonNormal } from './normal-math.ts';

/** A model rests on a plane if its minimum is within this fraction of its extent from it. */
const RESTING_TOLERANCE = 0.02;
/** A model that is thinner than this along z is a relief, which faces the camera. */
const MIN_HEIGHT_RATIO = 0.1;
/** Map coordinates lie over this many extents from the origin. */
const MIN_SURVEY_OFFSET = 100;
/** A site plan's elevation 0 is within this fraction of its height from its lowest point. */
const MAX_FOUNDATION_DEPTH = 0.15;
/** The fraction of the bounding box's side that a base covers. */
const MIN_BASE_COVERAGE = 0.4;

/** Returns `z` only on strong evidence, because turning an upright model is the worse error. */
export function detectUpAxis(mesh: Mesh): UpAxis {
  const { min, max } = mesh.framingBounds;
  const extents = max.map((value, axis) => value - min[axis]);
  const maxExtent = Math.max(...extents);
  const restsOnZero = (axis: number): boolean =>
    Math.abs(min[axis]) <= extents[axis] * RESTING_TOLERANCE;
  if (!restsOnZero(1) && extents[2] > maxExtent * MIN_HEIGHT_RATIO) {
    if (restsOnZero(2)) return 'z';
    // A building on a site plan: beside the origin, and on a slab slightly below elevation 0.
    const isBesideOrigin = min[0] * max[0] > 0 && min[1] * max[1] > 0;
    const hasFoundation = min[2] < 0 && -min[2] < extents[2] * MAX_FOUNDATION_DEPTH;
    if (
      isBesideOrigin &&
      hasFoundation &&
      measureBaseCoverage(mesh, 2) > MIN_BASE_COVERAGE &&
      measureBaseCoverage(mesh, 1) < RESTING_TOLERANCE
    )
      return 'z';
  }

  const [x, y, z] = min.map((value, axis) => Math.abs(value + max[axis]) / 2);
  const horizontalOffset = Math.min(x, y);
  return horizontalOffset > maxExtent * MIN_SURVEY_OFFSET && z * 10 < horizontalOffset ? 'z' : 'y';
}

/** Returns the fraction of the bounding box's lower side along `axis` that triangles lie on. */
function measureBaseCoverage(
  { attributes: { position }, indices, triangleCount, framingBounds: { min, max } }: Mesh,
  axis: number,
): number {
  const [height, width, depth] = [0, 1, 2].map((i) => max[(axis + i) % 3] - min[(axis + i) % 3]);
  const isOnBase = (corner: number): boolean =>
    position[indices[corner] * 3 + axis] < height * (RESTING_TOLERANCE - 0.5);
  const normal = new Float64Array(3);
  let area = 0;
  for (let start = 0; start < triangleCount * 3; start += 3) {
    if (!(isOnBase(start) && isOnBase(start + 1) && isOnBase(start + 2))) continue;
    writePolygonNormal(normal, position, indices, start, start + 3);
    area += Math.abs(normal[axis]) / 2;
  }
  return area / (width * depth);
}
