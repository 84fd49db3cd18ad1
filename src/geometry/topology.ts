// Analyses of how triangles connect. They run in a worker, on a copy of the mesh.
import { writePolygonNormal } from './normal-math.ts';
import { weldVertices } from './weld.ts';

export interface TopologyInput {
  positions: Float32Array;
  /** Of the triangles only. */
  indices: Uint32Array;
  /** For each submesh of triangles, its end in `indices`. */
  submeshEnds: number[];
}

/** The closed surfaces of a mesh. */
export interface Solids {
  /** By vertex, the first vertex at the same position. */
  remap: Uint32Array<ArrayBuffer>;
  /**
   * By triangle: 0 on an open surface, and otherwise a number that identifies its solid. It is
   * negative if the solid's faces point inward, as those of a cavity do.
   */
  solidIds: Int32Array<ArrayBuffer>;
}

export interface FeatureEdges {
  /** Pairs of vertices, ordered by submesh. */
  indices: Uint32Array<ArrayBuffer>;
  /** By submesh, its number of `indices`. */
  indexCounts: number[];
}

/** Exceeds the number of corners, and keeps `vertex × this + corner` exact in a float64. */
const CORNER_RANGE = 150e6;

const getNextCorner = (corner: number): number => corner + (corner % 3 === 2 ? -2 : 1);
const getTriangle = (corner: number): number => (corner / 3) | 0;

/**
 * Visits each edge once, with the `count` corners at which a triangle's side along it starts.
 * Triangles with two coincident vertices are skipped.
 */
function forEachEdge(
  indices: Uint32Array,
  remap: Uint32Array,
  visit: (corners: number[], count: number) => void,
): void {
  const forEachSide = (visitSide: (low: number, high: number, corner: number) => void): void => {
    for (let start = 0; start < indices.length; start += 3) {
      const [a, b, c] = [
        remap[indices[start]],
        remap[indices[start + 1]],
        remap[indices[start + 2]],
      ];
      if (a === b || b === c || c === a) continue;
      visitSide(Math.min(a, b), Math.max(a, b), start);
      visitSide(Math.min(b, c), Math.max(b, c), start + 1);
      visitSide(Math.min(c, a), Math.max(c, a), start + 2);
    }
  };
  // A counting sort by the lower vertex. Each bucket is then sorted by the higher one.
  const bucketEnds = new Uint32Array(remap.length + 1);
  forEachSide((low) => bucketEnds[low + 1]++);
  for (let vertex = 0; vertex < remap.length; vertex++)
    bucketEnds[vertex + 1] += bucketEnds[vertex];
  const keys = new Float64Array(bucketEnds[remap.length]);
  forEachSide((low, high, corner) => (keys[bucketEnds[low]++] = high * CORNER_RANGE + corner));

  const corners: number[] = [];
  for (let vertex = 0, index = 0; vertex < remap.length; vertex++) {
    const end = bucketEnds[vertex];
    if (end - index > 1) keys.subarray(index, end).sort();
    while (index < end) {
      const base = Math.floor(keys[index] / CORNER_RANGE) * CORNER_RANGE;
      let count = 0;
      while (index < end && keys[index] - base < CORNER_RANGE)
        corners[count++] = keys[index++] - base;
      visit(corners, count);
    }
  }
}

function listSubmeshIndices({ indices, submeshEnds }: TopologyInput): Uint32Array {
  const submeshIndices = new Uint32Array(indices.length / 3);
  submeshEnds.forEach((end, i) => submeshIndices.fill(i, (submeshEnds[i - 1] ?? 0) / 3, end / 3));
  return submeshIndices;
}

/** Finds the connected surfaces that have no border and enclose a volume. */
export async function findSolids(input: TopologyInput): Promise<Solids> {
  const { positions, indices } = input;
  const remap = await weldVertices(positions);
  const submeshIndices = listSubmeshIndices(input);
  const parents = Int32Array.from(submeshIndices, (_, triangle) => triangle);
  const findRoot = (triangle: number): number => {
    while (parents[triangle] !== triangle)
      triangle = parents[triangle] = parents[parents[triangle]];
    return triangle;
  };
  const [IS_OPEN, HAS_MIXED_WINDING] = [1, 2];
  const flags = new Uint8Array(parents.length);
  const joinSides = (corners: number[], count: number): void => {
    const root = findRoot(getTriangle(corners[0]));
    let balance = 0;
    for (let i = 0; i < count; i++) {
      const other = findRoot(getTriangle(corners[i]));
      parents[other] = root;
      flags[root] |= flags[other];
      balance += remap[indices[corners[i]]] < remap[indices[getNextCorner(corners[i])]] ? 1 : -1;
    }
    flags[root] |= count % 2 ? IS_OPEN : balance ? HAS_MIXED_WINDING : 0;
  };
  forEachEdge(indices, remap, (corners, count) => {
    // Parts that touch along an edge stay separate, if each is closed by itself there.
    const parts = count > 2 && [
      ...Map.groupBy(
        corners.slice(0, count),
        (corner) => submeshIndices[getTriangle(corner)],
      ).values(),
    ];
    if (!parts) return joinSides(corners, count);
    const oddSides = parts.filter(({ length }) => length % 2).flat();
    for (const sides of [...parts.filter(({ length }) => length % 2 === 0), oddSides]) {
      if (sides.length) joinSides(sides, sides.length);
    }
  });

  const volumes = new Float64Array(parents.length);
  const areas = new Float64Array(parents.length);
  const normal = new Float64Array(3);
  for (let triangle = 0; triangle < parents.length; triangle++) {
    const root = findRoot(triangle);
    writePolygonNormal(normal, positions, indices, triangle * 3, triangle * 3 + 3);
    const [offset, rootOffset] = [indices[triangle * 3] * 3, indices[root * 3] * 3];
    for (let axis = 0; axis < 3; axis++)
      volumes[root] += (positions[offset + axis] - positions[rootOffset + axis]) * normal[axis];
    areas[root] += Math.sqrt(normal[0] ** 2 + normal[1] ** 2 + normal[2] ** 2);
  }
  const solidIds = parents.map((_, triangle) => {
    const root = findRoot(triangle);
    if (flags[root]) return flags[root] & IS_OPEN ? 0 : root + 1;
    // A sheet whose faces are doubled has no border either.
    return Math.abs(volumes[root]) > 1e-7 * areas[root] ** 1.5
      ? (root + 1) * Math.sign(volumes[root])
      : 0;
  });
  return { remap, solidIds };
}

/** Finds the borders, and the edges whose faces meet at more than `minAngle` radians. */
export async function findFeatureEdges(
  input: TopologyInput,
  minAngle: number,
): Promise<FeatureEdges> {
  const { positions, indices, submeshEnds } = input;
  const remap = await weldVertices(positions);
  const submeshIndices = listSubmeshIndices(input);
  // The margin keeps a regular polygon's edges alike when their angle equals `minAngle`.
  const maxCosine = Math.cos(minAngle + 1e-3);
  const [a, b] = [new Float64Array(3), new Float64Array(3)];
  const writeNormal = (target: Float64Array, corner: number): void =>
    writePolygonNormal(
      target,
      positions,
      indices,
      getTriangle(corner) * 3,
      getTriangle(corner) * 3 + 3,
    );
  /** Returns the cosine of the bend between two sides: 1 if flat, and -1 if they coincide. */
  const computeBend = (first: number, second: number): number => {
    writeNormal(a, first);
    writeNormal(b, second);
    const cosine =
      (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) /
      Math.sqrt((a[0] ** 2 + a[1] ** 2 + a[2] ** 2) * (b[0] ** 2 + b[1] ** 2 + b[2] ** 2));
    // Sides that start at the same vertex belong to faces of opposite winding.
    return remap[indices[first]] === remap[indices[second]] ? -cosine : cosine;
  };
  const isFeature = new Uint8Array(indices.length);
  forEachEdge(indices, remap, (corners, count) => {
    let [isBorder, isCrease] = [true, false];
    for (let i = 1; i < count; i++) {
      const bend = computeBend(corners[0], corners[i]);
      // A face's twin does not continue the surface.
      if (bend < -0.99999) continue;
      isBorder = false;
      isCrease ||= bend < maxCosine;
    }
    // An edge between parts belongs to each, as they can move apart.
    for (let i = 0; i < count && (isBorder || isCrease); i++) {
      if (
        !i ||
        submeshIndices[getTriangle(corners[i])] !== submeshIndices[getTriangle(corners[i - 1])]
      )
        isFeature[corners[i]] = 1;
    }
  });

  const edgeIndices = new Uint32Array(isFeature.reduce((sum, flag) => sum + flag, 0) * 2);
  const indexCounts = submeshEnds.map(() => 0);
  for (let corner = 0, length = 0; corner < indices.length; corner++) {
    if (!isFeature[corner]) continue;
    edgeIndices[length++] = indices[corner];
    edgeIndices[length++] = indices[getNextCorner(corner)];
    indexCounts[submeshIndices[getTriangle(corner)]] += 2;
  }
  return { indices: edgeIndices, indexCounts };
}
