import type { ReactNode } from 'react';
import type { Message } from '../../corpus/problem.ts';
import type { CategoryReport } from '../../jobs/import-report.ts';
import { UNSORTED } from '../../jobs/store.ts';
import { useDialogs, type DropReport } from '../dialogs.ts';
import { useText } from '../i18n/index.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Figures } from '../ui/Figures.tsx';
import { counted, formatCount } from '../ui/format.ts';
import styles from './files.module.css';
import { ProblemList } from './ProblemList.tsx';

const IGNORED_SHOWN = 5;

const close = (): void => useDialogs.setState(({ reports }) => ({ reports: reports.slice(1) }));

/** What a drop loaded, what still waits, and what was wrong. */
export function ReportDialog({ report }: { readonly report: DropReport }): ReactNode {
  const text = useText();
  const { categories, models, problems, ignored } = report;
  const isEmpty = categories.length + models.length === 0;
  const some =
    ignored.slice(0, IGNORED_SHOWN).join(', ') + (ignored.length > IGNORED_SHOWN ? ', …' : '');
  return (
    <Dialog
      title={text(
        isEmpty
          ? { en: 'Nothing was imported', ja: '何も読み込めませんでした' }
          : { en: 'Import finished', ja: '読み込みが終わりました' },
      )}
      onClose={close}
      footer={
        <button className="button primary" onClick={close}>
          {text({ en: 'Close', ja: '閉じる' })}
        </button>
      }
    >
      {isEmpty && problems.length === 0 && (
        <p>
          {text({
            en: 'Drop a SHINRA folder, or its _dist.json file and its pages as HTML, plain text or tokens.',
            ja: '森羅のフォルダ、または _dist.json とページ（HTML・プレーンテキスト・トークン）をドロップしてください。',
          })}
        </p>
      )}
      {categories.map((category) => (
        <CategorySummary key={category.name} {...category} />
      ))}
      {models.map(({ id, category, encoder }) => (
        <p key={id} className="notice">
          {text({
            en: `The model (${encoder.name}) is now the current one for ${category}.`,
            ja: `モデル（${encoder.name}）を ${category} の現在のモデルにしました。`,
          })}
        </p>
      ))}
      {problems.length > 0 && (
        <>
          <h3>
            {text({
              en: counted(problems.length, 'problem'),
              ja: `問題 ${formatCount(problems.length)} 件`,
            })}
          </h3>
          <ProblemList problems={problems} />
        </>
      )}
      {ignored.length > 0 && (
        <p className={`muted ${styles.ignored}`}>
          {text({
            en: `Skipped ${counted(ignored.length, 'other file')}: ${some}`,
            ja: `対象外のファイル ${formatCount(ignored.length)} 件を飛ばしました: ${some}`,
          })}
        </p>
      )}
    </Dialog>
  );
}

function CategorySummary(report: CategoryReport): ReactNode {
  const text = useText();
  return (
    <>
      <h3>{report.name}</h3>
      <Figures
        figures={[
          [text({ en: 'New pages', ja: '新しいページ' }), formatCount(report.newPages)],
          [text({ en: 'Updated pages', ja: '更新したページ' }), formatCount(report.changedPages)],
          [text({ en: 'New labels', ja: '新しいラベル' }), formatCount(report.newLabels)],
          [text({ en: 'Labels set aside', ja: '保留したラベル' }), formatCount(report.setAside)],
        ]}
      />
      {waitingFor(report).map((message) => (
        <p key={message.en} className="notice warning">
          {text(message)}
        </p>
      ))}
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
      en: 'These pages have no category yet. Drop the _dist.json file that they belong to.',
      ja: 'これらのページはカテゴリが未定です。対応する _dist.json をドロップしてください。',
    },
  ].filter((message) => message !== false);
}
