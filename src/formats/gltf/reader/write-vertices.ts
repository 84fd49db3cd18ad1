// Writes the vertices of one placement to the model's arrays, in the coordinates of the scene.
import { mat3, mat4 } from 'gl-matrix';
import { writeNormalized } from '../../../geometry/normal-math.ts';
import { linearToSrgb } from '../../../model/color.ts';
import type { VertexAttributes } from '../../../model/mesh.ts';
import { clamp } from '../../../util/clamp.ts';
import { getTopology, readAttribute, type AttributeData } from './read-primitive.ts';
import type { Placement } from './read-scene.ts';

/** Positions are float64 until the origin is known. */
export type VertexTargets = Omit<VertexAttributes, 'position'> & {
  position: Float64Array<ArrayBuffer>;
};

/** Fine enough to tell every 8-bit sRGB value apart. */
const SRGB_TABLE_STEPS = 8191;
const SRGB_TABLE = Uint8ClampedArray.from(
  { length: SRGB_TABLE_STEPS + 1 },
  (_, i) => linearToSrgb([i / SRGB_TABLE_STEPS])[0] * 255,
);

export const isMirroring = (matrix: mat4): boolean => mat4.determinant(matrix) < 0;

/** Returns a function that writes one instance from the vertex `firstVertex` on. */
export function createVertexWriter(
  { primitive, morphWeights, jointMatrices }: Placement,
  targets: VertexTargets,
): (matrix: mat4, firstVertex: number) => void {
  const { sourceVertices } = getTopology(primitive);
  const [position, normal, tangent, uv, uv1, color] = [
    'POSITION',
    'NORMAL',
    'TANGENT',
    'TEXCOORD_0',
    'TEXCOORD_1',
    'COLOR_0',
  ].map((semantic) => readAttribute(primitive, semantic, morphWeights));
  const getSkinMatrix = jointMatrices && createSkinning(primitive, jointMatrices);
  const normalMatrix = new Float64Array(9);

  const transformVertices = (matrix: mat4, elements: Uint32Array, firstVertex: number): void => {
    const linear = mat3.fromMat4(new Float64Array(9), matrix) as Float64Array;
    transformPoints(position!, elements, matrix, targets.position, firstVertex);
    if (!normal) return;
    mat3.normalFromMat4(normalMatrix, matrix);
    transformDirections(normal, elements, normalMatrix, targets.normal, firstVertex * 3, 3);
    if (!tangent || !targets.tangent) return;
    transformDirections(tangent, elements, linear, targets.tangent, firstVertex * 4, 4);
    const sign = isMirroring(matrix) ? -1 : 1;
    for (let i = 0; i < elements.length; i++)
      targets.tangent[(firstVertex + i) * 4 + 3] =
        tangent.values[elements[i] * 4 + 3] < 0 ? -sign : sign;
  };

  return (matrix, firstVertex) => {
    if (getSkinMatrix)
      sourceVertices.forEach((element, i) =>
        transformVertices(
          getSkinMatrix(element),
          sourceVertices.subarray(i, i + 1),
          firstVertex + i,
        ),
      );
    else transformVertices(matrix, sourceVertices, firstVertex);
    if (uv) copyUvs(uv, sourceVertices, targets.uv!, firstVertex);
    if (uv && targets.uv1) copyUvs(uv1 ?? uv, sourceVertices, targets.uv1, firstVertex);
    if (color) copyColors(color, sourceVertices, targets.color!, firstVertex);
  };
}

function createSkinning(
  primitive: Placement['primitive'],
  jointMatrices: mat4[],
): ((element: number) => mat4) | undefined {
  const influences: [joints: Float32Array, weights: Float32Array][] = [];
  for (let set = 0, joints; (joints = readAttribute(primitive, `JOINTS_${set}`)); set++)
    influences.push([joints.values, readAttribute(primitive, `WEIGHTS_${set}`)!.values]);
  if (!influences.length) return undefined;
  const matrix = new Float64Array(16);
  return (element) => {
    matrix.fill(0);
    for (const [joints, weights] of influences) {
      for (let i = element * 4; i < element * 4 + 4; i++) {
        if (!weights[i]) continue;
        if (!jointMatrices[joints[i]])
          throw new Error(`the joint index ${joints[i]} is out of range`);
        mat4.multiplyScalarAndAdd(matrix, matrix, jointMatrices[joints[i]], weights[i]);
      }
    }
    // The last element is the sum of the weights.
    return matrix[15] ? mat4.multiplyScalar(matrix, matrix, 1 / matrix[15]) : jointMatrices[0];
  };
}

function transformPoints(
  { values, stride }: AttributeData,
  elements: Uint32Array,
  matrix: mat4,
  target: Float64Array,
  firstVertex: number,
): void {
  const m = Float64Array.from(matrix);
  for (let i = 0, offset = firstVertex * 3; i < elements.length; i++, offset += 3) {
    const source = elements[i] * stride;
    for (let axis = 0; axis < 3; axis++)
      target[offset + axis] =
        m[axis] * values[source] +
        m[axis + 4] * values[source + 1] +
        m[axis + 8] * values[source + 2] +
        m[axis + 12];
  }
}

const direction = new Float64Array(3);

function transformDirections(
  { values, stride }: AttributeData,
  elements: Uint32Array,
  m: Float64Array,
  target: Float32Array,
  offset: number,
  targetStride: number,
): void {
  for (let i = 0; i < elements.length; i++, offset += targetStride) {
    const source = elements[i] * stride;
    for (let axis = 0; axis < 3; axis++)
      direction[axis] =
        m[axis] * values[source] +
        m[axis + 3] * values[source + 1] +
        m[axis + 6] * values[source + 2];
    writeNormalized(target, offset, direction, 0);
  }
}

function copyUvs(
  { values, stride }: AttributeData,
  elements: Uint32Array,
  target: Float32Array,
  firstVertex: number,
): void {
  for (let i = 0, offset = firstVertex * 2; i < elements.length; i++, offset += 2) {
    target[offset] = values[elements[i] * stride] || 0;
    target[offset + 1] = 1 - values[elements[i] * stride + 1] || 0;
  }
}

function copyColors(
  { values, stride }: AttributeData,
  elements: Uint32Array,
  target: Uint8Array,
  firstVertex: number,
): void {
  for (let i = 0, offset = firstVertex * 4; i < elements.length; i++, offset += 4) {
    for (let channel = 0; channel < 3; channel++) {
      const value = clamp(values[elements[i] * stride + channel]);
      target[offset + channel] = SRGB_TABLE[Math.round(value * SRGB_TABLE_STEPS)];
    }
    target[offset + 3] =
      stride === 4 ? 1 + Math.round(clamp(values[elements[i] * 4 + 3] || 0) * 254) : 255;
  }
}
