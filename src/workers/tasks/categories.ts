import { Checkpoint } from '../../extract/checkpoint.ts';
import { digest } from '../../model/digest.ts';
import type { TaskContext } from './context.ts';

export async function deleteCategory(name: string, { store, host }: TaskContext): Promise<void> {
  await store.deleteCategory(name);
  // An empty name matches every run.
  await new Checkpoint(host.cache, await digest(name), '').discard();
}
