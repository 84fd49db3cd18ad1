import { buildMesh } from '../../geometry/build-mesh.ts';
import { buildPreviewMesh } from '../../geometry/preview-mesh.ts';
import { RawGeometry } from '../../geometry/raw-geometry.ts';
import { decodePath } from '../../io/paths.ts';
import { createTooLargeError, createUnreadableError } from '../../model/errors.ts';
import { MAX_LIBRARY_COUNT } from '../../model/limits.ts';
import { LINES, POINTS, TRIANGLES, type Mesh, type PrimitiveType } from '../../model/mesh.ts';
import { ParseWarnings, type ModelWarning } from '../../model/warnings.ts';
import { checkElementCount, checkSubmeshCount } from '../limit-checks.ts';
import { SPACE } from '../text/ascii.ts';
import { LineBuffer } from '../text/line-buffer.ts';
import { decodeText, Scanner } from '../text/scanner.ts';
import type { MaterialUse, ObjNode, Reference } from './obj-types.ts';
import { MtlReader, type MtlLibrary } from './parse-mtl.ts';
import { readElements } from './read-elements.ts';
import { readVertices } from './read-vertices.ts';
import { SubmeshTracker } from './submesh-tracker.ts';

/** The expected size may be wrong, so it causes preallocation only up to this. */
const MAX_PREALLOCATED_FILE_BYTES = 2e8;
/** With the arrays' growth factor, this ratio lets most files parse without a reallocation. */
const FILE_BYTES_PER_ARRAY_ELEMENT = 50;
const MIN_PREVIEW_POSITIONS = 100;
/** A quoted path, a trailing comment, or a path with spaces that ends at ".mtl" or the line end. */
const LIBRARY_PATH = /"([^"]+)"|'([^']+)'(?!\S)|(?<=\.mtl\s+)#.*|(\S.*?(?:\.mtl(?!\S)|$))/gi;
/** A curve or surface, a `v` or `f` joined to its first number, or the rest of a broken line. */
const UNSUPPORTED_KEYWORD = /^(curv$|surf$|(v|f)?[-\d.])/;

export interface ObjParseResult {
  mesh: Mesh;
  groups: string[];
  nodes: ObjNode[];
  materials: MaterialUse[];
  libraries: Reference[];
  /** The file's own `newmtl` blocks, and the comments before its first vertex. */
  inlineLibrary: MtlLibrary;
  warnings: ModelWarning[];
}

/** A streaming parser: call `push` with each chunk, then `finish`. */
export class ObjParser {
  readonly #fileName: string;
  readonly #raw = new RawGeometry();
  readonly #tracker = new SubmeshTracker(this.#raw);
  readonly #libraries: Reference[] = [];
  readonly #warnings: ParseWarnings;
  readonly #scanner: Scanner;
  readonly #mtlReader: MtlReader;
  readonly #lineBuffer: LineBuffer;
  readonly #onLibrary?: (library: Reference) => void;
  readonly #minCapacity: number;
  #hasUnknownStatements = false;
  #polypaintCount = 0;
  #primitiveCount = 0;
  #previewedPositionCount = MIN_PREVIEW_POSITIONS;

  /**
   * @param size The expected byte count, or 0.
   * @param onLibrary Called as soon as an `mtllib` path is read.
   */
  constructor(fileName: string, size: number, onLibrary?: (library: Reference) => void) {
    this.#fileName = fileName;
    // The statement readers set these again when they meet a reason to.
    this.#raw.needsValidation = this.#raw.needsNormals = false;
    this.#minCapacity = Math.min(size, MAX_PREALLOCATED_FILE_BYTES) / FILE_BYTES_PER_ARRAY_ELEMENT;
    this.#onLibrary = onLibrary;
    this.#warnings = new ParseWarnings(fileName);
    this.#scanner = new Scanner(this.#warnings);
    this.#mtlReader = new MtlReader(this.#scanner);
    this.#lineBuffer = new LineBuffer(fileName, (bytes, end) => {
      this.#reserveForBlock(end);
      this.#readBlock(bytes, end);
      this.#checkLimits();
    });
  }

  push(chunk: Uint8Array): void {
    this.#lineBuffer.push(chunk);
  }

  /** Returns the positions so far as a point cloud, or undefined if none is new. */
  buildPreview(): Mesh | undefined {
    if (this.#raw.positionCount <= this.#previewedPositionCount) return undefined;
    this.#previewedPositionCount = this.#raw.positionCount;
    return buildPreviewMesh(this.#raw);
  }

  finish(): ObjParseResult {
    this.#lineBuffer.flush();
    const raw = this.#raw;
    if (!raw.positionCount && this.#hasUnknownStatements)
      throw createUnreadableError(
        this.#fileName,
        'some other kind of text, without `v` statements',
      );
    if (!raw.runs.length) this.#tracker.addPointCloud();
    raw.needsValidation ||= this.#scanner.hasExtremeNumbers;
    const mesh = buildMesh(raw, this.#warnings);
    const warnings = this.#warnings.toArray();
    const { groups, nodes, materials } = this.#tracker;
    const inlineLibrary = {
      materials: this.#mtlReader.materials,
      header: this.#mtlReader.header,
      warnings: [],
    };
    return { mesh, groups, nodes, materials, libraries: this.#libraries, inlineLibrary, warnings };
  }

  /** Reserves capacity for the worst case: one statement or corner per two bytes. */
  #reserveForBlock(blockBytes: number): void {
    const raw = this.#raw;
    for (const array of [raw.positions, raw.uvs, raw.normals])
      array.reserve(Math.max(array.length + blockBytes * 1.5, this.#minCapacity));
    for (const array of [raw.cornerPositions, raw.cornerUvs, raw.cornerNormals])
      array.reserve(Math.max(raw.cornerPositions.length + blockBytes, this.#minCapacity));
  }

  #checkLimits(): void {
    const { positions, uvs, normals, submeshes } = this.#raw;
    const vertexCount = Math.max(positions.length / 3, uvs.length / 2, normals.length / 3) - 1;
    checkElementCount(this.#fileName, this.#primitiveCount, vertexCount);
    checkSubmeshCount(
      this.#fileName,
      submeshes.length,
      this.#tracker.nameCount,
      this.#mtlReader.materials.size,
    );
  }

  #readBlock(bytes: Uint8Array, end: number): void {
    const scanner = this.#scanner;
    scanner.setBlock(bytes, end);
    while (scanner.seekStatement()) this.#readStatement(scanner.readKeyword());
  }

  #readStatement(keyword: string): void {
    const scanner = this.#scanner;
    const tracker = this.#tracker;
    switch (keyword) {
      case '':
        return;
      case 'v':
      case 'vt':
      case 'vn':
        return readVertices(scanner, this.#raw, keyword.charCodeAt(1) || SPACE);
      case 'f':
      case 'fo':
        return this.#readElements(TRIANGLES);
      case 'l':
        return this.#readElements(LINES);
      case 'p':
        return this.#readElements(POINTS);
      case 'o':
        return tracker.setObject(scanner.readRest());
      case 'g':
        return tracker.setGroup(scanner.readRest());
      case 's':
        return tracker.setSmoothing(decodeText(scanner.readRest()));
      case 'usemtl':
        return tracker.setMaterial(scanner.readRest(), scanner.line);
      case 'mtllib':
        return this.#addLibraries(decodePath(scanner.readRest()));
      case '#':
        return this.#readComment(scanner.readComment());
    }
    this.#hasUnknownStatements = true;
    if (this.#mtlReader.readStatement(keyword)) return;
    scanner.readRest();
    if (UNSUPPORTED_KEYWORD.test(keyword)) {
      const text = `skipped "${keyword}", as only polygons, lines and points are drawn. Export as a mesh.`;
      this.#warnings.add('unsupported', scanner.line, text);
    }
  }

  #readElements(primitive: PrimitiveType): void {
    this.#primitiveCount += readElements(this.#scanner, this.#raw, this.#tracker, primitive);
  }

  #readComment(comment: Uint8Array): void {
    if (!this.#raw.positionCount) this.#mtlReader.addComment(comment);
    this.#readPolypaint(comment);
  }

  /** ZBrush stores vertex colors in comments, as eight hex digits each: mask, red, green, blue. */
  #readPolypaint(comment: Uint8Array): void {
    if (comment[0] !== 'M'.charCodeAt(0)) return;
    const digits = /^MRGB\s+([\da-fA-F]+)/.exec(decodeText(comment))?.[1] ?? '';
    const divisor = this.#raw.hasByteColors ? 1 : 255;
    for (let offset = 0; offset + 8 <= digits.length; offset += 8) {
      const rgb = parseInt(digits.slice(offset + 2, offset + 8), 16);
      this.#raw.setColor(
        ++this.#polypaintCount,
        (rgb >> 16) / divisor,
        ((rgb >> 8) & 255) / divisor,
        (rgb & 255) / divisor,
      );
    }
  }

  #addLibraries(text: string): void {
    for (const match of text.matchAll(LIBRARY_PATH)) {
      const path = match[1] ?? match[2] ?? match[3];
      if (!path || this.#libraries.some((library) => library.path === path)) continue;
      const library = { path, line: this.#scanner.line };
      if (this.#libraries.push(library) > MAX_LIBRARY_COUNT)
        throw createTooLargeError(this.#fileName, 'over 1,000 material libraries');
      this.#onLibrary?.(library);
    }
  }
}
