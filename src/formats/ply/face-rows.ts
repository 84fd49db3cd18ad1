import { GrowableArray } from '../../geometry/growable-array.ts';
import { packColor, SMOOTHING_BY_ANGLE, type RawGeometry } from '../../geometry/raw-geometry.ts';
import { createMalformedError } from '../../model/errors.ts';
import { LINES, TRIANGLES } from '../../model/mesh.ts';
import { getOrCreate } from '../../util/cache.ts';
import { clamp } from '../../util/clamp.ts';
import type { PlyElement } from './ply-header.ts';
import type { RowHandler } from './row-readers.ts';
import { findColorProperties, findProperties, type VertexLayout } from './vertex-rows.ts';

const findList = ({ properties }: PlyElement, pattern: RegExp): number =>
  properties.findIndex(({ name, countType }) => countType && pattern.test(name));

/** Returns -1 if `element` has no UVs per corner. */
export const findCornerUvs = (element: PlyElement): number => findList(element, /^texcoord$/);

interface Options {
  fileName: string;
  /** As the header declares it, because faces may come before vertices. */
  vertexCount: number;
  vertexLayout?: VertexLayout;
  materialCount: number;
}

/** Converts the rows of `face` and `tristrips` elements to elements of a `RawGeometry`. */
export class FaceReader {
  triangleCount = 0;
  readonly #raw: RawGeometry;
  readonly #options: Options;
  readonly #submeshIndices = new Map<number, number>();
  /** By position index, the UV that it had last. */
  readonly #lastUvs = new GrowableArray(Int32Array);
  #runSize = 0;
  #runKey = 0;

  constructor(raw: RawGeometry, options: Options) {
    this.#raw = raw;
    this.#options = options;
  }

  createHandler(element: PlyElement): RowHandler {
    const { fileName, vertexLayout, materialCount } = this.#options;
    const indexList = findList(element, /^vertex_ind(ex|ices)$/);
    if (indexList < 0) throw createMalformedError(fileName, 'its faces lack "vertex_indices"');
    if (element.name === 'tristrips')
      return (values, offsets) => this.#addStrips(values, offsets[indexList]);

    const uvList = findCornerUvs(element);
    const [textureNumber] = findProperties(element, ['texnumber']) ?? [-1];
    const color = vertexLayout?.color ? undefined : findColorProperties(element);
    return (values, offsets) => {
      const size = values[offsets[indexList]] | 0;
      if (!size) return;
      const start = this.#raw.cornerPositions.length;
      const material = textureNumber < 0 ? 0 : values[offsets[textureNumber]] | 0;
      const isTextured = material >= 0 && material < materialCount;
      const hasCornerUvs = isTextured && uvList >= 0 && values[offsets[uvList]] === size * 2;
      this.#addFace(values, offsets[indexList] + 1, size, isTextured ? material : 0, hasCornerUvs);
      if (hasCornerUvs) this.#addCornerUvs(values, offsets[uvList] + 1, start);
      if (!color) return;
      const getByte = (channel: number): number =>
        Math.round(clamp(values[offsets[color[channel]]] / color[3]) * 255);
      this.#raw.setFaceColor(start, packColor(getByte(0), getByte(1), getByte(2)));
    };
  }

  /** An index of -1 starts a new strip. */
  #addStrips(values: Float64Array, offset: number): void {
    const triangle = new Float64Array(3);
    for (let i = offset + 1, stripLength = 0; i <= offset + values[offset]; i++) {
      stripLength = values[i] === -1 ? 0 : stripLength + 1;
      if (stripLength < 3) continue;
      const flip = stripLength % 2 ? 0 : 1;
      const [a, b, c] = [values[i - 2 + flip], values[i - 1 - flip], values[i]];
      if (a === b || b === c || a === c) continue;
      triangle.set([a, b, c]);
      this.#addFace(triangle, 0, 3, 0, false);
    }
  }

  #addFace(
    values: Float64Array,
    offset: number,
    size: number,
    material: number,
    hasCornerUvs: boolean,
  ): void {
    const { cornerPositions } = this.#raw;
    const { fileName, vertexCount, vertexLayout } = this.#options;
    const start = cornerPositions.length;
    const end = start + size;
    this.#selectRun(size, material, hasCornerUvs || !!vertexLayout?.uv);
    const corners = cornerPositions.reserve(end);
    for (let i = 0; i < size; i++) {
      const index = values[offset + i];
      if (!(index >= 0 && index < vertexCount))
        throw createMalformedError(
          fileName,
          `the vertex index ${index} is out of range for ${vertexCount} vertices`,
        );
      corners[start + i] = index + 1;
    }
    cornerPositions.length = end;
    if (vertexLayout?.normal) copyCorners(corners, this.#raw.cornerNormals, start, end);
    if (vertexLayout?.uv) copyCorners(corners, this.#raw.cornerUvs, start, end);
    this.triangleCount += Math.max(size - 2, 1);
  }

  #selectRun(size: number, material: number, hasUvs: boolean): void {
    const key = material * 4 + (hasUvs ? 2 : 0) + (size === LINES ? 1 : 0);
    if (size === this.#runSize && key === this.#runKey) return;
    this.#runSize = size;
    this.#runKey = key;
    this.#beginRun(material, hasUvs);
  }

  #beginRun(material: number, hasUvs: boolean): void {
    const raw = this.#raw;
    const size = this.#runSize;
    const submesh = getOrCreate(this.#submeshIndices, this.#runKey, () =>
      raw.addSubmesh(size === LINES ? LINES : TRIANGLES, { material, hasUvs }),
    );
    raw.beginRun(raw.cornerPositions.length, size, 0, submesh, SMOOTHING_BY_ANGLE);
  }

  /** Reuses a position's previous UV if it is equal, so that faces share their vertices. */
  #addCornerUvs(values: Float64Array, offset: number, start: number): void {
    const { uvs, cornerUvs, cornerPositions, positionCount } = this.#raw;
    const end = cornerPositions.length;
    const corners = cornerUvs.reserve(end);
    const data = uvs.reserve(uvs.length + (end - start) * 2);
    const lastUvs = this.#lastUvs.reserve(positionCount + 1);
    for (let corner = start; corner < end; corner++, offset += 2) {
      const position = cornerPositions.data[corner];
      let uv = position <= positionCount ? lastUvs[position] : 0;
      if (!uv || data[uv * 2] !== values[offset] || data[uv * 2 + 1] !== values[offset + 1]) {
        lastUvs[position] = uv = uvs.length / 2;
        data[uvs.length++] = values[offset];
        data[uvs.length++] = values[offset + 1];
      }
      corners[corner] = uv;
    }
    cornerUvs.length = end;
  }
}

function copyCorners(
  source: Int32Array,
  target: GrowableArray<Int32Array<ArrayBuffer>>,
  start: number,
  end: number,
): void {
  const data = target.reserve(end);
  for (let corner = start; corner < end; corner++) data[corner] = source[corner];
  target.length = end;
}
