import { hasSignature } from '../util/chunks.ts';

export const ZIP_SIGNATURE_BYTES = 3;

/** "PK" and a control byte. The header of a binary STL may start with those letters too. */
export const isZipHeader = (header: Uint8Array): boolean =>
  hasSignature(header, [0x50, 0x4b]) && header[2] < 32;
