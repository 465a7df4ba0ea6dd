import type { ReactNode } from 'react';
import shared from '../deciding/deciding.module.css';
import { useLanguage, useText } from '../i18n/index.ts';
import { useJobs } from '../jobs/state.ts';
import { Empty } from '../ui/Empty.tsx';
import { counted, formatCount, formatDate } from '../ui/format.ts';
import type { ViewProps } from '../workspace/view-props.ts';
import styles from './check.module.css';
import { Findings } from './Findings.tsx';
import { CHECKING, downloadCorrections, startCheck } from './jobs.ts';
import { useStoredCheck } from './use-check.ts';

/** Likely mistakes and omissions in the imported labels. */
export function CheckView({ category, route, pages }: ViewProps): ReactNode {
  const text = useText();
  const language = useLanguage();
  const check = useStoredCheck(category.name);
  const isChecking = useJobs(({ jobs }) => jobs.some(({ title }) => title === CHECKING));
  const labelled = pages.filter(({ labels }) => labels > 0).length;
  if (check === undefined) return <main />;

  const size = check ? 'small' : '';
  const buttons = (
    <>
      <button
        className={`button ${size || 'primary'}`}
        disabled={isChecking || labelled < 2}
        onClick={() => void startCheck(category.name)}
      >
        {isChecking
          ? text({ en: 'Checking…', ja: '点検中…' })
          : check
            ? text({ en: 'Check again', ja: 'もう一度点検' })
            : text({ en: 'Check the labels', ja: 'ラベルを点検' })}
      </button>
      <button
        className={`button ${size}`}
        disabled={labelled === 0}
        onClick={() => void downloadCorrections(category.name)}
      >
        {text({ en: 'Download corrections', ja: '修正一覧をダウンロード' })}
      </button>
    </>
  );

  if (!check) {
    return (
      <main>
        <Empty
          title={text({
            en: 'Find likely mistakes in the imported labels',
            ja: '取り込んだラベルの誤りと漏れを探します',
          })}
          advice={text(
            labelled < 2
              ? {
                  en: 'Each labelled page is checked against the others, so at least two are needed. Drop a _dist file with its pages.',
                  ja: 'ラベル付きページどうしを照らし合わせるため、2 件以上必要です。_dist ファイルとそのページをドロップしてください。',
                }
              : {
                  en: `Each of the ${formatCount(labelled)} labelled pages is read by a quick model that learnt only from the others. Where the two disagree most, a label is likeliest to be wrong or missing. You can go on working meanwhile.`,
                  ja: `ラベル付きの ${formatCount(labelled)} ページそれぞれを、ほかのページだけで学習した軽量モデルに読ませます。食い違いが大きい箇所ほど、ラベルの誤りや漏れが疑われます。点検中もほかの作業を続けられます。`,
                },
          )}
        >
          {buttons}
        </Empty>
      </main>
    );
  }

  const when = formatDate(check.checkedAt, language);
  return (
    <main className={`${shared.column} ${styles.check}`}>
      <div className={styles.heading}>
        <h1>{text({ en: 'Check labels', ja: 'ラベルの点検' })}</h1>
        <p className="muted">
          {text({
            en: `${counted(check.labels, 'label')} on ${counted(check.pages, 'page')}, checked ${when}. The model errs too, the more so further down.`,
            ja: `${formatCount(check.pages)} ページのラベル ${formatCount(check.labels)} 件を ${when} に点検。下位ほどモデル側の誤りが増えます。`,
          })}
        </p>
        {buttons}
      </div>
      <Findings key={check.checkedAt} {...{ category, route }} all={check.findings} />
    </main>
  );
}
