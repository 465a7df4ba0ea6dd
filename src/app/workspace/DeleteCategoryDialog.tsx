import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactNode } from 'react';
import { UserError } from '../../corpus/problem.ts';
import type { PageSummary } from '../../jobs/store.ts';
import { closeDialog } from '../dialogs.ts';
import { useText } from '../i18n/index.ts';
import { isLaneHeld, showNote, startJob } from '../jobs/state.ts';
import { redirect } from '../route.ts';
import { store } from '../store.ts';
import { ConfirmDelete } from '../ui/ConfirmDelete.tsx';
import { Figures } from '../ui/Figures.tsx';
import { formatCount } from '../ui/format.ts';

interface Props {
  readonly category: string;
  readonly pages: readonly PageSummary[];
}

export function DeleteCategoryDialog({ category, pages }: Props): ReactNode {
  const text = useText();
  const counts = useLiveQuery(() => countWork(category), [category]);
  if (!counts) return null;
  const labels = pages.reduce((sum, page) => sum + page.labels + page.setAside, 0);
  return (
    <ConfirmDelete
      title={text({
        en: `Delete the category ${category}?`,
        ja: `カテゴリ ${category} を削除しますか？`,
      })}
      onDelete={() => void deleteCategory(category)}
      onClose={closeDialog}
    >
      <Figures
        figures={[
          [text({ en: 'Pages', ja: 'ページ' }), formatCount(pages.length)],
          [text({ en: 'Labels', ja: 'ラベル' }), formatCount(labels)],
          [text({ en: 'Your corrections', ja: 'あなたの修正' }), formatCount(counts.decisions)],
          [text({ en: 'Models', ja: 'モデル' }), formatCount(counts.models)],
        ]}
      />
      <p>
        {text({
          en: 'All of these go from this browser for good, and every suggestion with them. Your files on disk and the other categories stay.',
          ja: 'これらとすべての候補を、このブラウザから削除します。元には戻せません。ディスク上のファイルとほかのカテゴリは残ります。',
        })}
      </p>
    </ConfirmDelete>
  );
}

async function countWork(category: string): Promise<{ decisions: number; models: number }> {
  return {
    decisions: [...(await store.decisionsByPage(category)).values()].flat().length,
    models: (await store.models(category)).length,
  };
}

function deleteCategory(category: string): Promise<void> {
  return startJob(
    'files',
    { en: `Deleting ${category}`, ja: `${category} の削除` },
    async (run) => {
      if ((await isLaneHeld('training')) || (await isLaneHeld('prediction'))) {
        throw new UserError({
          en: 'A model is training or predicting, perhaps in another tab. Let it finish, or cancel it, first.',
          ja: '学習または予測を実行中です（ほかのタブかもしれません）。終了を待つか、中止してからやり直してください。',
        });
      }
      redirect({});
      await run('deleteCategory', category);
      showNote({ text: { en: `Deleted ${category}.`, ja: `${category} を削除しました。` } });
    },
  );
}
