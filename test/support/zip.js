import { zipSync } from 'fflate';

/** Resolves to the bytes of a zip archive of `entries`, a map from path to `Blob` part. */
export const createZip = async (entries) =>
  zipSync(
    Object.fromEntries(
      await Promise.all(
        Object.entries(entries).map(async ([name, body]) => [name, await new Blob([body]).bytes()]),
      ),
    ),
  );

/** Overwrites fields in the local and central headers of the entry `name`, and returns `zip`. */
export function patchZipEntry(zip, name, { flags, method, crc }) {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.byteLength);
  // The central directory is last, and a name follows the 46 fixed bytes of its header.
  const centralOffset = new TextDecoder('latin1').decode(zip).lastIndexOf(name) - 46;
  const localOffset = view.getUint32(centralOffset + 42, true);
  for (const flagsOffset of [localOffset + 6, centralOffset + 8]) {
    if (flags !== undefined) view.setUint16(flagsOffset, flags, true);
    if (method !== undefined) view.setUint16(flagsOffset + 2, method, true);
    if (crc !== undefined) view.setUint32(flagsOffset + 8, crc, true);
  }
  return zip;
}
