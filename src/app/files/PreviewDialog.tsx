import { useLiveQuery } from 'dexie-react-hooks';
import { useEffect, useState, type ReactNode } from 'react';
import { estimateDumps } from '../../jobs/dumps/estimate.ts';
import type { DumpChoices as Choices } from '../../jobs/dumps/import.ts';
import { DumpChoices } from '../dumps/DumpChoices.tsx';
import { useText } from '../i18n/index.ts';
import { store } from '../store.ts';
import { CANCEL, Dialog } from '../ui/Dialog.tsx';
import { Figures } from '../ui/Figures.tsx';
import { counted, formatBytes, formatCount } from '../ui/format.ts';
import { DefinedCategories, FoundCategories } from './CategoryTables.tsx';
import { ProblemList } from './ProblemList.tsx';
import type { Question } from './run-import.ts';

/** What a large import found and the space that it needs, for the user to pick from. */
export function PreviewDialog({ preview, category, answer }: Question): ReactNode {
  const text = useText();
  const { categories, dumps, definitions, results, listedPages } = preview;
  const known = useLiveQuery(() => store.categories());
  const free = useFreeBytes();
  const [picked, setPicked] = useState<readonly string[]>(categories.map(({ name }) => name));
  const [edited, setDump] = useState<Choices>();
  if (!known) return null;

  const isOpenToDumps = known.some(({ name, sample }) => name === category && !sample);
  const dump = edited ?? { category: isOpenToDumps ? category! : '', filter: {} };
  const hasDump = dumps.length > 0 && dump.category !== '';
  // Beside a corpus, a dump is left out unless it is given a category.
  const awaitsName = dumps.length > 0 && !hasDump && picked.length === 0;
  const needed = categories.reduce(
    (sum, { name, neededBytes }) => sum + (picked.includes(name) ? neededBytes : 0),
    hasDump || awaitsName ? estimateDumps(dumps, dump.filter).bytes : 0,
  );
  const offersDefinitions = definitions.length > 0 && categories.length + dumps.length === 0;
  const problems = [...preview.problems, ...dumps.flatMap((one) => one.problems)];
  const others = [
    ...results.map(({ name, records }) => ({
      en: `${name} (${counted(records, 'record')}, as suggestions)`,
      ja: `${name}（${formatCount(records)} 件、候補として）`,
    })),
    listedPages > 0 && {
      en: `a target list of ${counted(listedPages, 'page')}`,
      ja: `対象ページの一覧（${formatCount(listedPages)} ページ）`,
    },
  ].filter((message) => message !== false);

  return (
    <Dialog
      title={text({ en: 'Choose what to import', ja: '読み込む内容を選んでください' })}
      onClose={() => answer(null)}
      dismiss={CANCEL}
      actions={
        <>
          {awaitsName && (
            <p className="muted">
              {text({
                en: 'Name the category to go on.',
                ja: '追加先のカテゴリ名を入力してください。',
              })}
            </p>
          )}
          <button
            className="button primary"
            disabled={picked.length === 0 && !hasDump && !offersDefinitions}
            onClick={() => answer({ categories: picked, dump: hasDump ? dump : undefined })}
          >
            {text({ en: 'Import', ja: '読み込む' })}
          </button>
        </>
      }
    >
      {categories.length > 0 && (
        <FoundCategories rows={categories} picked={picked} onPick={setPicked} />
      )}
      {offersDefinitions && (
        <DefinedCategories rows={definitions} picked={picked} onPick={setPicked} />
      )}
      {dumps.length > 0 && (
        <DumpChoices previews={dumps} categories={known} choices={dump} onChange={setDump} />
      )}
      {others.length > 0 && (
        <p className="muted">
          {text({
            en: `Also imported: ${others.map(({ en }) => en).join(', ')}.`,
            ja: `あわせて読み込むもの: ${others.map(({ ja }) => ja).join('、')}`,
          })}
        </p>
      )}
      {!offersDefinitions && <Space needed={needed} free={free} />}
      {problems.length > 0 && <ProblemList problems={problems} />}
    </Dialog>
  );
}

function Space({ needed, free }: { readonly needed: number; readonly free?: number }): ReactNode {
  const text = useText();
  const size = formatBytes(needed);
  return (
    <>
      <Figures
        figures={[
          [
            text({ en: 'Space needed', ja: '必要な容量' }),
            text({ en: `about ${size}`, ja: `約 ${size}` }),
          ],
          [
            text({ en: 'Free in this browser', ja: 'ブラウザの空き容量' }),
            free === undefined ? '…' : formatBytes(free),
          ],
        ]}
      />
      {free !== undefined && needed > free && (
        <p role="alert" className="notice warning">
          {text({
            en: 'This may not fit. Choose less, or free some disk space. If the storage fills, the import stops and keeps what it has.',
            ja: '容量が足りないおそれがあります。読み込む量を減らすか、ディスクの空きを増やしてください。いっぱいになった場合は、そこまでを保存して中断します。',
          })}
        </p>
      )}
    </>
  );
}

function useFreeBytes(): number | undefined {
  const [free, setFree] = useState<number>();
  useEffect(() => {
    void navigator.storage
      .estimate()
      .then(({ quota = 0, usage = 0 }) => setFree(Math.max(quota - usage, 0)));
  }, []);
  return free;
}
