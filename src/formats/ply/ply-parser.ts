import { buildMesh } from '../../geometry/build-mesh.ts';
import { RawGeometry } from '../../geometry/raw-geometry.ts';
import { createTruncatedError } from '../../model/errors.ts';
import type { Mesh } from '../../model/mesh.ts';
import { ParseWarnings, type ModelWarning } from '../../model/warnings.ts';
import { ByteQueue } from '../byte-queue.ts';
import { checkElementCount } from '../limit-checks.ts';
import { FaceReader, findCornerUvs } from './face-rows.ts';
import { parsePlyHeader, type PlyElement, type PlyHeader } from './ply-header.ts';
import { BinaryRowReader, TextRowReader, type RowHandler } from './row-readers.ts';
import { createVertexHandler, getVertexLayout } from './vertex-rows.ts';

const isFaceElement = ({ name }: PlyElement): boolean => name === 'face' || name === 'tristrips';

/** A streaming parser: call `push` with each chunk, then `finish`. */
export class PlyParser {
  readonly raw = new RawGeometry();
  readonly #warnings: ParseWarnings;
  readonly #size: number;
  readonly #headerBytes: ByteQueue;
  #body?: { header: PlyHeader; rows: TextRowReader | BinaryRowReader; faces: FaceReader };

  /** @param size The expected byte count, or 0. */
  constructor(fileName: string, size: number) {
    this.#warnings = new ParseWarnings(fileName);
    this.#size = size;
    // The row handlers check each value.
    this.raw.needsValidation = false;
    this.#headerBytes = new ByteQueue(fileName);
  }

  push(chunk: Uint8Array): void {
    const { fileName } = this.#warnings;
    if (!this.#body) {
      this.#headerBytes.push(chunk);
      const header = parsePlyHeader(fileName, this.#headerBytes.peek());
      if (!header) return;
      this.#body = this.#createReaders(header);
      chunk = this.#headerBytes.peek().subarray(header.byteLength);
    }
    this.#body.rows.push(chunk);
    checkElementCount(fileName, this.raw.positionCount, this.#body.faces.triangleCount);
  }

  finish(): { mesh: Mesh; texturePaths: string[]; warnings: ModelWarning[] } {
    const { raw } = this;
    if (!this.#body) throw createTruncatedError(this.#warnings.fileName, 'it has no "end_header"');
    this.#body.rows.finish();
    if (!raw.runs.length) raw.addPointCloud(0, 0);
    // Validation asks for normals again if one of the file's is invalid.
    raw.needsNormals = !raw.cornerNormals.length;
    for (const corners of [raw.cornerUvs, raw.cornerNormals])
      corners.reserve(corners.length && raw.cornerPositions.length);
    const mesh = buildMesh(raw, this.#warnings);
    return {
      mesh,
      texturePaths: this.#body.header.texturePaths,
      warnings: this.#warnings.toArray(),
    };
  }

  #createReaders(header: PlyHeader) {
    const { fileName } = this.#warnings;
    const { elements, texturePaths, encoding } = header;
    const vertices = elements.find(({ name }) => name === 'vertex');
    const faceElements = elements.filter(isFaceElement);
    // A count that the file is too short for is reported as truncation instead.
    for (const { count } of vertices ? [vertices, ...faceElements] : [])
      checkElementCount(fileName, count < this.#size ? count : 0);
    const vertexLayout = vertices && getVertexLayout(fileName, vertices);
    if (vertexLayout && faceElements.some((element) => findCornerUvs(element) >= 0))
      vertexLayout.uv = undefined;
    const faces = new FaceReader(this.raw, {
      fileName,
      vertexCount: vertices?.count ?? 0,
      vertexLayout,
      materialCount: Math.max(texturePaths.length, 1),
    });
    const handlers = elements.map((element): RowHandler => {
      if (element === vertices) return createVertexHandler(this.raw, vertexLayout!);
      return isFaceElement(element) ? faces.createHandler(element) : () => {};
    });
    const Reader = encoding === 'ascii' ? TextRowReader : BinaryRowReader;
    return { header, faces, rows: new Reader(header, handlers, this.#warnings) };
  }
}
