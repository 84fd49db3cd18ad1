export const LF = 10;
export const CR = 13;
/** Every byte up to this value counts as whitespace, NUL included. */
export const SPACE = 32;
export const HASH = 35;
export const PLUS = 43;
export const COMMA = 44;
export const MINUS = 45;
export const DOT = 46;
export const SLASH = 47;
/** `byte ^ ZERO` is a digit's value, and 10 or more for any other byte. */
export const ZERO = 48;
export const BACKSLASH = 92;
export const LETTER_E = 101;
export const LETTER_F = 102;
export const LETTER_L = 108;
export const LETTER_N = 110;
export const LETTER_O = 111;
export const LETTER_S = 115;
export const LETTER_T = 116;
export const LETTER_V = 118;
/** The bit that makes a letter lower case. */
export const LOWER_CASE_BIT = 32;

/** Whether `byte` is whitespace other than a line terminator. */
export const isBlank = (byte: number): boolean => byte <= SPACE && byte !== LF && byte !== CR;

/** Whether U+00A0, which text pasted from a web page contains, is at `offset` in UTF-8. */
export const isNoBreakSpace = (bytes: Uint8Array, offset: number): boolean =>
  bytes[offset] === 0xc2 && bytes[offset + 1] === 0xa0;
