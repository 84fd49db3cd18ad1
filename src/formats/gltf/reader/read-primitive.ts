import { MathUtils, Primitive, type Accessor } from '@gltf-transform/core';
import { LINES, POINTS, TRIANGLES, type PrimitiveType } from '../../../model/mesh.ts';
import { memoize } from '../../../util/cache.ts';

const { Mode } = Primitive;

export function getPrimitiveType(primitive: Primitive): PrimitiveType {
  const mode = primitive.getMode();
  return mode === Mode.POINTS ? POINTS : mode < Mode.TRIANGLES ? LINES : TRIANGLES;
}

/** Returns the number of triangles, line segments or points. */
export function countPrimitives(primitive: Primitive): number {
  const positions = primitive.getAttribute('POSITION');
  const indexCount = positions ? (primitive.getIndices() ?? positions).getCount() : 0;
  const [mode, size] = [primitive.getMode(), getPrimitiveType(primitive)];
  if (indexCount < size) return 0;
  if (mode === Mode.LINES || mode === Mode.TRIANGLES) return Math.floor(indexCount / size);
  return mode === Mode.LINE_LOOP ? indexCount : indexCount - size + 1;
}

/** Converts strips, fans and loops to lists. */
function listIndices(primitive: Primitive): Uint32Array<ArrayBuffer> {
  const [mode, size] = [primitive.getMode(), getPrimitiveType(primitive)];
  const source = primitive.getIndices()?.getArray();
  const indices = new Uint32Array(countPrimitives(primitive) * size);
  if (source && (mode === Mode.TRIANGLES || mode === Mode.LINES)) {
    indices.set(source.subarray(0, indices.length));
    return indices;
  }
  for (let i = 0; i < indices.length; i++) {
    const corner = i % size;
    const first = (i - corner) / size;
    let index = i;
    if (mode === Mode.LINE_STRIP) index = first + corner;
    else if (mode === Mode.LINE_LOOP) index = (first + corner) % (indices.length / size);
    else if (mode === Mode.TRIANGLE_FAN) index = corner && first + corner;
    else if (mode === Mode.TRIANGLE_STRIP)
      index = first + (first % 2 && corner ? 3 - corner : corner);
    indices[i] = source ? source[index] : index;
  }
  return indices;
}

export interface Topology {
  /** Into `sourceVertices`. */
  indices: Uint32Array;
  /** The accessor elements that are used. Several primitives often share their accessors. */
  sourceVertices: Uint32Array;
}

/** Triangles without normals are flat, so they share no vertices. */
export const hasFlatNormals = (primitive: Primitive): boolean =>
  getPrimitiveType(primitive) === TRIANGLES && !primitive.getAttribute('NORMAL');

/** By accessor element, its vertex index plus 1. It is all zeros between uses. */
const getVertexTable = memoize((positions: Accessor) => new Uint32Array(positions.getCount()));

export const getTopology = memoize((primitive: Primitive): Topology => {
  const indices = listIndices(primitive);
  const table = getVertexTable(primitive.getAttribute('POSITION')!);
  const elementCount = Math.min(
    ...primitive.listAttributes().map((accessor) => accessor.getCount()),
  );
  const isFlat = hasFlatNormals(primitive);
  const sourceVertices = new Uint32Array(
    isFlat ? indices.length : Math.min(indices.length, elementCount),
  );
  let vertexCount = 0;
  for (let i = 0; i < indices.length; i++) {
    const element = indices[i];
    if (element >= elementCount)
      throw new Error(`the vertex index ${element} is out of range for ${elementCount} vertices`);
    if (isFlat || !table[element]) {
      sourceVertices[vertexCount++] = element;
      table[element] = vertexCount;
    }
    indices[i] = table[element] - 1;
  }
  for (let vertex = 0; vertex < vertexCount; vertex++) table[sourceVertices[vertex]] = 0;
  return { indices, sourceVertices: sourceVertices.subarray(0, vertexCount) };
});

/** Decodes normalized integers. */
const readFloats = memoize((accessor: Accessor): Float32Array => {
  const array = accessor.getArray()!;
  if (array instanceof Float32Array) return array;
  const floats = new Float32Array(array);
  if (!accessor.getNormalized()) return floats;
  const scale = MathUtils.decodeNormalizedInt(1, accessor.getComponentType());
  for (let i = 0; i < floats.length; i++) floats[i] = Math.max(floats[i] * scale, -1);
  return floats;
});

export interface AttributeData {
  values: Float32Array;
  stride: number;
}

/** Returns an attribute's values, with the morph targets applied at `morphWeights`. */
export function readAttribute(
  primitive: Primitive,
  semantic: string,
  morphWeights: number[] = [],
): AttributeData | undefined {
  const accessor = primitive.getAttribute(semantic);
  if (!accessor) return undefined;
  const stride = accessor.getElementSize();
  const base = readFloats(accessor);
  let values = base;
  primitive.listTargets().forEach((target, index) => {
    const offsets = morphWeights[index] ? target.getAttribute(semantic) : null;
    if (!offsets) return;
    if (values === base) values = base.slice();
    const [deltas, size] = [readFloats(offsets), offsets.getElementSize()];
    for (let i = 0; i < deltas.length; i++)
      values[Math.floor(i / size) * stride + (i % size)] += deltas[i] * morphWeights[index];
  });
  return { values, stride };
}

/** Whether the primitive is blended, and has a vertex color that is not opaque. */
export const hasVertexAlpha = memoize((primitive: Primitive): boolean => {
  const color =
    primitive.getMaterial()?.getAlphaMode() === 'BLEND' && readAttribute(primitive, 'COLOR_0');
  return (
    !!color && color.stride === 4 && color.values.some((value, i) => i % 4 === 3 && value < 0.99)
  );
});
