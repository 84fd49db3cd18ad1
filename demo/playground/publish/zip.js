import { BlobReader, BlobWriter, ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';

/** @param files A map from path to blob. */
export async function createZip(files) {
  const writer = new ZipWriter(new BlobWriter('application/zip'), { useWebWorkers: false });
  for (const [path, blob] of files) await writer.add(path, new BlobReader(blob));
  return writer.close();
}
