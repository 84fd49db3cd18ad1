// glTF is already indexed by vertex, so it needs none of the corner merging of `buildMesh`.
import type { Primitive } from '@gltf-transform/core';
import { layOutSubmeshes } from '../../../geometry/build-indices.ts';
import { createEmptyError, warnAboutStrayVertices } from '../../../geometry/build-mesh.ts';
import { computeBounds, computeFraming } from '../../../geometry/build-vertices.ts';
import { freeArrays } from '../../../geometry/growable-array.ts';
import { writeNormalized, writePolygonNormal } from '../../../geometry/normal-math.ts';
import { MAX_COORDINATE } from '../../../model/limits.ts';
import { ALL_EDGES, TRIANGLES, type Mesh, type Submesh } from '../../../model/mesh.ts';
import type { ParseWarnings } from '../../../model/warnings.ts';
import { checkElementCount } from '../../limit-checks.ts';
import {
  countPrimitives,
  getPrimitiveType,
  getTopology,
  hasFlatNormals,
} from './read-primitive.ts';
import type { Placement } from './read-scene.ts';
import { createVertexWriter, isMirroring, type VertexTargets } from './write-vertices.ts';

export function assembleMesh(
  placements: Placement[],
  getMaterialIndex: (primitive: Primitive) => number,
  warnings: ParseWarnings,
): Mesh {
  if (!placements.length) throw createEmptyError(warnings.fileName);
  const submeshes = placements.map(({ primitive, node, instanceCount }): Submesh => {
    const type = getPrimitiveType(primitive);
    return {
      primitive: type,
      material: getMaterialIndex(primitive),
      node,
      hasUvs: !!primitive.getAttribute('TEXCOORD_0'),
      isSingleSided: type === TRIANGLES && primitive.getMaterial()?.getDoubleSided() === false,
      start: 0,
      count: countPrimitives(primitive) * type * instanceCount,
    };
  });
  const { indexCount, ...layout } = layOutSubmeshes(submeshes);
  const vertexCount = placements.reduce(
    (sum, { primitive, instanceCount }) =>
      sum + getTopology(primitive).sourceVertices.length * instanceCount,
    0,
  );
  checkElementCount(warnings.fileName, vertexCount);
  const targets = allocateVertices(placements, vertexCount);
  const indices = new Uint32Array(indexCount);

  let firstVertex = 0;
  placements.forEach((placement, index) => {
    const topology = getTopology(placement.primitive);
    const writeVertices = createVertexWriter(placement, targets);
    const isFlat = hasFlatNormals(placement.primitive);
    const { start, primitive } = submeshes[index];
    for (let instance = 0; instance < placement.instanceCount; instance++) {
      const matrix = placement.getMatrix(instance);
      const offset = start + instance * topology.indices.length;
      const range = indices.subarray(offset, offset + topology.indices.length);
      writeVertices(matrix, firstVertex);
      copyIndices(
        topology.indices,
        range,
        firstVertex,
        primitive === TRIANGLES && isMirroring(placement.jointMatrices?.[0] ?? matrix),
      );
      if (isFlat) writeFlatNormals(targets, range);
      firstVertex += topology.sourceVertices.length;
    }
  });

  const { position: positions, ...attributes } = targets;
  const bounds = computeBounds(positions, undefined, vertexCount);
  const framing = computeFraming(positions, indexCount, (corner) => indices[corner] * 3, bounds);
  warnAboutStrayVertices(framing, warnings);
  const position = subtractOrigin(positions, framing.origin);
  freeArrays(positions);
  const polygonEdges = new Uint8Array(layout.triangleCount).fill(ALL_EDGES);
  return {
    ...layout,
    ...framing,
    attributes: { position, ...attributes },
    indices,
    polygonEdges,
    vertexCount,
  };
}

function allocateVertices(placements: Placement[], vertexCount: number): VertexTargets {
  const isUsed = (...semantics: string[]): boolean =>
    placements.some(({ primitive }) =>
      semantics.every((semantic) => primitive.getAttribute(semantic)),
    );
  const allocate = (size: number) => new Float32Array(vertexCount * size);
  return {
    position: new Float64Array(vertexCount * 3),
    normal: allocate(3),
    ...(isUsed('TEXCOORD_0') && { uv: allocate(2) }),
    ...(isUsed('TEXCOORD_0', 'TEXCOORD_1') && { uv1: allocate(2) }),
    ...(isUsed('TEXCOORD_0', 'TANGENT') && { tangent: allocate(4) }),
    ...(isUsed('COLOR_0') && { color: new Uint8Array(vertexCount * 4) }),
  };
}

function copyIndices(
  source: Uint32Array,
  target: Uint32Array,
  firstVertex: number,
  reversesWinding: boolean,
): void {
  for (let i = 0; i < source.length; i++) target[i] = source[i] + firstVertex;
  for (let i = 0; reversesWinding && i < source.length; i += 3) {
    target[i] = source[i + 1] + firstVertex;
    target[i + 1] = source[i] + firstVertex;
  }
}

const faceNormal = new Float64Array(3);

function writeFlatNormals({ position, normal }: VertexTargets, indices: Uint32Array): void {
  for (let start = 0; start < indices.length; start += 3) {
    writePolygonNormal(faceNormal, position, indices, start, start + 3);
    for (let corner = start; corner < start + 3; corner++)
      writeNormalized(normal, indices[corner] * 3, faceNormal, 0);
  }
}

function subtractOrigin(
  positions: Float64Array,
  origin: Mesh['origin'],
): Float32Array<ArrayBuffer> {
  const relative = new Float32Array(positions.length);
  for (let offset = 0; offset < positions.length; offset += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const value = positions[offset + axis];
      if (!(Math.abs(value) < MAX_COORDINATE))
        throw new Error(`a vertex has the coordinate ${value}`);
      relative[offset + axis] = value - origin[axis];
    }
  }
  return relative;
}
