import { UserError } from '../../corpus/problem.ts';
import { labelOf } from '../../jobs/attributes.ts';
import type { Category } from '../../jobs/store.ts';
import { clearHistory } from '../review/history-state.ts';
import { redirect } from '../route.ts';
import { isLaneHeld, showNote, startJob } from './state.ts';

export function deleteCategory(category: Category): Promise<void> {
  const label = labelOf(category);
  return startJob('files', { en: `Deleting ${label}`, ja: `${label} の削除` }, async (run) => {
    await leaveCategory();
    await run('deleteCategory', category.name);
    showNote({ text: { en: `Deleted ${label}.`, ja: `${label} を削除しました。` } });
  });
}

export function mergeCategory(from: Category, into: Category): Promise<void> {
  const [source, heir] = [from, into].map(labelOf);
  return startJob('files', { en: `Merging ${source}`, ja: `${source} の統合` }, async (run) => {
    await leaveCategory();
    await run('mergeCategory', { from: from.name, into: into.name });
    redirect({ category: into.name, view: 'attributes' });
    showNote({
      text: { en: `Merged ${source} into ${heir}.`, ja: `${source} を ${heir} に統合しました。` },
    });
  });
}

/** Nothing may write to a category that is about to go. */
export async function leaveCategory(): Promise<void> {
  if ((await isLaneHeld('training')) || (await isLaneHeld('prediction'))) {
    throw new UserError({
      en: 'A model is training or predicting, perhaps in another tab. Let it finish, or cancel it, first.',
      ja: '学習または予測を実行中です（ほかのタブかもしれません）。終了を待つか、中止してからやり直してください。',
    });
  }
  clearHistory();
  redirect({});
}
