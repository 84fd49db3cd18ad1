import { createTooLargeError } from '../model/errors.ts';
import { MAX_ELEMENT_COUNT, MAX_FILE_BYTES, MAX_SUBMESH_COUNT } from '../model/limits.ts';

export function checkFileSize(fileName: string, byteCount: number): void {
  if (byteCount > MAX_FILE_BYTES) throw createTooLargeError(fileName, 'over 2 GiB');
}

export function checkElementCount(fileName: string, ...counts: number[]): void {
  if (Math.max(...counts) > MAX_ELEMENT_COUNT)
    throw createTooLargeError(fileName, 'over 50 million triangles or vertices');
}

export function checkSubmeshCount(fileName: string, ...counts: number[]): void {
  if (Math.max(...counts) > MAX_SUBMESH_COUNT)
    throw createTooLargeError(fileName, 'over a million groups and materials');
}
