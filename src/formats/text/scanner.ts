import type { ParseWarnings } from '../../model/warnings.ts';
import {
  BACKSLASH,
  COMMA,
  CR,
  DOT,
  HASH,
  isBlank,
  isNoBreakSpace,
  LETTER_E,
  LF,
  LOWER_CASE_BIT,
  MINUS,
  PLUS,
  SLASH,
  SPACE,
  ZERO,
} from './ascii.ts';
import { parseIrregularNumbers } from './irregular-numbers.ts';

/** Larger than any valid index. It is also a bit mask. */
const INVALID_INDEX = 2 ** 30 - 1;
const MAX_INDEX_LENGTH = 99;
const MAX_DIGITS = 22;
/** float64 represents these exactly, so one multiplication or division rounds correctly. */
const POWERS_OF_TEN = Float64Array.from({ length: MAX_DIGITS + 1 }, (_, power) =>
  Number(`1e${power}`),
);

const isInSafeRange = (value: number): boolean =>
  value === 0 || Math.abs(Math.log10(Math.abs(value))) < 30;

const utf8Decoder = new TextDecoder();
const latin1Decoder = new TextDecoder('latin1');

export const decodeText = (name: Uint8Array): string => utf8Decoder.decode(name);
/** Maps each byte to one character, so that names in any encoding stay distinct. */
export const decodeKey = (name: Uint8Array): string => latin1Decoder.decode(name);

/**
 * Tokenizes the statements of a text format in a block of whole lines. Here and in the callers' loops, `| 0`
 * keeps a value an int32, which removes the JIT compiler's overflow checks.
 */
export class Scanner {
  bytes: Uint8Array = new Uint8Array(0);
  offset = 0;
  /** The line on which the current statement starts. */
  line = 1;
  /** Set once a number is not finite, or its magnitude is outside 1e-30 to 1e30. */
  hasExtremeNumbers = false;
  #end = 0;
  #continuedLineCount = 0;
  readonly #warnings: ParseWarnings;

  constructor(warnings: ParseWarnings) {
    this.#warnings = warnings;
  }

  setBlock(bytes: Uint8Array, end: number): void {
    this.bytes = bytes;
    this.#end = end;
    this.offset = 0;
  }

  /** Skips whitespace. Returns whether the block has another statement. */
  seekStatement(): boolean {
    const end = this.#end;
    const { bytes } = this;
    let { offset } = this;
    let line = this.line + this.#continuedLineCount;
    for (; offset < end; offset++) {
      const byte = bytes[offset];
      if (byte === SPACE) continue;
      if (byte === LF || (byte === CR && bytes[offset + 1] !== LF)) line++;
      else if (!this.#isWhitespace(offset)) break;
    }
    this.#continuedLineCount = 0;
    this.line = line;
    this.offset = offset;
    return offset < end;
  }

  /** Returns the keyword in lower case: `#` for a comment, and '' for a byte order mark. */
  readKeyword(): string {
    const { bytes, offset: start } = this;
    if (bytes[start] === HASH) {
      this.offset++;
      return '#';
    }
    if (bytes[start] === 0xef && bytes[start + 1] === 0xbb && bytes[start + 2] === 0xbf) {
      this.offset += 3;
      return '';
    }
    // For a few bytes, this is faster than a TextDecoder call.
    const end = Math.min(this.#skipToken(), start + 16);
    let keyword = '';
    for (let offset = start; offset < end; offset++) keyword += String.fromCharCode(bytes[offset]);
    return keyword.toLowerCase();
  }

  /** Reads the rest of the statement, trimmed. `#` does not start a comment. */
  readRest(): Uint8Array {
    const { bytes } = this;
    let start = this.offset;
    let end = start;
    for (; bytes[end] !== LF && bytes[end] !== CR; end++) {
      if (bytes[end] === BACKSLASH) this.joinContinuedLine(end);
    }
    this.offset = end;
    while (start < end && this.#isWhitespace(start)) start++;
    while (
      start < end &&
      (bytes[end - 1] <= SPACE || (start < end - 1 && isNoBreakSpace(bytes, end - 2)))
    )
      end -= bytes[end - 1] <= SPACE ? 1 : 2;
    return bytes.subarray(start, end);
  }

  /** Consumes the next token if it is `option`, in any letter case. */
  skipOption(option: string): boolean {
    while (this.#isWhitespace(this.offset) && isBlank(this.bytes[this.offset])) this.offset++;
    const token = this.bytes.subarray(this.offset, this.offset + option.length);
    const isPresent = decodeKey(token).toLowerCase() === option;
    if (isPresent) this.offset += option.length;
    return isPresent;
  }

  /** Advances by `count` bytes, or to the end of the line if that is nearer. */
  skipBytes(count: number): void {
    const { bytes } = this;
    let { offset } = this;
    for (const end = offset + count; offset < end && bytes[offset] !== LF && bytes[offset] !== CR;)
      offset++;
    this.offset = offset;
  }

  skipLine(): void {
    this.offset = this.#findLineEnd();
  }

  /** Reads to the end of the line. A backslash does not continue a comment. */
  readComment(): Uint8Array {
    return this.bytes.subarray(this.offset, (this.offset = this.#findLineEnd()));
  }

  /** If the byte at `offset` is a line continuation, overwrites it with spaces. */
  joinContinuedLine(offset: number): boolean {
    const { bytes } = this;
    if (bytes[offset] !== BACKSLASH) return false;
    let end = offset + 1;
    while (isBlank(bytes[end]) || isNoBreakSpace(bytes, end)) end += isBlank(bytes[end]) ? 1 : 2;
    if (bytes[end] > SPACE) return false;
    bytes.fill(SPACE, offset, end + (bytes[end] === CR && bytes[end + 1] === LF ? 2 : 1));
    this.#continuedLineCount++;
    return true;
  }

  /**
   * Returns the start of the line after the terminator at `offset`. Returns `offset` itself at the end of the
   * block or after a continued line, where the caller must use `seekStatement`.
   */
  findNextLine(offset: number): number {
    const { bytes } = this;
    const next = (offset + (bytes[offset] === CR && bytes[(offset + 1) | 0] === LF ? 2 : 1)) | 0;
    return next < this.#end && !this.#continuedLineCount ? next : offset;
  }

  /** Writes the statement's remaining numbers to `out` from index `first`, and returns their count. */
  readNumbers(out: Float64Array, first: number): number {
    const { bytes } = this;
    let offset = this.offset | 0;
    let outIndex = first | 0;
    for (;;) {
      const start = offset;
      let byte = bytes[offset];
      const isNegative = byte === MINUS;
      if (isNegative) byte = bytes[(offset = (offset + 1) | 0)];

      let firstDigit = offset;
      let mantissa = 0;
      let decimalCount = 0;
      for (; (byte ^ ZERO) < 10; byte = bytes[(offset = (offset + 1) | 0)])
        mantissa = mantissa * 10 + (byte ^ ZERO);
      if (byte === DOT || byte === COMMA) {
        const firstDecimal = (offset = (offset + 1) | 0);
        for (byte = bytes[offset]; (byte ^ ZERO) < 10; byte = bytes[(offset = (offset + 1) | 0)])
          mantissa = mantissa * 10 + (byte ^ ZERO);
        decimalCount = (offset - firstDecimal) | 0;
        firstDigit = (firstDigit + 1) | 0;
      }
      let digitCount = (offset - firstDigit) | 0;
      if ((byte | LOWER_CASE_BIT) === LETTER_E) {
        byte = bytes[(offset = (offset + 1) | 0)];
        const isNegativeExponent = byte === MINUS;
        if (isNegativeExponent || byte === PLUS) byte = bytes[(offset = (offset + 1) | 0)];
        if (byte < ZERO || !digitCount) digitCount = MAX_DIGITS + 1;
        let exponent = 0;
        for (; (byte ^ ZERO) < 10; byte = bytes[(offset = (offset + 1) | 0)])
          exponent = exponent * 10 + (byte ^ ZERO);
        decimalCount = isNegativeExponent ? decimalCount + exponent : decimalCount - exponent;
        if (decimalCount < 0 && (digitCount -= decimalCount) <= MAX_DIGITS) {
          mantissa *= POWERS_OF_TEN[-decimalCount];
          decimalCount = 0;
        }
      }

      if (
        byte <= SPACE &&
        digitCount > 0 &&
        digitCount <= MAX_DIGITS &&
        decimalCount <= MAX_DIGITS
      ) {
        const magnitude = mantissa / POWERS_OF_TEN[decimalCount];
        out[outIndex] = isNegative ? -magnitude : magnitude;
        outIndex = (outIndex + 1) | 0;
      } else if (byte > SPACE || offset > start) {
        this.offset = start;
        for (const value of this.#readIrregularToken()) out[outIndex++] = value;
        byte = bytes[(offset = this.offset | 0)];
      }
      if (byte === LF || byte === CR) break;
      offset = (offset + 1) | 0;
    }
    this.offset = offset;
    return (outIndex - first) | 0;
  }

  /**
   * The slow path for an index such as "+7", "7," or "7.000e+00". Returns its absolute value, and
   * overwrites a trailing comma or comment with spaces.
   */
  readIrregularIndex(): number {
    const { bytes } = this;
    const limit = this.offset + MAX_INDEX_LENGTH;
    let token = '';
    for (
      let byte;
      (byte = bytes[this.offset]) > SPACE && byte !== SLASH && !this.joinContinuedLine(this.offset);
    ) {
      if (this.#isWhitespace(this.offset)) break;
      if (byte === COMMA) bytes[this.offset] = SPACE;
      else if (byte === HASH) bytes.fill(SPACE, this.offset, this.#findLineEnd());
      else if (++this.offset < limit) token += String.fromCharCode(byte);
    }
    const index = Math.abs(Number(token));
    return index === (index & INVALID_INDEX) ? index : INVALID_INDEX;
  }

  warnBadNumber(text: string): void {
    this.#warnings.add('bad-number', this.line, text);
  }

  #readIrregularToken(): number[] {
    const { bytes, offset: start } = this;
    // `#skipToken` would treat a backslash in a comment as a line continuation.
    const end = bytes[start] === HASH ? start + 1 : this.#skipToken();
    const token = decodeText(bytes.subarray(start, end));
    const { values, isExact, startsComment } = parseIrregularNumbers(token);
    if (!isExact)
      this.warnBadNumber(
        `"${token.slice(0, 40)}" is not a valid decimal number. Check the exporter's number format.`,
      );
    if (startsComment) this.readComment();
    this.hasExtremeNumbers ||= !values.every(isInSafeRange);
    return values;
  }

  /** Overwrites a no-break space with spaces, so that the fast paths need not know of it. */
  #isWhitespace(offset: number): boolean {
    if (isNoBreakSpace(this.bytes, offset)) this.bytes.fill(SPACE, offset, offset + 2);
    return this.bytes[offset] <= SPACE;
  }

  #findLineEnd(): number {
    const { bytes } = this;
    let end = this.offset | 0;
    for (let byte; (byte = bytes[end]) > CR || (byte !== LF && byte !== CR);) end = (end + 1) | 0;
    return end;
  }

  #skipToken(): number {
    while (!this.#isWhitespace(this.offset) && !this.joinContinuedLine(this.offset)) this.offset++;
    return this.offset;
  }
}
