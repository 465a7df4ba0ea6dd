import { BlobReader, Uint8ArrayWriter, ZipReader } from '@zip.js/zip.js';
import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { zipOfBlobs } from '../../../src/workers/download.ts';

test('files of any length come out of their zip as they went in', async () => {
  const piece = 1 << 22;
  const files = [0, 1, 65_535, 65_536, piece, 2 * piece + 7].map((length) => randomBytes(length));
  const zip = await zipOfBlobs(new Map(files.map((bytes, nth) => [`${nth}`, new Blob([bytes])])));
  const options = { useWebWorkers: false, checkSignature: true };
  const entries = await new ZipReader(new BlobReader(zip), options).getEntries();
  const read = await Promise.all(entries.map((entry) => entry.getData(new Uint8ArrayWriter())));
  expect(read.map((bytes, nth) => files[nth].equals(bytes))).toEqual(files.map(() => true));
});
