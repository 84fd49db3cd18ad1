import earcut from 'earcut';
import { vec3 } from 'gl-matrix';
import { findSubmesh, type Mesh, type Vector } from '../model/mesh.ts';
import { getOrCreate } from '../util/cache.ts';
import type { Job } from '../util/time-slicing.ts';
import { BOX_STRIDE, BRANCHING_FACTOR, type Bvh } from './bvh.ts';
import type { Solids } from './topology.ts';

/** A unit normal, and the dot product of that with the plane's points. */
export type Plane = readonly [x: number, y: number, z: number, offset: number];

/** The outline of one solid in a plane. */
interface Loop {
  solidId: number;
  /** One of the triangles that it crosses. */
  triangle: number;
  /** As x, y and z. */
  points: number[];
  /** `points` without the axis that is nearest to the plane's normal. */
  outline: number[];
  signedArea: number;
  area: number;
  box: number[];
  /** Just inside `outline`. A point of `outline` itself could lie on an adjacent loop. */
  interiorPoint: number[];
  holes: Loop[];
  isHole?: boolean;
}

export interface CapPolygon {
  /** A triangle that the plane crosses, of the material that has most of the outline. */
  triangle: number;
  /** Proportional to the area within its outer outline. */
  area: number;
  points: number[];
  indices: number[];
  /** For the outer outline and each hole, the number of points up to its end. */
  ringEnds: number[];
}

/** Where the plane crosses an edge between two welded vertices of a solid. */
interface Crossing {
  point: Vector;
  segments: Segment[];
}

/** Where the plane crosses a triangle. Seen from beyond the plane, the triangle's back is on its left. */
interface Segment {
  start: Crossing;
  end: Crossing;
  triangle: number;
  isUsed: boolean;
}

type Ranges = readonly (readonly [start: number, end: number])[];

/** A loop with less area than this fraction of its box's squared diagonal is a line. */
const MIN_RELATIVE_AREA = 1e-12;

/** Returns the polygons in which `plane` cuts the solids that lie wholly within the triangle `ranges`. */
export function* computeCrossSection(
  mesh: Mesh,
  bvh: Bvh,
  solids: Solids,
  ranges: Ranges,
  plane: Plane,
): Job<CapPolygon[]> {
  const loops: Loop[] = [];
  for (const segment of yield* listSegments(mesh, bvh, solids, ranges, plane)) {
    if (segment.isUsed) continue;
    const loop = traceLoop(mesh, segment, solids.solidIds[segment.triangle], plane);
    if (loop) loops.push(loop);
    yield;
  }
  const polygons: CapPolygon[] = [];
  for (const loop of yield* assignHoles(loops)) {
    const rings = [loop, ...loop.holes];
    const joinRings = (key: 'points' | 'outline'): number[] =>
      loop.holes.length ? rings.flatMap((ring) => ring[key]) : loop[key];
    let pointCount = 0;
    const ringEnds = rings.map(({ outline }) => (pointCount += outline.length / 2));
    polygons.push({
      triangle: loop.triangle,
      area: loop.area,
      points: joinRings('points'),
      indices: earcut(joinRings('outline'), ringEnds.slice(0, -1)),
      ringEnds,
    });
    yield;
  }
  return polygons;
}

function* listSegments(
  { indices, attributes: { position: positions } }: Mesh,
  { leafBoxes }: Bvh,
  { remap, solidIds }: Solids,
  ranges: Ranges,
  plane: Plane,
): Job<Segment[]> {
  const [x, y, z, offset] = plane;
  const getDistance = (vertex: number): number =>
    positions[vertex * 3] * x +
    positions[vertex * 3 + 1] * y +
    positions[vertex * 3 + 2] * z -
    offset;
  const crossesLeaf = (leaf: number): boolean => {
    let min = -offset;
    let max = -offset;
    for (let axis = 0, box = leaf * BOX_STRIDE; axis < 3; axis++) {
      const a = leafBoxes[box + axis] * plane[axis];
      const b = leafBoxes[box + axis + 3] * plane[axis];
      min += Math.min(a, b);
      max += Math.max(a, b);
    }
    return min <= 0 && max >= 0;
  };

  const crossingsBySolid = new Map<number, Map<number, Crossing>>();
  const getCrossing = (solidId: number, kept: number, beyond: number): Crossing =>
    getOrCreate(
      getOrCreate(crossingsBySolid, solidId, () => new Map<number, Crossing>()),
      kept * remap.length + beyond,
      () => {
        const t = getDistance(kept) / (getDistance(kept) - getDistance(beyond));
        const interpolate = (axis: number): number =>
          positions[kept * 3 + axis] * (1 - t) + positions[beyond * 3 + axis] * t;
        return { point: [interpolate(0), interpolate(1), interpolate(2)], segments: [] };
      },
    );

  const segments: Segment[] = [];
  const addSegments = (startTriangle: number, endTriangle: number): void => {
    for (let triangle = startTriangle; triangle < endTriangle; triangle++) {
      let start: Crossing | undefined;
      let end: Crossing | undefined;
      let from = indices[triangle * 3 + 2];
      let isFromBeyond = getDistance(from) > 0;
      for (let corner = triangle * 3; solidIds[triangle] && corner < triangle * 3 + 3; corner++) {
        const to = indices[corner];
        if (getDistance(to) > 0 !== isFromBeyond) {
          if (isFromBeyond) start = getCrossing(solidIds[triangle], remap[to], remap[from]);
          else end = getCrossing(solidIds[triangle], remap[from], remap[to]);
          isFromBeyond = !isFromBeyond;
        }
        from = to;
      }
      if (!start || !end || start === end) continue;
      const segment = { start, end, triangle, isUsed: false };
      segments.push(segment);
      start.segments.push(segment);
      end.segments.push(segment);
    }
  };
  for (const [start, end] of ranges) {
    for (let leaf = Math.floor(start / BRANCHING_FACTOR); leaf * BRANCHING_FACTOR < end; leaf++) {
      if (!crossesLeaf(leaf)) continue;
      addSegments(
        Math.max(leaf * BRANCHING_FACTOR, start),
        Math.min((leaf + 1) * BRANCHING_FACTOR, end),
      );
      yield;
    }
  }
  return segments;
}

/** Returns undefined if the chain stays open, as when part of its solid is hidden or has moved away. */
function traceLoop(mesh: Mesh, first: Segment, solidId: number, plane: Plane): Loop | undefined {
  const points: number[] = [];
  const triangles: number[] = [];
  let crossing = first.start;
  for (let segment: Segment | undefined = first; segment;) {
    const previous = crossing;
    segment.isUsed = true;
    points.push(...previous.point);
    triangles.push(segment.triangle);
    crossing = segment.start === previous ? segment.end : segment.start;
    if (crossing === first.start)
      return createLoop(points, plane, solidId, selectMainTriangle(mesh, points, triangles));
    segment =
      crossing.segments.length > 2
        ? selectBranch(previous, crossing, solidId, plane)
        : crossing.segments.find(({ isUsed }) => !isUsed);
  }
  return undefined;
}

/** Where bodies share an edge or a face, the sharpest turn toward the interior stays on one body. */
function selectBranch(
  previous: Crossing,
  crossing: Crossing,
  solidId: number,
  plane: Plane,
): Segment | undefined {
  const incoming = vec3.subtract([], crossing.point, previous.point);
  const left = vec3.cross([], plane.slice(0, 3), incoming);
  const rankSegment = ({ start, end }: Segment): number => {
    if (start !== crossing) return -Infinity;
    const outgoing = vec3.subtract([], end.point, start.point);
    const angle = Math.atan2(vec3.dot(outgoing, left), vec3.dot(outgoing, incoming));
    // A reversal is the other body's side of a shared face.
    return Math.abs(angle) > Math.PI - 1e-4 ? -Math.PI : angle * Math.sign(solidId);
  };
  return crossing.segments
    .filter(({ isUsed }) => !isUsed)
    .toSorted((a, b) => rankSegment(b) - rankSegment(a) || 0)[0];
}

/** Returns the loops that are not holes, each with its `holes`. */
function* assignHoles(loops: Loop[]): Job<Loop[]> {
  const outerLoops: Loop[] = [];
  // Both hold the loops so far, in order of decreasing area.
  const loopsBySolid = new Map<number, Loop[]>();
  const loopsBySign: Loop[][] = [[], []];
  for (const loop of loops.toSorted((a, b) => b.area - a.area)) {
    const ownLoops = getOrCreate(loopsBySolid, loop.solidId, () => []);
    // A solid's own inner outline is a hole, and so is a cavity. Another solid inside it is not.
    const [own, opposite] = [ownLoops, loopsBySign[Number(loop.solidId < 0)]].map((candidates) =>
      candidates.findLast((other) => containsLoop(other, loop)),
    );
    // A file can list a body twice.
    if (own && Math.abs(own.signedArea - loop.signedArea) < loop.area * 1e-9) continue;
    const parent = own && !(opposite && opposite.area < own.area) ? own : opposite;
    loop.isHole = !!parent && !parent.isHole;
    (loop.isHole ? parent!.holes : outerLoops).push(loop);
    ownLoops.push(loop);
    loopsBySign[Number(loop.solidId > 0)].push(loop);
    yield;
  }
  return outerLoops;
}

/** Of the `triangles` that a loop of `points` crosses, returns one of the material with the greatest length. */
function selectMainTriangle(mesh: Mesh, points: number[], triangles: number[]): number {
  const byMaterial = new Map<number, { triangle: number; length: number }>();
  triangles.forEach((triangle, i) => {
    const next = ((i + 1) % triangles.length) * 3;
    const entry = getOrCreate(byMaterial, findSubmesh(mesh, triangle).material, () => ({
      triangle,
      length: 0,
    }));
    entry.length += Math.hypot(
      points[next] - points[i * 3],
      points[next + 1] - points[i * 3 + 1],
      points[next + 2] - points[i * 3 + 2],
    );
  });
  return [...byMaterial.values()].toSorted((a, b) => b.length - a.length)[0].triangle;
}

/** Returns undefined if `points` enclose no area. */
function createLoop(
  points: number[],
  plane: Plane,
  solidId: number,
  triangle: number,
): Loop | undefined {
  const magnitudes = plane.slice(0, 3).map(Math.abs);
  const droppedAxis = magnitudes.indexOf(Math.max(...magnitudes));
  const outline = points.filter((_, i) => i % 3 !== droppedAxis);
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  let signedArea = 0;
  let longest = { x: 0, y: 0, deltaX: 0, deltaY: 0 };
  for (let i = 0; i < outline.length; i += 2) {
    const [x, y] = [outline[i], outline[i + 1]];
    const deltaX = outline[(i + 2) % outline.length] - x;
    const deltaY = outline[(i + 3) % outline.length] - y;
    box[0] = Math.min(box[0], x);
    box[1] = Math.min(box[1], y);
    box[2] = Math.max(box[2], x);
    box[3] = Math.max(box[3], y);
    signedArea += (x - outline[0]) * deltaY - (y - outline[1]) * deltaX;
    if (deltaX ** 2 + deltaY ** 2 > longest.deltaX ** 2 + longest.deltaY ** 2)
      longest = { x, y, deltaX, deltaY };
  }
  const area = Math.abs(signedArea);
  if (area <= MIN_RELATIVE_AREA * ((box[2] - box[0]) ** 2 + (box[3] - box[1]) ** 2))
    return undefined;
  const { x, y, deltaX, deltaY } = longest;
  const inset = Math.sign(signedArea) * 1e-5;
  const interiorPoint = [x + deltaX / 2 - deltaY * inset, y + deltaY / 2 + deltaX * inset];
  return { solidId, triangle, points, outline, signedArea, area, box, interiorPoint, holes: [] };
}

function containsLoop({ box, outline }: Loop, inner: Loop): boolean {
  const margin = (box[2] - box[0] + box[3] - box[1]) * 1e-9;
  for (let axis = 0; axis < 2; axis++) {
    if (inner.box[axis] < box[axis] - margin || inner.box[axis + 2] > box[axis + 2] + margin)
      return false;
  }
  const [x, y] = inner.interiorPoint;
  let isInside = false;
  for (let i = 0; i < outline.length; i += 2) {
    const [x0, y0, x1, y1] = [outline.at(i - 2)!, outline.at(i - 1)!, outline[i], outline[i + 1]];
    if (y0 > y !== y1 > y && x < x0 + ((y - y0) / (y1 - y0)) * (x1 - x0)) isInside = !isInside;
  }
  return isInside;
}
