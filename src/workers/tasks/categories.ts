import { Checkpoint } from '../../extract/checkpoint.ts';
import { digest } from '../../model/digest.ts';
import { mergeCategories } from '../../storage/merge-categories.ts';
import type { TaskContext } from './context.ts';

export async function deleteCategory(name: string, { store, host }: TaskContext): Promise<void> {
  await store.deleteCategory(name);
  // An empty name matches every run.
  await new Checkpoint(host.cache, await digest(name), '').discard();
}

export async function mergeCategory(
  { from, into }: { readonly from: string; readonly into: string },
  context: TaskContext,
): Promise<void> {
  await mergeCategories(context.store, from, into, context.control);
  await deleteCategory(from, context);
}
