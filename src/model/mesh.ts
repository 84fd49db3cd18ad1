export type Vector = [x: number, y: number, z: number];

export interface Bounds {
  min: Vector;
  max: Vector;
}

export const POINTS = 1;
export const LINES = 2;
export const TRIANGLES = 3;

/** The value is also the number of indices per primitive. */
export type PrimitiveType = typeof POINTS | typeof LINES | typeof TRIANGLES;

/** Per-vertex data, by semantic. */
export interface VertexAttributes {
  /** Relative to `Mesh.origin`. */
  position: Float32Array<ArrayBuffer>;
  /** Unit length, or zero on lines and points that have none. */
  normal: Float32Array<ArrayBuffer>;
  /** The origin is the bottom left of the image. */
  uv?: Float32Array<ArrayBuffer>;
  /** A second set, present only beside `uv`. */
  uv1?: Float32Array<ArrayBuffer>;
  /** A unit vector and the sign of the bitangent, or zeros on a vertex that has none. */
  tangent?: Float32Array<ArrayBuffer>;
  /** sRGB red, green and blue, and alpha from 1 to 255. An alpha of 0 marks a vertex without a color. */
  color?: Uint8Array<ArrayBuffer>;
  /** If triangles share no vertices: `polygonEdges | (corner << 3)`, with corner from 0 to 2. */
  edgeFlags?: Uint8Array<ArrayBuffer>;
}

export type Semantic = keyof VertexAttributes;
export type AttributeArray = NonNullable<VertexAttributes[Semantic]>;

/** The number of components per vertex. */
export const ATTRIBUTE_SIZES: Record<Semantic, number> = {
  position: 3,
  normal: 3,
  uv: 2,
  uv1: 2,
  tangent: 4,
  color: 4,
  edgeFlags: 1,
};

/** A range of `Mesh.indices` with one primitive type, material and node. */
export interface Submesh {
  primitive: PrimitiveType;
  /** Index into `Model.materials`. */
  material: number;
  /** Index into `Model.nodes`. */
  node: number;
  hasUvs: boolean;
  /** Whether back faces are culled even without `cull-face`. */
  isSingleSided?: boolean;
  start: number;
  count: number;
}

/** The `polygonEdges` value of a triangle that is a whole polygon. */
export const ALL_EDGES = 0b111;

/** Indexed geometry. Immutable once built, so derived data is cached by its identity. */
export interface Mesh {
  attributes: VertexAttributes;
  /** Triangles, then lines, then points. May be a view of a longer buffer. */
  indices: Uint32Array<ArrayBuffer>;
  /** Per triangle. Bit i is set if the edge that starts at corner i bounds the source polygon. */
  polygonEdges: Uint8Array<ArrayBuffer>;
  /** Partitions `indices` in order. Sorted by primitive type, then by material. */
  submeshes: Submesh[];
  /** The center of `framingBounds`. Subtracting it from positions preserves their float32 precision. */
  origin: Vector;
  /** In file space. */
  bounds: Bounds;
  /** `bounds` without a few distant vertices, or the same object if there are none. */
  framingBounds: Bounds;
  triangleCount: number;
  lineCount: number;
  pointCount: number;
  vertexCount: number;
}

export const listAttributes = ({ attributes }: Mesh): [Semantic, AttributeArray][] =>
  Object.entries(attributes) as [Semantic, AttributeArray][];

/** Returns the buffers to transfer when `mesh` is posted to another thread. */
export const listBuffers = (mesh: Mesh): ArrayBuffer[] => [
  mesh.indices.buffer,
  mesh.polygonEdges.buffer,
  ...listAttributes(mesh).map(([, array]) => array.buffer),
];

/** Returns the submesh that contains `triangle`, by binary search. */
export function findSubmesh({ submeshes }: Mesh, triangle: number): Submesh {
  let [low, high] = [0, submeshes.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (triangle * 3 < submeshes[middle].start + submeshes[middle].count) high = middle;
    else low = middle + 1;
  }
  return submeshes[low];
}
