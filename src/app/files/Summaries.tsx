/** The parts of an import's report. */
import type { ReactNode } from 'react';
import type { Message } from '../../corpus/problem.ts';
import type { DumpReport } from '../../jobs/dumps/import.ts';
import { dumpNotes } from '../../jobs/dumps/notes.ts';
import type { CategoryReport, ImportReport, ResultReport } from '../../jobs/import/report.ts';
import { UNSORTED } from '../../jobs/store.ts';
import { useText } from '../i18n/index.ts';
import { Figures } from '../ui/Figures.tsx';
import { counted, formatCount } from '../ui/format.ts';

const NEW_PAGES = { en: 'New pages', ja: '新しいページ' };
const UPDATED_PAGES = { en: 'Updated pages', ja: '更新したページ' };

export function CategorySummary(report: CategoryReport): ReactNode {
  const text = useText();
  return (
    <>
      <h3>{report.name}</h3>
      <Figures
        figures={[
          [text(NEW_PAGES), formatCount(report.newPages)],
          [text(UPDATED_PAGES), formatCount(report.changedPages)],
          [text({ en: 'New labels', ja: '新しいラベル' }), formatCount(report.newLabels)],
          [text({ en: 'Labels set aside', ja: '保留したラベル' }), formatCount(report.setAside)],
        ]}
      />
      <Warnings messages={waitingFor(report)} />
    </>
  );
}

function waitingFor({ name, awaitedPages, awaitingVocabulary }: CategoryReport): Message[] {
  return [
    awaitedPages > 0 && {
      en: `Labels are waiting for ${counted(awaitedPages, 'page')}. Drop the HTML, plain text or token files.`,
      ja: `${formatCount(awaitedPages)} ページ分のラベルが本文を待っています。HTML・プレーンテキスト・トークンのいずれかをドロップしてください。`,
    },
    awaitingVocabulary > 0 && {
      en: `Drop this category's vocab.txt to open ${counted(awaitingVocabulary, 'token file')}.`,
      ja: `トークンファイル ${formatCount(awaitingVocabulary)} 件を開くには、このカテゴリの vocab.txt をドロップしてください。`,
    },
    name === UNSORTED && {
      en: 'These pages have no category yet. Drop the _dist.json file that they belong to, or a target list with the ENE definitions.',
      ja: 'これらのページはカテゴリが未定です。対応する _dist.json、または対象ページの一覧と ENE の定義をドロップしてください。',
    },
  ].filter((message) => message !== false);
}

export function DumpSummary({ dumps }: { readonly dumps: readonly DumpReport[] }): ReactNode {
  const text = useText();
  const total = (count: 'newPages' | 'changedPages' | 'unchangedPages'): string =>
    formatCount(dumps.reduce((sum, dump) => sum + dump[count], 0));
  return (
    <>
      <h3>{dumps[0].category}</h3>
      <Figures
        figures={[
          [text(NEW_PAGES), total('newPages')],
          [text(UPDATED_PAGES), total('changedPages')],
          [text({ en: 'Already there', ja: '読み込み済み' }), total('unchangedPages')],
        ]}
      />
      {dumpNotes(dumps).map((note) => (
        <p key={note.en} className="muted">
          {text(note)}
        </p>
      ))}
    </>
  );
}

export function ResultSummary({ name, sets, suggestions, awaitedPages }: ResultReport): ReactNode {
  const text = useText();
  const categories = sets.map(({ category }) => category);
  const waiting = {
    en: `Its records are waiting for ${counted(awaitedPages, 'page')}. Drop the HTML, plain text or token files that its offsets point into.`,
    ja: `${formatCount(awaitedPages)} ページ分のレコードが本文を待っています。オフセットに対応する HTML・プレーンテキスト・トークンをドロップしてください。`,
  };
  return (
    <>
      <h3>{name}</h3>
      <p>
        {suggestions > 0 &&
          text({
            en: `Loaded ${counted(suggestions, 'suggestion')} for ${categories.join(', ')}. `,
            ja: `${categories.join('、')} の候補として ${formatCount(suggestions)} 件を読み込みました。`,
          })}
        <span className="muted">
          {text({
            en: 'A result is never trained on. If these are people’s labels, name the file <Category>_dist.json.',
            ja: '結果ファイルは学習に使いません。正解ラベルであれば、<カテゴリ>_dist.json という名前にしてください。',
          })}
        </span>
      </p>
      <Warnings messages={awaitedPages > 0 ? [waiting] : []} />
    </>
  );
}

export function referenceNotes({
  definitions = 0,
  listedPages = 0,
}: Partial<ImportReport>): Message[] {
  return [
    definitions > 0 && {
      en: `The ENE definitions of ${formatCount(definitions)} categories are kept. They describe attributes, and supply them where there is no _dist file.`,
      ja: `${formatCount(definitions)} カテゴリ分の ENE の定義を保存しました。属性の説明に使い、_dist ファイルのないカテゴリには属性も追加します。`,
    },
    listedPages > 0 && {
      en: `The target list of ${counted(listedPages, 'page')} is kept. It sends pages of flat html and plain folders to their categories, whenever they are dropped.`,
      ja: `対象ページの一覧（${formatCount(listedPages)} ページ）を保存しました。カテゴリ別になっていない html・plain フォルダのページは、この一覧に従って振り分けます。`,
    },
  ].filter((message) => message !== false);
}

function Warnings({ messages }: { readonly messages: readonly Message[] }): ReactNode {
  const text = useText();
  return messages.map((message) => (
    <p key={message.en} className="notice warning">
      {text(message)}
    </p>
  ));
}
