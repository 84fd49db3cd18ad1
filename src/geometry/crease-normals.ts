import { TRIANGLES } from '../model/mesh.ts';
import { freeArrays, GrowableArray } from './growable-array.ts';
import { writePolygonNormal } from './normal-math.ts';
import { SMOOTHING_BY_ANGLE, type RawGeometry } from './raw-geometry.ts';

/** Marks a position whose faces may need different normals. */
export const POSSIBLE_CREASE = -1;

/** A linked-list node: next node, corner, face start, face end, smoothing. */
const NODE_STRIDE = 5;
/** Two faces this close to antiparallel are the two sides of one sheet. */
const FOLD_COS = -0.9999;
const CREASE_COS = Math.cos((40 * Math.PI) / 180);

const createArrays = (length: number): number[][] => Array.from({ length }, () => []);

/**
 * Computes the corner normals at `POSSIBLE_CREASE` positions, in linear time. At each, union-find
 * joins into one patch the faces that have the same smoothing group or, without one, that share an
 * edge at under 40°. It tracks each face's winding relative to its patch, so that a reversed face
 * does not cancel its neighbors' normals.
 */
export function computeCreaseNormals(raw: RawGeometry, smoothingByPosition: Int32Array): void {
  const positions = raw.positions.data;
  const cornerPositions = raw.cornerPositions.data;
  const cornerNormals = raw.cornerNormals.data;
  const positionLimit = smoothingByPosition.length;
  const [listHeads, nodes] = linkCorners(raw, smoothingByPosition);
  raw.cornerNormals.length = raw.cornerPositions.length;

  // Indexed by face around the current position. `x`, `y` and `z` are the face normal.
  const [x, y, z, areas, corners, smoothings, previousPositions] = createArrays(7);
  // `signs` is -1 for a face whose winding is the reverse of its parent's.
  const [parents, signs, sumX, sumY, sumZ, frontNormals, backNormals] = createArrays(7);
  const normal = new Float64Array(3);
  // By adjacent position or smoothing group. Adding `faceBase` to entries avoids clearing them.
  const lastFaceByKey = new Int32Array(positionLimit + raw.smoothingGroupCount + 2);
  let faceBase = 1;

  /** Returns the root of the patch, and makes `signs[face]` relative to it. */
  const findPatch = (face: number): number => {
    let root = face;
    let sign = 1;
    for (; parents[root] !== root; root = parents[root]) sign *= signs[root];
    for (let node = face; node !== root;) {
      const parent = parents[node];
      const parentSign = sign * signs[node];
      parents[node] = root;
      signs[node] = sign;
      node = parent;
      sign = parentSign;
    }
    return root;
  };

  const joinPatches = (face: number, other: number, sign: number): void => {
    const patch = findPatch(face);
    const otherPatch = findPatch(other);
    if (patch === otherPatch) return;
    signs[patch] = signs[face] * signs[other] * sign;
    parents[patch] = otherPatch;
  };

  /** Registers `face` under `key`, and returns the previous such face, or a negative number. */
  const exchangeFace = (face: number, key: number): number => {
    const other = lastFaceByKey[key] - faceBase;
    lastFaceByKey[key] = faceBase + face;
    return other;
  };

  const computeCosine = (a: number, b: number): number =>
    (x[a] * x[b] + y[a] * y[b] + z[a] * z[b]) / (areas[a] * areas[b]);

  const joinAcrossEdge = (face: number, adjacentPosition: number): void => {
    const other = exchangeFace(face, adjacentPosition);
    if (other < 0 || smoothings[other] !== smoothings[face]) return;
    const cosine = computeCosine(face, other);
    // Faces of equal winding traverse their shared edge in opposite directions.
    const hasEqualWinding =
      (previousPositions[face] === adjacentPosition) !==
      (previousPositions[other] === adjacentPosition);
    const sign = hasEqualWinding && cosine > FOLD_COS ? 1 : -1;
    if (smoothings[face] !== SMOOTHING_BY_ANGLE || cosine * sign >= CREASE_COS)
      joinPatches(face, other, sign);
  };

  const processPosition = (position: number): void => {
    let faceCount = 0;
    for (let node = listHeads[position]; node; node = nodes[node]) {
      const face = faceCount++;
      const corner = nodes[node + 1];
      const start = nodes[node + 2];
      const end = nodes[node + 3];
      writePolygonNormal(normal, positions, cornerPositions, start, end);
      x[face] = normal[0];
      y[face] = normal[1];
      z[face] = normal[2];
      areas[face] = Math.sqrt(normal[0] ** 2 + normal[1] ** 2 + normal[2] ** 2);
      corners[face] = corner;
      smoothings[face] = nodes[node + 4];
      previousPositions[face] = cornerPositions[corner > start ? corner - 1 : end - 1];
      parents[face] = face;
      signs[face] = 1;
      sumX[face] = sumY[face] = sumZ[face] = frontNormals[face] = backNormals[face] = 0;
      // A degenerate face has no normal, and must not join the two sides of a crease.
      if (!areas[face]) continue;
      joinAcrossEdge(face, previousPositions[face]);
      joinAcrossEdge(face, cornerPositions[corner + 1 < end ? corner + 1 : start]);
    }
    for (let face = 0; face < faceCount; face++) {
      if (smoothings[face] === SMOOTHING_BY_ANGLE || !areas[face]) continue;
      // Faces of one smoothing group that share no edge here give no evidence but their normals.
      const other = exchangeFace(face, positionLimit + smoothings[face]);
      if (other >= 0) joinPatches(face, other, computeCosine(face, other) < -CREASE_COS ? -1 : 1);
    }
    for (let face = 0; face < faceCount; face++) {
      const patch = findPatch(face);
      sumX[patch] += x[face] * signs[face];
      sumY[patch] += y[face] * signs[face];
      sumZ[patch] += z[face] * signs[face];
    }
    for (let face = 0; face < faceCount; face++) {
      const patch = parents[face];
      const sign = signs[face];
      const isZeroSum =
        sumX[patch] ** 2 + sumY[patch] ** 2 + sumZ[patch] ** 2 < 1e-6 * areas[patch] ** 2;
      const patchNormals = sign > 0 ? frontNormals : backNormals;
      cornerNormals[corners[face]] = isZeroSum
        ? raw.addNormal(x[face], y[face], z[face])
        : (patchNormals[patch] ||= raw.addNormal(
            sumX[patch] * sign + 0,
            sumY[patch] * sign + 0,
            sumZ[patch] * sign + 0,
          ));
    }
    faceBase += faceCount;
  };

  for (let position = 1; position < positionLimit; position++) {
    if (listHeads[position]) processPosition(position);
  }
  freeArrays(listHeads, nodes, lastFaceByKey);
}

/** Builds a linked list of the corners without a normal at each `POSSIBLE_CREASE` position. */
function linkCorners(
  raw: RawGeometry,
  smoothingByPosition: Int32Array,
): [listHeads: Int32Array<ArrayBuffer>, nodes: Int32Array<ArrayBuffer>] {
  const cornerPositions = raw.cornerPositions.data;
  const cornerNormals = raw.cornerNormals.data;
  const listHeads = new Int32Array(smoothingByPosition.length);
  const nodeArray = new GrowableArray(Int32Array, NODE_STRIDE);
  raw.forEachBatch((batchStart, batchEnd, size, submesh, smoothing) => {
    if (submesh.primitive !== TRIANGLES) return;
    const nodes = nodeArray.reserve(nodeArray.length + (batchEnd - batchStart) * NODE_STRIDE);
    for (let start = batchStart; start < batchEnd; start += size) {
      for (let corner = start; corner < start + size; corner++) {
        const position = cornerPositions[corner];
        if (smoothingByPosition[position] !== POSSIBLE_CREASE || cornerNormals[corner]) continue;
        const node = nodeArray.length;
        nodes[node] = listHeads[position];
        nodes[node + 1] = corner;
        nodes[node + 2] = start;
        nodes[node + 3] = start + size;
        nodes[node + 4] = smoothing;
        listHeads[position] = node;
        nodeArray.length += NODE_STRIDE;
      }
    }
  });
  return [listHeads, nodeArray.data];
}
