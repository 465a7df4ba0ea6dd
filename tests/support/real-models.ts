import { homedir } from 'node:os';
import { join } from 'node:path';
import { diskCache } from '../../src/cli/disk-cache.ts';
import type { EncoderFiles } from '../../src/model/encoder-files.ts';
import { fetchEncoder } from '../../src/model/hub.ts';

export const cache = diskCache(join(homedir(), '.cache', 'shinra-studio-tests'));

/** A pretrained encoder from the hub. It is downloaded once for all checkouts. */
export function realEncoder(name: string): Promise<EncoderFiles> {
  return fetchEncoder(name, { cache });
}
