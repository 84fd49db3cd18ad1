import type { Bvh } from '../geometry/bvh.ts';
import { computeCrossSection, type CapPolygon, type Plane } from '../geometry/cross-section.ts';
import type { Solids } from '../geometry/topology.ts';
import { findSubmesh, LINES, TRIANGLES, type Mesh, type Submesh } from '../model/mesh.ts';
import type { Model } from '../model/model.ts';
import type { Job } from '../util/time-slicing.ts';
import { getDrawMatrix, type Draw, type PartStyle } from './draw-list.ts';
import { createTranslation, multiplyMatrices, transformDirection, type Matrix } from './matrix.ts';
import type { SceneTransform } from './scene-transform.ts';
import { dot, getLength, scale } from './vector.ts';

export interface CapDraw extends Draw {
  /** A submesh of the solid that it closes. */
  source: Submesh;
}

/** The faces that close a section's solids, and their outlines, in the coordinates of the model's mesh. */
export interface Caps {
  mesh: Mesh;
  draws: readonly CapDraw[];
  outlineDraws: readonly Draw[];
}

interface Cap {
  polygon: CapPolygon;
  /** In the coordinates of the mesh. */
  normal: number[];
  /** This and `source` contain `polygon.triangle`. */
  draw: Draw;
  source: Submesh;
}

/** The smaller of two caps lies in front by a fraction of this, so that a nested solid shows. */
const MAX_CAP_OFFSET = 3e-4;
const MAX_LAYER_COUNT = 64;
/** A mirror would hide the hatching. */
const CAP_STYLE: PartStyle = { color: [], opacity: 1, metallic: 0, roughness: 0.9 };

/** Returns the scene-space `plane` in the coordinates that `matrix` maps to scene space. */
function convertPlaneToLocal(plane: Plane, matrix: Matrix): Plane {
  const [x, y, z, translation] = [0, 4, 8, 12].map((column) => dot(matrix.slice(column), plane));
  const length = getLength([x, y, z]);
  return [x / length, y / length, z / length, (plane[3] - translation) / length];
}

/** Returns the faces that close the solids of `draws` where the scene-space `plane` cuts them. */
export function* buildCaps(
  model: Model,
  bvh: Bvh,
  solids: Solids,
  draws: readonly Draw[],
  transform: SceneTransform,
  plane: Plane,
): Job<Caps> {
  const { mesh } = model;
  const drawsByTransform = Map.groupBy(
    draws.filter(({ primitive }) => primitive === TRIANGLES),
    (draw) => draw.transform?.join(),
  );
  const caps: Cap[] = [];
  for (const group of drawsByTransform.values()) {
    const localPlane = convertPlaneToLocal(plane, getDrawMatrix(group[0], transform));
    const normal = localPlane.slice(0, 3);
    const ranges = group.map(({ start, count }) => [start / 3, (start + count) / 3] as const);
    for (const polygon of yield* computeCrossSection(mesh, bvh, solids, ranges, localPlane)) {
      const draw = group.findLast(({ start }) => start <= polygon.triangle * 3)!;
      caps.push({ polygon, normal, draw, source: findSubmesh(mesh, polygon.triangle) });
      yield;
    }
    yield;
  }
  caps.sort((a, b) => b.polygon.area - a.polygon.area);

  const meshNormal = transformDirection(plane, transform.inverse);
  const layerCount = Math.min(caps.length, MAX_LAYER_COUNT);
  const writer = new CapMeshWriter(mesh, caps);
  const capDraws: CapDraw[] = [];
  const outlineDraws: Draw[] = [];
  for (let layer = 0; layer < layerCount; layer++) {
    const offset = createTranslation(scale(meshNormal, (MAX_CAP_OFFSET * layer) / layerCount));
    const [first, end] = [layer, layer + 1].map((i) => Math.floor((i * caps.length) / layerCount));
    // The caps of one layer and submesh share a draw.
    for (const batch of Map.groupBy(caps.slice(first, end), ({ source }) => source).values()) {
      const [{ draw, source }] = batch;
      const { faceEnd, outlineEnd } = writer;
      for (const cap of batch) writer.addCap(cap);
      const capDraw: CapDraw = {
        ...draw,
        source,
        start: faceEnd,
        count: writer.faceEnd - faceEnd,
        isSingleSided: false,
        hasUvs: draw.hasUvs && !model.materials[draw.material].textures.opacity,
        materialStyle: CAP_STYLE,
        transform: draw.transform ? multiplyMatrices(offset, draw.transform) : offset,
      };
      capDraws.push(capDraw);
      outlineDraws.push({
        ...capDraw,
        primitive: LINES,
        hasUvs: false,
        start: outlineEnd,
        count: writer.outlineEnd - outlineEnd,
      });
      yield;
    }
  }
  return { mesh: { ...writer.mesh, submeshes: capDraws }, draws: capDraws, outlineDraws };
}

/** Fills a mesh that has the triangles of all caps, and then their outlines. */
class CapMeshWriter {
  readonly mesh: Mesh;
  /** The ends of the triangles and of the lines so far, in `mesh.indices`. */
  faceEnd = 0;
  outlineEnd: number;
  readonly #source: Mesh;
  #vertexEnd = 0;

  constructor(source: Mesh, caps: readonly Cap[]) {
    const { uv, color } = source.attributes;
    const vertexCount = caps.reduce((sum, { polygon }) => sum + polygon.points.length / 3, 0);
    const faceIndexCount = caps.reduce((sum, { polygon }) => sum + polygon.indices.length, 0);
    this.#source = source;
    this.outlineEnd = faceIndexCount;
    this.mesh = {
      ...source,
      attributes: {
        position: new Float32Array(vertexCount * 3),
        normal: new Float32Array(vertexCount * 3),
        ...(uv && { uv: new Float32Array(vertexCount * 2) }),
        ...(color && { color: new Uint8Array(vertexCount * 4) }),
      },
      indices: new Uint32Array(faceIndexCount + vertexCount * 2),
      vertexCount,
      triangleCount: faceIndexCount / 3,
      lineCount: vertexCount,
      pointCount: 0,
    };
  }

  /** The cap takes its vertex color and its one texel from a vertex of its solid. */
  addCap({ polygon, normal }: Cap): void {
    const { attributes, indices } = this.mesh;
    const sourceVertex = this.#source.indices[polygon.triangle * 3];
    const uv = this.#source.attributes.uv?.subarray(sourceVertex * 2, sourceVertex * 2 + 2);
    const color = this.#source.attributes.color?.subarray(sourceVertex * 4, sourceVertex * 4 + 4);
    const firstVertex = this.#vertexEnd;
    attributes.position.set(polygon.points, firstVertex * 3);
    for (const index of polygon.indices) indices[this.faceEnd++] = firstVertex + index;
    for (const ringEnd of polygon.ringEnds) {
      const [start, end] = [this.#vertexEnd, firstVertex + ringEnd];
      for (let vertex = start; vertex < end; vertex++) {
        attributes.normal.set(normal, vertex * 3);
        attributes.uv?.set(uv!, vertex * 2);
        attributes.color?.set(color!, vertex * 4);
        indices[this.outlineEnd++] = vertex;
        indices[this.outlineEnd++] = vertex + 1 < end ? vertex + 1 : start;
      }
      this.#vertexEnd = end;
    }
  }
}
