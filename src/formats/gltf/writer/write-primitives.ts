import { Primitive, type Accessor, type Document, type TypedArray } from '@gltf-transform/core';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { srgbToLinear } from '../../../model/color.ts';
import { getDefaultColor, type Material } from '../../../model/material.ts';
import { LINES, POINTS, TRIANGLES, type Mesh, type Submesh } from '../../../model/mesh.ts';
import type { PositionGrid } from './position-grid.ts';

const MODES = {
  [POINTS]: Primitive.Mode.POINTS,
  [LINES]: Primitive.Mode.LINES,
  [TRIANGLES]: Primitive.Mode.TRIANGLES,
};
const MAX_UINT16 = 65535;
/** 12 bits tell every 8-bit sRGB value apart, and the zero bits below them compress well. */
const encodeLinear = (value: number): number => Math.min(Math.round(value * 4096) * 16, MAX_UINT16);
const LINEAR_TABLE = Uint16Array.from({ length: 256 }, (_, byte) =>
  encodeLinear(srgbToLinear([byte / 255])[0]),
);

/** Converts submeshes to quantized primitives, each with its own vertices. */
export class PrimitiveWriter {
  readonly #document: Document;
  readonly #mesh: Mesh;
  readonly #grid: PositionGrid;
  /** By vertex of the mesh, its index in the primitive plus 1. It is all zeros between uses. */
  readonly #vertexTable: Uint32Array;

  constructor(document: Document, mesh: Mesh, grid: PositionGrid) {
    this.#document = document;
    this.#mesh = mesh;
    this.#grid = grid;
    this.#vertexTable = new Uint32Array(mesh.vertexCount);
  }

  write(submesh: Submesh, material: Material): Primitive {
    const { normal, tangent, uv, uv1, color } = this.#mesh.attributes;
    const { indices, vertices } = this.#reorderVertices(submesh);
    const primitive = this.#document
      .createPrimitive()
      .setMode(MODES[submesh.primitive])
      .setAttribute('POSITION', this.#writePositions(vertices));
    if (submesh.primitive !== POINTS)
      primitive.setIndices(
        this.#createAccessor(
          vertices.length < MAX_UINT16 ? Uint16Array.from(indices) : indices,
          1,
          false,
        ),
      );
    const hasNormal = (vertex: number): boolean =>
      !!(normal[vertex * 3] || normal[vertex * 3 + 1] || normal[vertex * 3 + 2]);
    if (vertices.some(hasNormal))
      primitive.setAttribute('NORMAL', this.#writeDirections(normal, 3, vertices));
    if (submesh.hasUvs && uv) {
      primitive.setAttribute('TEXCOORD_0', this.#writeUvs(uv, vertices));
      if (uv1) primitive.setAttribute('TEXCOORD_1', this.#writeUvs(uv1, vertices));
      if (tangent?.[vertices[0] * 4 + 3])
        primitive.setAttribute('TANGENT', this.#writeDirections(tangent, 4, vertices));
    }
    const showsColors =
      material.multipliesVertexColors || !(submesh.hasUvs && material.textures.baseColor);
    if (color && showsColors && vertices.some((vertex) => color[vertex * 4 + 3])) {
      const fallback = material.baseColor.constant ?? getDefaultColor(submesh.primitive);
      primitive.setAttribute(
        'COLOR_0',
        this.#writeColors(color, vertices, srgbToLinear(fallback), material.hasVertexAlpha ? 4 : 3),
      );
    }
    return primitive;
  }

  /** Orders triangles and vertices for compression, and returns the mesh's index of each vertex. */
  #reorderVertices({ start, count, primitive }: Submesh): {
    indices: Uint32Array<ArrayBuffer>;
    vertices: Uint32Array;
  } {
    const indices = this.#mesh.indices.slice(start, start + count);
    if (primitive === POINTS) return { indices, vertices: indices };
    const used: number[] = [];
    const table = this.#vertexTable;
    for (let i = 0; i < count; i++) indices[i] = (table[indices[i]] ||= used.push(indices[i])) - 1;
    const remap =
      primitive === TRIANGLES ? MeshoptEncoder.reorderMesh(indices, true, true)[0] : undefined;
    const vertices = new Uint32Array(used.length);
    used.forEach((vertex, index) => {
      vertices[remap?.[index] ?? index] = vertex;
      table[vertex] = 0;
    });
    return { indices, vertices };
  }

  #createAccessor(array: TypedArray, size: number, isNormalized: boolean): Accessor {
    return this.#document
      .createAccessor('', this.#document.getRoot().listBuffers()[0])
      .setType((['SCALAR', 'VEC2', 'VEC3', 'VEC4'] as const)[size - 1])
      .setArray(array)
      .setNormalized(isNormalized);
  }

  #writePositions(vertices: Uint32Array): Accessor {
    const { corner, step, bitCount } = this.#grid;
    const { attributes, origin } = this.#mesh;
    const array = gatherValues(
      bitCount > 16 ? Float32Array : Uint16Array,
      vertices,
      3,
      (vertex, axis) => {
        const offset = attributes.position[vertex * 3 + axis] + (origin[axis] - corner[axis]);
        return Math.min(Math.max(Math.round(offset / step), 0), 2 ** bitCount - 1);
      },
    );
    return this.#createAccessor(array, 3, false);
  }

  #writeDirections(values: Float32Array, size: number, vertices: Uint32Array): Accessor {
    const array = gatherValues(Int16Array, vertices, size, (vertex, axis) => {
      const offset = vertex * size;
      if (axis === 3) return values[offset + 3] < 0 ? -32767 : 32767;
      // glTF requires unit length, even on a triangle without area.
      const isZero = !(values[offset] || values[offset + 1] || values[offset + 2]);
      return Math.round((isZero ? Number(axis === 1) : values[offset + axis]) * 2047) * 16;
    });
    return this.#createAccessor(array, size, true);
  }

  #writeUvs(values: Float32Array, vertices: Uint32Array): Accessor {
    const floats = gatherValues(Float32Array, vertices, 2, (vertex, axis) =>
      axis ? 1 - values[vertex * 2 + 1] : values[vertex * 2],
    );
    if (floats.some((value) => value < 0 || value > 1))
      return this.#createAccessor(floats, 2, false);
    return this.#createAccessor(
      Uint16Array.from(floats, (value) => Math.round(value * MAX_UINT16)),
      2,
      true,
    );
  }

  #writeColors(
    bytes: Uint8Array,
    vertices: Uint32Array,
    fallback: number[],
    size: number,
  ): Accessor {
    const array = gatherValues(Uint16Array, vertices, size, (vertex, channel) => {
      const alpha = bytes[vertex * 4 + 3];
      if (!alpha) return encodeLinear(fallback[channel] ?? 1);
      return channel < 3
        ? LINEAR_TABLE[bytes[vertex * 4 + channel]]
        : encodeLinear((alpha - 1) / 254);
    });
    return this.#createAccessor(array, size, true);
  }
}

function gatherValues(
  ArrayType: new (length: number) => TypedArray,
  vertices: Uint32Array,
  size: number,
  getValue: (vertex: number, component: number) => number,
): TypedArray {
  const array = new ArrayType(vertices.length * size);
  for (let i = 0; i < vertices.length; i++) {
    for (let component = 0; component < size; component++)
      array[i * size + component] = getValue(vertices[i], component);
  }
  return array;
}
