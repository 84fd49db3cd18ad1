export type ErrorCode = 'network' | 'http' | 'not-obj' | 'empty' | 'too-large' | 'no-webgl';

/** The model cannot be displayed. The message names the file and the cause. */
export class ModelError extends Error {
  override name = 'ModelError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** Compares by name, because each separately built file has its own copy of the class. */
export const isModelError = (error: unknown): error is ModelError =>
  (error as Partial<Error> | undefined)?.name === 'ModelError';

export const getErrorMessage = (error: unknown): string =>
  (error as Partial<Error> | undefined)?.message ?? String(error);

export const createTooLargeError = (fileName: string, limit: string): ModelError =>
  new ModelError('too-large', `${fileName} is too large: ${limit}. Simplify or split the model.`);

/** @param content What the file contains instead of a model, such as "an HTML page". */
export const createUnreadableError = (
  fileName: string,
  content: string,
  advice = 'Export the model as OBJ, glTF, PLY or STL.',
): ModelError =>
  new ModelError('not-obj', `${fileName} is ${content}, not a supported model. ${advice}`);

export const createMalformedError = (fileName: string, cause: string): ModelError =>
  new ModelError('not-obj', `${fileName} is malformed: ${cause}. Export it again.`);

export const createTruncatedError = (fileName: string, cause: string): ModelError =>
  new ModelError('not-obj', `${fileName} is truncated: ${cause}. Upload or export it again.`);
