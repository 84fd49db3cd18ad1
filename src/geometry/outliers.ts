import type { Bounds, Vector } from '../model/mesh.ts';

const MAX_SAMPLE_COUNT = 2048;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;
/** Outliers matter only if the other vertices fit in a box this many times smaller. */
const MIN_SIZE_RATIO = 20;

/** Returns the number of corners that count as "a few": 1%, or up to 48 in a small mesh. */
const getMaxOutlierCount = (cornerCount: number): number =>
  Math.floor(Math.max(cornerCount / 100, Math.min(cornerCount / 6, 48)));

const measureSize = ({ min, max }: Bounds): number =>
  Math.max(...max.map((value, axis) => value - min[axis]));

/**
 * If a few corners lie far from all the others, returns the bounds of those others.
 *
 * @param getOffset Returns the offset in `positions` of a corner's position.
 */
export function findInlierBounds(
  positions: Float64Array,
  cornerCount: number,
  getOffset: (corner: number) => number,
  bounds: Bounds,
): Bounds | undefined {
  // A sample rejects most meshes without a pass over all their corners.
  const sampleCount = Math.min(cornerCount, MAX_SAMPLE_COUNT);
  const sample = Array.from({ length: sampleCount }, (_, i) =>
    getOffset(Math.floor(((i + ((i * GOLDEN_RATIO) % 1)) * cornerCount) / sampleCount)),
  );
  const [x, y, z] = [0, 1, 2].map(
    (axis) =>
      Float64Array.from(sample, (offset) => positions[offset + axis]).sort()[sampleCount >> 1],
  );
  const measureDistance = (offset: number): number =>
    Math.max(
      Math.abs(positions[offset] - x),
      Math.abs(positions[offset + 1] - y),
      Math.abs(positions[offset + 2] - z),
    );
  const distances = Float64Array.from(sample, measureDistance).sort();
  const coreRadius = distances[sampleCount - 1 - getMaxOutlierCount(sampleCount)];
  const maxInlierSize = measureSize(bounds) / MIN_SIZE_RATIO;
  if (!(coreRadius > 0 && coreRadius < maxInlierSize)) return undefined;

  // A margin around the core keeps its extremities, such as an antenna, inside the frame.
  const maxDistance = Math.min(coreRadius * 4, maxInlierSize);
  const min: Vector = [Infinity, Infinity, Infinity];
  const max: Vector = [-Infinity, -Infinity, -Infinity];
  let outlierCount = 0;
  for (let corner = 0; corner < cornerCount; corner++) {
    const offset = getOffset(corner);
    if (measureDistance(offset) > maxDistance) {
      outlierCount++;
      continue;
    }
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis], positions[offset + axis]);
      max[axis] = Math.max(max[axis], positions[offset + axis]);
    }
  }
  const isFew = outlierCount <= getMaxOutlierCount(cornerCount);
  return isFew && measureSize({ min, max }) <= maxInlierSize ? { min, max } : undefined;
}
