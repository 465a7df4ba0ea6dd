import { BlobReader, BlobWriter, ZipWriter } from '@zip.js/zip.js/lib/zip-core.js';

/** Stored as they are, since weights hardly compress. */
export async function zipFiles(files: ReadonlyMap<string, Blob>): Promise<Blob> {
  const zip = new ZipWriter(new BlobWriter('application/zip'), { level: 0, useWebWorkers: false });
  for (const [name, file] of files) await zip.add(name, new BlobReader(file));
  return zip.close();
}
