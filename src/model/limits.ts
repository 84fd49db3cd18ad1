export const MAX_FILE_BYTES = 2 ** 31;
export const MAX_LINE_BYTES = 2 ** 24;
export const MAX_LIBRARY_BYTES = 2 ** 26;
export const MAX_LIBRARY_COUNT = 1000;
/** Applies to primitives, and separately to positions, UVs and normals. */
export const MAX_ELEMENT_COUNT = 50e6;
/** Applies to submeshes, and to the names of groups and materials. */
export const MAX_SUBMESH_COUNT = 1e6;
/** Triangulating a concave polygon takes superlinear time in its corner count. */
export const MAX_POLYGON_CORNERS = 50_000;
export const MAX_TEXTURE_COUNT = 10_000;
export const MAX_IMAGE_PIXELS = 16384 ** 2;
/** Leaves headroom for float32 arithmetic on the GPU. */
export const MAX_COORDINATE = 1e37;
/** A mesh with fewer triangles and points gains nothing from a level of detail. */
export const MIN_SIMPLIFIED_PRIMITIVES = 60_000;
