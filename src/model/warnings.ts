export type WarningCode =
  | 'bad-number'
  | 'bad-index'
  | 'dropped-face'
  | 'stray-geometry'
  | 'unsupported'
  | 'missing-library'
  | 'missing-material'
  | 'missing-texture'
  | 'missing-environment'
  | 'texture-budget'
  | 'several-models';

/** Part of the input was skipped or repaired. */
export interface ModelWarning {
  code: WarningCode;
  message: string;
}

/** @param line Counted from 1. Omitted from the result if 0. */
export const formatLocation = (fileName: string, line: number): string =>
  line ? `${fileName}, line ${line}` : fileName;

/** Collects the warnings of one file: the first of each code, with a count of its occurrences. */
export class ParseWarnings {
  readonly #entries = new Map<WarningCode, { message: string; count: number }>();
  readonly fileName: string;

  constructor(fileName: string) {
    this.fileName = fileName;
  }

  add(code: WarningCode, line: number, text: string): void {
    const entry = this.#entries.get(code);
    if (entry) {
      entry.count++;
      return;
    }
    const message = `${formatLocation(this.fileName, line)}: ${text}`;
    this.#entries.set(code, { message, count: 1 });
  }

  toArray(): ModelWarning[] {
    return [...this.#entries].map(([code, { message, count }]) => ({
      code,
      message: count > 1 ? `${message} (${count} times in all)` : message,
    }));
  }
}

const MAX_WARNINGS_PER_CODE = 20;

/** Keeps up to `MAX_WARNINGS_PER_CODE` warnings of each code. The last gets the total count. */
export function truncateWarnings(warnings: readonly ModelWarning[]): ModelWarning[] {
  const groups = Map.groupBy(warnings, ({ code }) => code);
  return warnings.flatMap((warning) => {
    const group = groups.get(warning.code)!;
    const index = group.slice(0, MAX_WARNINGS_PER_CODE).indexOf(warning);
    if (index < MAX_WARNINGS_PER_CODE - 1 || group.length === MAX_WARNINGS_PER_CODE)
      return index < 0 ? [] : [warning];
    return [{ ...warning, message: `${warning.message} (${group.length} files in all)` }];
  });
}
