import { readFloats, readSafetensors, writeSafetensors } from '../formats/safetensors.ts';
import { digest } from '../model/digest.ts';
import type { Tensor } from '../model/weights.ts';
import type { BlobCache } from '../runtime/blob-cache.ts';

const LEAST_INTERVAL = 30_000;
/** Saving may take this share of the training time. */
const TIME_SHARE = 0.03;

/** Where in the cache a category's checkpoint lies. */
export async function checkpointFolder(category: string): Promise<string> {
  return `checkpoints/${await digest(category)}/`;
}

/** The state of one unfinished run. A folder keeps only its latest run, as states can be huge. */
export class Checkpoint {
  private readonly cache: BlobCache;
  private readonly folder: string;
  private readonly runFolder: string;
  private readonly key: string;
  private isOnlyRun = false;
  private dueAt = performance.now() + LEAST_INTERVAL;

  /** `folder` is from `checkpointFolder`. */
  constructor(cache: BlobCache, folder: string, run: string) {
    this.cache = cache;
    this.folder = folder;
    this.runFolder = `${folder}${run}/`;
    this.key = `${this.runFolder}state`;
  }

  get isDue(): boolean {
    return performance.now() > this.dueAt;
  }

  async save(position: unknown, tensors: ReadonlyMap<string, Tensor>): Promise<void> {
    const startedAt = performance.now();
    if (!this.isOnlyRun) await this.cache.clear(this.folder);
    this.isOnlyRun = true;
    await this.cache.put(
      this.key,
      writeSafetensors(tensors, { position: JSON.stringify(position) }),
    );
    const now = performance.now();
    this.dueAt = now + Math.max(LEAST_INTERVAL, (now - startedAt) / TIME_SHARE);
  }

  /** Fills `tensors` in place and gives the saved position, if there is one. */
  async restore<Position>(tensors: ReadonlyMap<string, Tensor>): Promise<Position | undefined> {
    const file = await this.cache.get(this.key);
    if (!file) return undefined;
    this.isOnlyRun = true;
    const saved = await readSafetensors(file);
    for (const [name, { data }] of tensors) data.set(await readFloats(saved.tensors.get(name)!));
    return JSON.parse(saved.metadata.position);
  }

  /** A checkpoint left behind only takes space, so a failure here must not fail the training. */
  async discard(): Promise<void> {
    await this.cache.clear(this.runFolder).catch(() => undefined);
  }
}
