import type { GrowableArray } from '../../geometry/growable-array.ts';
import type { RawGeometry } from '../../geometry/raw-geometry.ts';
import { createMalformedError, createUnreadableError } from '../../model/errors.ts';
import { MAX_COORDINATE } from '../../model/limits.ts';
import type { PlyElement, ScalarType } from './ply-header.ts';
import type { RowHandler } from './row-readers.ts';

const UV_NAMES = ['s t', 'u v', 'texture_u texture_v', 'texture_s texture_t'];
const COLOR_NAMES = ['red green blue', 'r g b', 'diffuse_red diffuse_green diffuse_blue'];
const COLOR_RANGES: Partial<Record<ScalarType, number>> = { uint16: 65535, float32: 1, float64: 1 };

/** Returns the indices of the first set of scalar properties that `element` has in full. */
export function findProperties(
  { properties }: PlyElement,
  nameSets: string[],
): number[] | undefined {
  const findIndex = (name: string): number =>
    properties.findIndex((property) => property.name === name && !property.countType);
  return nameSets
    .map((names) => names.split(' ').map(findIndex))
    .find((indices) => !indices.includes(-1));
}

/** Returns the indices of red, green and blue, and then the value of full intensity. */
export function findColorProperties(element: PlyElement): number[] | undefined {
  const indices = findProperties(element, COLOR_NAMES);
  return indices && [...indices, COLOR_RANGES[element.properties[indices[0]].type] ?? 255];
}

/** The property indices of each attribute. */
export interface VertexLayout {
  position: number[];
  normal?: number[];
  uv?: number[];
  color?: number[];
}

export function getVertexLayout(fileName: string, element: PlyElement): VertexLayout {
  if (findProperties(element, ['f_dc_0 scale_0 rot_0', 'packed_position packed_rotation']))
    throw createUnreadableError(
      fileName,
      'a Gaussian splat file',
      'Export a mesh or a point cloud.',
    );
  const position = findProperties(element, ['x y z']);
  if (!position) throw createMalformedError(fileName, 'its vertices lack "x", "y" or "z"');
  return {
    position,
    normal: findProperties(element, ['nx ny nz', 'normal_x normal_y normal_z']),
    uv: findProperties(element, UV_NAMES),
    color: findColorProperties(element),
  };
}

export function createVertexHandler(
  raw: RawGeometry,
  { position, normal, uv, color }: VertexLayout,
): RowHandler {
  return (values, offsets) => {
    if (!(appendValues(raw.positions, position, values, offsets) < MAX_COORDINATE))
      raw.needsValidation = true;
    const normalSum = normal ? appendValues(raw.normals, normal, values, offsets) : 1;
    if (!(normalSum > 1 / MAX_COORDINATE && normalSum < MAX_COORDINATE)) raw.needsValidation = true;
    if (uv) appendValues(raw.uvs, uv, values, offsets);
    if (!color) return;
    const range = color[3];
    raw.setColor(
      raw.positionCount,
      values[offsets[color[0]]] / range,
      values[offsets[color[1]]] / range,
      values[offsets[color[2]]] / range,
    );
  };
}

/** Returns the sum of their magnitudes. */
function appendValues(
  target: GrowableArray<Float64Array<ArrayBuffer>>,
  properties: number[],
  values: Float64Array,
  offsets: Int32Array,
): number {
  const { length } = target;
  const data = target.reserve(length + properties.length);
  let sum = 0;
  for (let i = 0; i < properties.length; i++)
    sum += Math.abs((data[length + i] = values[offsets[properties[i]]]));
  target.length = length + properties.length;
  return sum;
}
