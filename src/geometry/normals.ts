import { TRIANGLES } from '../model/mesh.ts';
import { computeCreaseNormals, POSSIBLE_CREASE } from './crease-normals.ts';
import { allocateZeroed, freeArrays } from './growable-array.ts';
import { writePolygonNormal } from './normal-math.ts';
import { SMOOTHING_BY_ANGLE, SMOOTHING_OFF, type RawGeometry } from './raw-geometry.ts';

/** Faces within half the crease angle of their mean normal cannot form a crease. */
const SMOOTH_COS_SQUARED = Math.cos((20 * Math.PI) / 180) ** 2;
/** In a smoothing group, a face this far from the mean normal may have reversed winding. */
const SAME_WINDING_COS_SQUARED = Math.cos((45 * Math.PI) / 180) ** 2;

/**
 * Computes a normal for each face corner that has none. Returns the area-weighted normal sum of
 * each position, which applies to the corners that keep normal index 0. Corners of flat faces and
 * at creases get an entry in `raw.normals` instead.
 */
export function computeNormals(raw: RawGeometry): Float64Array<ArrayBuffer> {
  const positions = raw.positions.data;
  const cornerPositions = raw.cornerPositions.data;
  const cornerCount = raw.cornerPositions.length;
  const cornerNormals = raw.cornerNormals.reserve(cornerCount);
  const hasNormals = raw.cornerNormals.length > 0;
  const sums = allocateZeroed(Float64Array, raw.positions.length);
  const smoothingByPosition = allocateZeroed(Int32Array, sums.length / 3);
  const normal = new Float64Array(3);
  let hasCreases = false;

  raw.forEachBatch((batchStart, batchEnd, size, submesh, smoothing) => {
    if (submesh.primitive !== TRIANGLES) return;
    if (smoothing === SMOOTHING_OFF) raw.cornerNormals.length = cornerCount;
    const minCosSquared =
      smoothing === SMOOTHING_BY_ANGLE ? SMOOTH_COS_SQUARED : SAME_WINDING_COS_SQUARED;
    for (let start = batchStart | 0; start < batchEnd; start += size) {
      const end = start + size;
      writePolygonNormal(normal, positions, cornerPositions, start, end);
      const x = normal[0];
      const y = normal[1];
      const z = normal[2];
      const threshold = minCosSquared * (x * x + y * y + z * z);
      let flatNormal = 0;
      for (let corner = start; corner < end; corner++) {
        if (hasNormals && cornerNormals[corner]) continue;
        if (smoothing === SMOOTHING_OFF) {
          cornerNormals[corner] = flatNormal ||= raw.addNormal(x, y, z);
          continue;
        }
        const position = cornerPositions[corner];
        const offset = position * 3;
        const sx = sums[offset];
        const sy = sums[offset + 1];
        const sz = sums[offset + 2];
        const dot = sx * x + sy * y + sz * z;
        const previousSmoothing = smoothingByPosition[position];
        if (!previousSmoothing) {
          smoothingByPosition[position] = smoothing;
        } else if (
          previousSmoothing !== smoothing ||
          dot < 0 ||
          dot * dot < threshold * (sx * sx + sy * sy + sz * sz)
        ) {
          smoothingByPosition[position] = POSSIBLE_CREASE;
          hasCreases = true;
        }
        sums[offset] = sx + x;
        sums[offset + 1] = sy + y;
        sums[offset + 2] = sz + z;
      }
    }
  });
  if (hasCreases) computeCreaseNormals(raw, smoothingByPosition);
  freeArrays(smoothingByPosition);
  return sums;
}
