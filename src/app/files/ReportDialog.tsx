import type { ReactNode } from 'react';
import { useDialogs, type DropReport } from '../dialogs.ts';
import { useText } from '../i18n/index.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { counted, formatCount } from '../ui/format.ts';
import styles from './files.module.css';
import { ProblemList } from './ProblemList.tsx';
import { CategorySummary, DumpSummary, referenceNotes, ResultSummary } from './Summaries.tsx';

const IGNORED_SHOWN = 5;

const close = (): void => useDialogs.setState(({ reports }) => ({ reports: reports.slice(1) }));

/** What a drop loaded, what still waits, and what was wrong. */
export function ReportDialog({ report }: { readonly report: DropReport }): ReactNode {
  const text = useText();
  const { categories = [], results = [], dumps = [], models, ignored = [] } = report;
  const problems = [...(report.problems ?? []), ...dumps.flatMap((dump) => dump.problems)];
  const kept = referenceNotes(report);
  const articles = dumps.some(
    (dump) => dump.newPages + dump.changedPages + dump.unchangedPages > 0,
  );
  const isEmpty =
    !articles && categories.length + results.length + models.length + kept.length === 0;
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
      isDismissPrimary
    >
      {isEmpty && problems.length + dumps.length === 0 && (
        <p>
          {text({
            en: 'Drop a SHINRA folder or archive, its _dist.json file and pages, a result file, or a Wikipedia dump.',
            ja: '森羅のフォルダやアーカイブ、_dist.json とページ、結果ファイル、または Wikipedia のダンプをドロップしてください。',
          })}
        </p>
      )}
      {categories.map((category) => (
        <CategorySummary key={category.name} {...category} />
      ))}
      {dumps.length > 0 && <DumpSummary dumps={dumps} />}
      {results.map((result, nth) => (
        <ResultSummary key={nth} {...result} />
      ))}
      {kept.map((message) => (
        <p key={message.en} className="notice">
          {text(message)}
        </p>
      ))}
      {models.map(({ id, category, encoder, importedFrom }) => (
        <p key={id} className="notice">
          {text({
            en: `The model (${encoder.name}) is now the current one for ${category}.`,
            ja: `モデル（${encoder.name}）を ${category} の現在のモデルにしました。`,
          })}
          {importedFrom &&
            text({
              en: ' Scores shows its errors on the labelled pages.',
              ja: 'ラベル付きページでの誤りは「スコア」で確認できます。',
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
