import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { packTar } from 'modern-tar';
import { gzipSync } from 'node:zlib';

// Archives from `{ path: text or bytes }`.

export async function zip(contents, options = {}) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, ...options });
  for (const [path, content] of Object.entries(contents)) {
    await writer.add(path, new Uint8ArrayReader(new Uint8Array(Buffer.from(content))));
  }
  return writer.close();
}

export function tar(contents) {
  return packTar(
    Object.entries(contents).map(([name, content]) => {
      const body = Buffer.from(content);
      return { header: { name, size: body.length }, body };
    }),
  );
}

export async function tarGz(contents) {
  return gzipSync(await tar(contents));
}
