import { checkpointFolder } from '../../extract/checkpoint.ts';
import { mergeCategories } from '../../storage/merge-categories.ts';
import type { TaskContext } from './context.ts';

export async function deleteCategory(name: string, { store, host }: TaskContext): Promise<void> {
  await store.deleteCategory(name);
  // A checkpoint left behind only takes space, and the category is gone by now.
  await host.cache.clear(await checkpointFolder(name)).catch(() => undefined);
}

export async function mergeCategory(
  { from, into }: { readonly from: string; readonly into: string },
  context: TaskContext,
): Promise<void> {
  await mergeCategories(context.store, from, into, context.control);
  await deleteCategory(from, context);
}
