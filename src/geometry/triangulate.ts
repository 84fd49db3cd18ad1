import earcut from 'earcut';
import { writePolygonNormal } from './normal-math.ts';

/** Whether the diagonal from corner 0 to 2 of a quad gives two triangles of equal winding. */
export function isFirstDiagonalInside(
  positions: Float32Array,
  corners: Int32Array,
  start: number,
): boolean {
  const a = corners[start] * 3;
  const b = corners[start + 1] * 3;
  const c = corners[start + 2] * 3;
  const d = corners[start + 3] * 3;
  let cc = 0;
  let bc = 0;
  let dc = 0;
  let bd = 0;
  for (let axis = 0; axis < 3; axis++) {
    const toB = positions[b + axis] - positions[a + axis];
    const toC = positions[c + axis] - positions[a + axis];
    const toD = positions[d + axis] - positions[a + axis];
    cc += toC * toC;
    bc += toB * toC;
    dc += toD * toC;
    bd += toB * toD;
  }
  // (B × C) · (C × D), by Lagrange's identity.
  return bc * dc > bd * cc;
}

const normal = new Float64Array(3);

/**
 * Splits a polygon of n corners into exactly n - 2 triangles that preserve its area and winding.
 * Calls `emitTriangle` with ascending corner indices, relative to `start`.
 */
export function triangulatePolygon(
  positions: Float32Array,
  corners: Int32Array,
  start: number,
  end: number,
  emitTriangle: (a: number, b: number, c: number) => void,
): void {
  const cornerCount = end - start;
  const outline = projectPolygon(positions, corners, start, end);
  if (isConvex(outline)) {
    for (let corner = 2; corner < cornerCount; corner++) emitTriangle(0, corner - 1, corner);
    return;
  }

  // earcut omits collinear corners and parts of a self-intersecting outline. Use only its diagonals,
  // and fan-triangulate the regions that they leave.
  const diagonals = Array.from({ length: cornerCount }, (): number[] => []);
  const triangles = earcut(outline);
  triangles.forEach((from, i) => {
    const to = triangles[i % 3 === 2 ? i - 2 : i + 1];
    diagonals[Math.min(from, to)].push(Math.max(from, to));
  });
  for (const ends of diagonals) ends.sort((a, b) => a - b);

  const spans = [[0, cornerCount - 1]];
  for (let span; (span = spans.pop());) {
    const [first, last] = span;
    if (last - first < 2) continue;
    let apex;
    do apex = diagonals[first].pop() ?? first + 1;
    while (apex >= last);
    emitTriangle(first, apex, last);
    spans.push([first, apex], [apex, last]);
  }
}

/** Projects along the dominant axis of the normal, to a counterclockwise 2D outline. */
function projectPolygon(
  positions: Float32Array,
  corners: Int32Array,
  start: number,
  end: number,
): number[] {
  writePolygonNormal(normal, positions, corners, start, end);
  let axis = Math.abs(normal[0]) > Math.abs(normal[1]) ? 0 : 1;
  if (Math.abs(normal[2]) > Math.abs(normal[axis])) axis = 2;
  const sign = normal[axis] < 0 ? -1 : 1;
  const outline = [];
  for (let corner = start; corner < end; corner++) {
    const offset = corners[corner] * 3;
    outline.push(positions[offset + ((axis + 1) % 3)] * sign, positions[offset + ((axis + 2) % 3)]);
  }
  return outline;
}

/** Tests for strict convexity, because a duplicate corner could mask a reflex one. */
function isConvex(outline: number[]): boolean {
  const { length } = outline;
  for (let a = 0; a < length; a += 2) {
    const b = (a + 2) % length;
    const c = (a + 4) % length;
    const cross =
      (outline[b] - outline[a]) * (outline[c + 1] - outline[b + 1]) -
      (outline[b + 1] - outline[a + 1]) * (outline[c] - outline[b]);
    if (cross <= 0) return false;
  }
  return true;
}
