import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactNode } from 'react';
import { labelOf } from '../../jobs/attributes.ts';
import { closeDialog } from '../dialogs.ts';
import { useText } from '../i18n/index.ts';
import { deleteCategory } from '../jobs/categories.ts';
import { store } from '../store.ts';
import { ConfirmDelete } from '../ui/ConfirmDelete.tsx';
import { Figures } from '../ui/Figures.tsx';
import { formatCount } from '../ui/format.ts';
import type { ViewProps } from './view-props.ts';

export function DeleteCategoryDialog({ category, pages }: ViewProps): ReactNode {
  const text = useText();
  const counts = useLiveQuery(() => countWork(category.name), [category.name]);
  if (!counts) return null;
  const labels = pages.reduce((sum, page) => sum + page.labels + page.setAside, 0);
  return (
    <ConfirmDelete
      title={text({
        en: `Delete the category ${labelOf(category)}?`,
        ja: `カテゴリ ${labelOf(category)} を削除しますか？`,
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
