/** What stands in for the scores when there are no predictions to take them from. */
import type { ReactNode } from 'react';
import type { Message } from '../../corpus/problem.ts';
import type { Category } from '../../jobs/store.ts';
import type { Manifest } from '../../model/manifest.ts';
import type { Trials } from '../../workers/tasks.ts';
import { useText } from '../i18n/index.ts';
import { startJob, useIsBusy } from '../jobs/state.ts';
import { Empty } from '../ui/Empty.tsx';
import { counted, formatCount } from '../ui/format.ts';
import { describeStored } from './describe.ts';
import styles from './scores.module.css';
import { ScoreTable } from './ScoreTable.tsx';

const TOO_FEW_PAGES = {
  en: 'There were too few labelled pages to hold any out. Add more, and train again.',
  ja: 'ラベル付きページが少なく、評価用に取り分けられませんでした。ページを増やして学習し直してください。',
};
const NO_GOLD = {
  en: 'No page has gold labels yet. Add a _dist file, or review pages and mark them done.',
  ja: '正解のあるページがまだありません。_dist ファイルを追加するか、ページを確認して完了にしてください。',
};
const NO_COMMON_PAGE = {
  en: 'It covers no page that has gold labels. Review some of its pages and mark them done, or score it against an answers file below.',
  ja: '正解のあるページが含まれていません。含まれるページを確認して完了にするか、下で正解ファイルと照らして採点してください。',
};
const FILE_TOO_OLD = {
  en: 'This model’s file does not hold its predictions. Train again to see errors and try thresholds.',
  ja: 'このモデルのファイルには予測結果が入っていません。誤りの一覧やしきい値の調整には、学習し直してください。',
};
const PAGES_ELSEWHERE = {
  en: 'The pages that scored it have no such gold here. Add them, or choose the corrected gold, to see errors and try thresholds.',
  ja: '採点に使ったページの正解がここにはありません。誤りの一覧やしきい値の調整には、それらのページを追加するか、修正後の正解を選んでください。',
};

interface Props {
  readonly category: Category;
  /** Null when a result set is scored. */
  readonly model: Manifest | null;
  readonly trials: Trials | null;
}

export function NoTrials({ category, model, trials }: Props): ReactNode {
  const text = useText();
  if (model?.heldOut) {
    const { scores, intervals } = model.heldOut;
    return (
      <>
        <p className="muted">{text(describeStored(model, model.heldOut))}</p>
        <ScoreTable {...{ category, scores, intervals }} />
        <p className="notice">{text(trials ? PAGES_ELSEWHERE : FILE_TOO_OLD)}</p>
      </>
    );
  }
  const hasGold = trials !== null && trials.others > 0;
  if (model?.importedFrom && hasGold) return null;
  const advice: Message =
    model && !model.importedFrom ? TOO_FEW_PAGES : hasGold ? NO_COMMON_PAGE : NO_GOLD;
  const title = model
    ? { en: 'This model has no score', ja: 'このモデルにはスコアがありません' }
    : { en: 'This result has no score', ja: 'この結果にはスコアがありません' };
  return <Empty title={text(title)} advice={text(advice)} />;
}

interface PredictProps {
  readonly category: string;
  readonly model: Manifest;
  /** The gold pages that it has not predicted. */
  readonly pages: number;
  readonly onEnd: () => void;
}

export function PredictGold({ category, model, pages, onEnd }: PredictProps): ReactNode {
  const text = useText();
  const isBusy = useIsBusy('prediction');
  const predict = (): Promise<void> =>
    startJob('prediction', { en: 'Scoring the model', ja: 'モデルの採点' }, (run) =>
      run('predictGoldPages', { category, modelId: model.id }),
    ).then(onEnd);
  return (
    <div className={`notice ${styles.offer}`}>
      <p>
        {text({
          en: `This model was trained elsewhere. It can be scored on ${counted(pages, 'reviewed page')} that it has not predicted yet, though it may have been trained on them.`,
          ja: `外部で学習されたモデルです。未予測の確認済みページ ${formatCount(pages)} 件で採点できますが、それらを学習に使っている可能性があります。`,
        })}
      </p>
      <button className="button primary" disabled={isBusy} onClick={predict}>
        {text({ en: 'Predict and score', ja: '予測して採点' })}
      </button>
    </div>
  );
}
