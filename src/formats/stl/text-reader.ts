import { PositionWelder } from '../../geometry/position-welder.ts';
import { SMOOTHING_BY_ANGLE, type RawGeometry } from '../../geometry/raw-geometry.ts';
import { createTruncatedError } from '../../model/errors.ts';
import { TRIANGLES } from '../../model/mesh.ts';
import { FLAT_HIERARCHY, type Group, type Hierarchy } from '../../model/model.ts';
import type { ParseWarnings } from '../../model/warnings.ts';
import { checkSubmeshCount } from '../limit-checks.ts';
import {
  LETTER_E,
  LETTER_F,
  LETTER_L,
  LETTER_O,
  LETTER_S,
  LETTER_V,
  LF,
  LOWER_CASE_BIT,
  SPACE,
} from '../text/ascii.ts';
import { LineBuffer } from '../text/line-buffer.ts';
import { decodeKey, decodeText, Scanner } from '../text/scanner.ts';
import { LineCache } from './line-cache.ts';

const VERTEX_KEYWORD_BYTES = 6;
const TYPICAL_BYTES_PER_POSITION = 400;
const SHARED_LINE = /\S[ \t]+(outer\s+loop|vertex\s+[-+\d.]|endloop\b)/i;
const BLANK_BEFORE_KEYWORD =
  /[ \t](?=facet\s+normal|outer\s+loop|vertex\s|end(loop|facet|solid))/gi;

/** Reads the `vertex` statements of each loop. Normals are computed, so the file's are skipped. */
export class TextStlReader {
  readonly #raw: RawGeometry;
  readonly #warnings: ParseWarnings;
  readonly #welder: PositionWelder;
  readonly #scanner: Scanner;
  readonly #lineBuffer: LineBuffer;
  readonly #lineCache = new LineCache();
  readonly #solids: Group[] = [];
  /** The name of a solid that has no face yet. */
  #pendingName: string | undefined = '';
  #loopStart = 0;
  #runSize = 0;
  #isInSolid = false;
  /** Whether the file has several statements on a line. */
  #hasSharedLines?: boolean;

  /** @param size The expected byte count, or 0. */
  constructor(raw: RawGeometry, warnings: ParseWarnings, size: number) {
    this.#raw = raw;
    this.#warnings = warnings;
    this.#welder = new PositionWelder(raw, size / TYPICAL_BYTES_PER_POSITION);
    this.#scanner = new Scanner(warnings);
    this.#lineBuffer = new LineBuffer(warnings.fileName, (bytes, end) =>
      this.#readBlock(bytes, end),
    );
  }

  push(chunk: Uint8Array): void {
    this.#lineBuffer.push(chunk);
  }

  finish(): Hierarchy {
    this.#lineBuffer.flush();
    this.#welder.dispose();
    if (this.#loopStart < this.#raw.cornerPositions.length)
      throw createTruncatedError(this.#warnings.fileName, 'it ends within a facet');
    if (this.#isInSolid)
      this.#warnings.add(
        'dropped-face',
        0,
        'it has no "endsolid", so it may be truncated. Export it again.',
      );
    const solids = this.#solids;
    if (solids.length < 2 && !solids[0]?.name) return FLAT_HIERARCHY;
    return {
      groups: solids.map(({ name }, index) => ({ name: name || `solid-${index + 1}` })),
      nodes: solids.map((_, index) => ({ groups: [index] })),
    };
  }

  #readBlock(bytes: Uint8Array, end: number): void {
    this.#splitSharedLines(bytes.subarray(0, end));
    const scanner = this.#scanner;
    const { positions, cornerPositions } = this.#raw;
    // A line can have a number per two bytes, and all are written to the spare capacity.
    const data = this.#welder.reserve((end >> 2) + 1);
    const corners = cornerPositions.reserve(cornerPositions.length + end);
    const cache = this.#lineCache;
    cache.setBlock(bytes);
    scanner.setBlock(bytes, end);
    while (scanner.seekStatement()) {
      // The first letters tell the frequent keywords apart.
      const { offset } = scanner;
      const letter = bytes[offset] | LOWER_CASE_BIT;
      // The letter after "end", which some exporters follow with a space.
      const endLetter = bytes[offset + (bytes[offset + 3] === SPACE ? 4 : 3)] | LOWER_CASE_BIT;
      if (letter === LETTER_V) {
        let position = cache.find(offset);
        if (position) {
          scanner.offset = cache.lineEnd;
        } else {
          scanner.skipBytes(VERTEX_KEYWORD_BYTES);
          if (scanner.readNumbers(data, positions.length) < 3) data[positions.length] = NaN;
          cache.add(offset, scanner.offset, (position = this.#welder.weld()));
        }
        corners[cornerPositions.length++] = position;
      } else if (letter === LETTER_E && endLetter !== LETTER_S) {
        if (endLetter === LETTER_L || endLetter === LETTER_F) this.#endLoop();
        scanner.skipLine();
      } else if (letter === LETTER_F || letter === LETTER_O) {
        scanner.skipLine();
      } else {
        this.#readRareStatement();
      }
    }
  }

  #splitSharedLines(block: Uint8Array): void {
    if (!block.length || this.#hasSharedLines === false) return;
    const text = decodeKey(block);
    if (!/vertex/i.test(text)) return;
    if (!(this.#hasSharedLines ??= SHARED_LINE.test(text))) return;
    for (const { index } of text.matchAll(BLANK_BEFORE_KEYWORD)) block[index] = LF;
  }

  #readRareStatement(): void {
    const keyword = this.#scanner.readKeyword();
    // A byte order mark.
    if (!keyword) return;
    const name = decodeText(this.#scanner.readComment()).trim();
    if (keyword === 'solid') this.#pendingName = name;
    if (keyword === 'solid' || keyword.startsWith('end')) this.#isInSolid = keyword === 'solid';
  }

  #endLoop(): void {
    const raw = this.#raw;
    const size = raw.cornerPositions.length - this.#loopStart;
    if (!size) return;
    if (this.#pendingName !== undefined) {
      raw.addSubmesh(TRIANGLES, { node: this.#solids.length });
      checkSubmeshCount(this.#warnings.fileName, this.#solids.push({ name: this.#pendingName }));
      this.#pendingName = undefined;
      this.#runSize = 0;
    }
    if (size !== this.#runSize)
      raw.beginRun(this.#loopStart, size, 0, this.#solids.length - 1, SMOOTHING_BY_ANGLE);
    this.#runSize = size;
    this.#loopStart += size;
  }
}
