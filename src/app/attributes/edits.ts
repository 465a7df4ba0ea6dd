import { withAttribute } from '../../jobs/edit-schema.ts';
import { editCategory } from '../../storage/schema-edits.ts';
import { store } from '../store.ts';

/** Gives the new attribute's name, or fails with a `UserError` if the label is taken. */
export async function addAttribute(category: string, label: string): Promise<string> {
  const { attributes } = await editCategory(store, category, (old) => withAttribute(old, label));
  return attributes.at(-1)!.name;
}
