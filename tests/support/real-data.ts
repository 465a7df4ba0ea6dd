import { join, resolve } from 'node:path';

/** A path under the real corpora, which `SHINRA_DATA` names. */
export function realData(...parts) {
  if (!process.env.SHINRA_DATA) throw new Error('Set SHINRA_DATA to the folder of real corpora.');
  return join(resolve(process.env.SHINRA_DATA), ...parts);
}
