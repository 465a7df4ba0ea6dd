import { useLiveQuery } from 'dexie-react-hooks';
import { useState, type ReactNode } from 'react';
import { messageOf } from '../../corpus/problem.ts';
import type { Category } from '../../jobs/store.ts';
import { under } from '../../storage/database.ts';
import { deleteResultSet, showResultSet } from '../../storage/label-sets.ts';
import { PickButton } from '../files/PickButton.tsx';
import { takeResults } from '../files/take-files.ts';
import { useText } from '../i18n/index.ts';
import { showNote } from '../jobs/state.ts';
import { navigate, type Route } from '../route.ts';
import { store } from '../store.ts';
import { ConfirmDelete } from '../ui/ConfirmDelete.tsx';
import { counted, formatCount } from '../ui/format.ts';
import { Section } from '../ui/Section.tsx';
import styles from './compare.module.css';
import type { LabelSet } from './sets.ts';

interface Props {
  readonly category: Category;
  readonly route: Route;
  readonly sets: readonly LabelSet[];
}

function write(change: Promise<void>): void {
  change.catch((error) => showNote({ text: messageOf(error), failed: true }));
}

/** Other systems' results and colleagues' files: add one, review it as suggestions, or delete it. */
export function ResultSets({ category: { name: category }, route, sets }: Props): ReactNode {
  const text = useText();
  const { db } = store;
  const results = sets.filter(({ kind }) => kind === 'result');
  const shownId = useLiveQuery(() => db.shownResults.get(category), [category])?.resultId;
  const [doomed, setDoomed] = useState<LabelSet>();

  return (
    <Section
      title={text({ en: 'Result sets', ja: '結果セット' })}
      intro={text({
        en: 'Another system’s result or a colleague’s file. A file added here is kept apart from your labels, even a _dist file.',
        ja: 'ほかのシステムの結果や、同僚のファイルです。ここで追加したファイルは、_dist ファイルでも自分のラベルとは別に保管されます。',
      })}
      actions={
        <PickButton
          className="button"
          pick="files"
          onPick={async (files) => {
            const [added] = await takeResults(files, category);
            if (added) navigate({ ...route, params: { b: added.id } });
          }}
        >
          {text({ en: 'Add a result file', ja: '結果ファイルを追加' })}
        </PickButton>
      }
    >
      {results.length > 0 && (
        <ul className={styles.results}>
          {results.map((set) => (
            <li key={set.id} aria-label={text(set.name)}>
              <strong>{text(set.name)}</strong>
              <PageCount category={category} id={set.id} />
              {set.id === shownId && (
                <span className="badge accent">
                  {text({ en: 'Shown as suggestions', ja: '候補として表示中' })}
                </span>
              )}
              <button
                className="button small"
                onClick={() =>
                  write(showResultSet(db, category, set.id === shownId ? undefined : set.id))
                }
              >
                {set.id === shownId
                  ? text({ en: 'Go back to the model', ja: 'モデルの候補に戻す' })
                  : text({ en: 'Show as suggestions', ja: '候補として表示' })}
              </button>
              <button className="button small danger" onClick={() => setDoomed(set)}>
                {text({ en: 'Delete', ja: '削除' })}
              </button>
            </li>
          ))}
        </ul>
      )}
      {doomed && (
        <ConfirmDelete
          title={text({
            en: `Delete ${doomed.name.en}?`,
            ja: `${doomed.name.ja} を削除しますか？`,
          })}
          onDelete={() => write(deleteResultSet(db, category, doomed.id))}
          onClose={() => setDoomed(undefined)}
        >
          <p>
            {text({
              en: 'Its spans go. Those that you accepted stay, and so does the file on your disk.',
              ja: 'このセットのスパンを削除します。採用済みのスパンと、ディスク上のファイルは残ります。',
            })}
          </p>
        </ConfirmDelete>
      )}
    </Section>
  );
}

function PageCount({ category, id }: { category: string; id: string }): ReactNode {
  const text = useText();
  const count = useLiveQuery(
    () => under(store.db.suggestions, category, id).count(),
    [category, id],
  );
  return (
    <span className="muted">
      {count !== undefined &&
        text({ en: counted(count, 'page'), ja: `${formatCount(count)} ページ` })}
    </span>
  );
}
