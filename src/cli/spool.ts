import { randomUUID } from 'node:crypto';
import { openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deflateRawSync, inflateRawSync } from 'node:zlib';

const LENGTH_BYTES = 4;

/**
 * Keeps, compressed on disk, pages that cannot be read again where they came from, as in a tar or
 * a dump. Its file has no name, so even a kill leaves nothing behind.
 */
export class Spool {
  private file?: number;
  private end = 0;

  /** Gives the place to `read` from. */
  add(content: Uint8Array | string): number {
    const packed = deflateRawSync(content, { level: 1 });
    const record = Buffer.concat([Buffer.alloc(LENGTH_BYTES), packed]);
    record.writeUInt32LE(packed.length);
    try {
      writeFileSync((this.file ??= openUnnamed()), record);
    } catch (cause) {
      throw new Error(
        `Pages cannot be kept in ${tmpdir()} (${(cause as Error).message}). Name a folder with more room in TMPDIR.`,
        { cause },
      );
    }
    this.end += record.length;
    return this.end - record.length;
  }

  read(place: number): Buffer {
    const length = this.bytes(place, LENGTH_BYTES).readUInt32LE();
    return inflateRawSync(this.bytes(place + LENGTH_BYTES, length));
  }

  private bytes(start: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafe(length);
    readSync(this.file!, bytes, 0, length, start);
    return bytes;
  }
}

function openUnnamed(): number {
  const path = join(tmpdir(), `shinra-studio-${randomUUID()}`);
  const file = openSync(path, 'wx+', 0o600);
  unlinkSync(path);
  return file;
}
