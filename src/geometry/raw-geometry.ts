import { MAX_POLYGON_CORNERS } from '../model/limits.ts';
import { POINTS, TRIANGLES, type PrimitiveType, type Submesh } from '../model/mesh.ts';
import { GrowableArray } from './growable-array.ts';

/** The smoothing mode of a face. Higher values identify smoothing groups. */
export const SMOOTHING_OFF = 0;
export const SMOOTHING_BY_ANGLE = 1;

/** Field offsets within a record of `RawGeometry.runs`. */
export const RUN_START = 0;
export const RUN_ELEMENT_SIZE = 1;
export const RUN_LINE = 2;
export const RUN_SUBMESH = 3;
const RUN_SMOOTHING = 4;
export const RUN_STRIDE = 5;

/** Long loops call their body once per batch, so that the JIT compiler optimizes it early. */
export const BATCH_SIZE = 256;

/** Whether an element of `elementSize` corners converts to the primitives of `submesh`. */
export const isValidElementSize = (elementSize: number, { primitive }: Submesh): boolean =>
  elementSize >= primitive && (elementSize <= MAX_POLYGON_CORNERS || primitive !== TRIANGLES);

/** Returns the four bytes of the `color` attribute as one little-endian integer, which is never 0. */
export const packColor = (red: number, green: number, blue: number): number =>
  (red & 255) | ((green & 255) << 8) | ((blue & 255) << 16) | (255 << 24);

/** Receives the corners from `start` to `end`, which form elements of `elementSize` corners. */
type BatchVisitor = (
  start: number,
  end: number,
  elementSize: number,
  submesh: Submesh,
  smoothing: number,
) => void;

/**
 * The input of `buildMesh`: elements (polygons, polylines and points) as a file lists them. Each
 * corner indexes the attribute arrays separately, counting from 1; index 0 means "absent".
 */
export class RawGeometry {
  readonly positions = new GrowableArray(Float64Array, 3);
  readonly uvs = new GrowableArray(Float64Array, 2);
  readonly normals = new GrowableArray(Float64Array, 3);
  /** Red, green, blue and 1 for each position that has a color. Empty if none has. */
  readonly colors = new GrowableArray(Float32Array);
  /** Whether `colors` ranges from 0 to 255 rather than from 0 to 1. */
  hasByteColors = false;

  readonly cornerPositions = new GrowableArray(Int32Array);
  /** This and `cornerNormals` stay empty until a corner has that attribute. */
  readonly cornerUvs = new GrowableArray(Int32Array);
  readonly cornerNormals = new GrowableArray(Int32Array);
  /** Results of `packColor`, for a file with colors per face. They replace `colors`. */
  readonly cornerColors = new GrowableArray(Int32Array);

  /** A run is a sequence of elements on consecutive lines with one size, submesh and smoothing. */
  readonly runs = new GrowableArray(Int32Array);
  readonly submeshes: Submesh[] = [];
  smoothingGroupCount = 0;
  /** A parser that checks each index, position and normal as it reads can clear this. */
  needsValidation = true;
  /** A parser can clear this if every corner of every face has a normal. */
  needsNormals = true;

  get positionCount(): number {
    return this.positions.length / 3 - 1;
  }

  /** Returns the index of the new submesh. */
  addSubmesh(primitive: PrimitiveType, fields?: Partial<Submesh>): number {
    const defaults = { primitive, material: 0, node: 0, hasUvs: false, start: 0, count: 0 };
    return this.submeshes.push({ ...defaults, ...fields }) - 1;
  }

  /** Starts a run at the corner `start`. `submesh` is an index into `submeshes`. */
  beginRun(
    start: number,
    elementSize: number,
    line: number,
    submesh: number,
    smoothing: number,
  ): void {
    const offset = this.runs.length;
    const runs = this.runs.reserve(offset + RUN_STRIDE);
    runs[offset + RUN_START] = start;
    runs[offset + RUN_ELEMENT_SIZE] = elementSize;
    runs[offset + RUN_LINE] = line;
    runs[offset + RUN_SUBMESH] = submesh;
    runs[offset + RUN_SMOOTHING] = smoothing;
    this.runs.length += RUN_STRIDE;
    if (!isValidElementSize(elementSize, this.submeshes[submesh])) this.needsValidation = true;
  }

  /** Returns the exclusive end corner of the run whose record is at `offset`. */
  getRunEnd(offset: number): number {
    const next = offset + RUN_STRIDE;
    return next < this.runs.length ? this.runs.data[next + RUN_START] : this.cornerPositions.length;
  }

  /** Visits all elements in order, at most `BATCH_SIZE` at a time. */
  forEachBatch(visit: BatchVisitor): void {
    const { data: runs, length } = this.runs;
    for (let offset = 0; offset < length; offset += RUN_STRIDE) {
      const runEnd = this.getRunEnd(offset);
      const elementSize = runs[offset + RUN_ELEMENT_SIZE];
      const submesh = this.submeshes[runs[offset + RUN_SUBMESH]];
      const step = elementSize * BATCH_SIZE;
      for (let start = runs[offset + RUN_START]; start < runEnd; start += step) {
        const end = Math.min(start + step, runEnd);
        visit(start, end, elementSize, submesh, runs[offset + RUN_SMOOTHING]);
      }
    }
  }

  setColor(position: number, red: number, green: number, blue: number): void {
    const { colors } = this;
    const offset = (position * 4) | 0;
    const data = colors.reserve(offset + 4);
    data[offset] = red;
    data[offset + 1] = green;
    data[offset + 2] = blue;
    data[offset + 3] = 1;
    // Rounding can take a unit-range color slightly over 1.
    if (red >= 2 || green >= 2 || blue >= 2) this.hasByteColors = true;
    if (colors.length <= offset) colors.length = offset + 4;
  }

  /** Sets the color of the last element, which starts at the corner `start`. */
  setFaceColor(start: number, packedColor: number): void {
    const { length } = this.cornerPositions;
    const data = this.cornerColors.reserve(length);
    for (let corner = start; corner < length; corner++) data[corner] = packedColor;
    this.cornerColors.length = length;
  }

  /** Appends a normal of any length, and returns its index. */
  addNormal(x: number, y: number, z: number): number {
    const offset = this.normals.length;
    const data = this.normals.reserve(offset + 3);
    this.normals.length = offset + 3;
    data[offset] = x;
    data[offset + 1] = y;
    data[offset + 2] = z;
    return offset / 3;
  }

  /** Adds a point for each position, with a normal if there is one for each position. */
  addPointCloud(material: number, node: number): void {
    const { positionCount, cornerPositions, cornerNormals } = this;
    this.beginRun(0, 1, 0, this.addSubmesh(POINTS, { material, node }), SMOOTHING_OFF);
    const hasNormals = this.normals.length === this.positions.length;
    for (const corners of hasNormals ? [cornerPositions, cornerNormals] : [cornerPositions]) {
      const data = corners.reserve(positionCount);
      for (let index = 1; index <= positionCount; index++) data[corners.length++] = index;
    }
  }
}
