const NOT_FINITE = /^[+-]?(nan|inf|1[.,]#(ind|inf|[qs]nan))/i;
const DECIMAL_COMMA = /^[+-]?\d*,\d+(e[+-]?\d+)?[,;]?$/i;
/** Commas that could be separators or part of a number: "1,234.5", "1.234,5" and "1,5,2,5,3,5". */
const AMBIGUOUS = /^[+-]?(\d+(,\d{3})+\.\d*|\d+\.\d{3},\d+|\d+(,-?\d+){3,})$/;

interface IrregularNumbers {
  values: number[];
  /** False if text was discarded or is ambiguous. */
  isExact: boolean;
  /** Whether a comment starts within the token. */
  startsComment: boolean;
}

/** The slow path, for a token that is not a short decimal number. */
export function parseIrregularNumbers(token: string): IrregularNumbers {
  if (NOT_FINITE.test(token)) return { values: [NaN], isExact: true, startsComment: false };
  const [text, comment] = token.split('#', 2);
  const parts = (DECIMAL_COMMA.test(text) ? text.replace(',', '.') : text)
    .split(/[,;\s]/, 16)
    .filter(Boolean);
  const values = parts.map((part) => parseFloat(part));
  return {
    values,
    isExact: !AMBIGUOUS.test(text) && parts.every((part, i) => Number(part) === values[i]),
    startsComment: comment !== undefined,
  };
}
