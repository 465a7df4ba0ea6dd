import { useLiveQuery } from 'dexie-react-hooks';
import { useId, type ReactNode } from 'react';
import type { Message } from '../../corpus/problem.ts';
import { canLearnOn } from '../../jobs/learning/prior.ts';
import type { Manifest } from '../../model/manifest.ts';
import {
  changeLearningSettings,
  learningSettings,
  summaryRows,
} from '../../storage/learning-rows.ts';
import { useText } from '../i18n/index.ts';
import { store } from '../store.ts';
import { Failure } from '../ui/Failure.tsx';
import { counted, formatCount } from '../ui/format.ts';
import { startLearner, useLearner } from './learner.ts';
import styles from './learning.module.css';

interface Props {
  readonly category: string;
  readonly model: Manifest | null;
}

const TITLE = { en: 'Learning', ja: '自動学習' };
const STATES = {
  failed: { en: 'Stopped', ja: '停止' },
  suggesting: { en: 'Suggesting', ja: '予測中' },
  learning: { en: 'Updating', ja: '更新中' },
  on: { en: 'On', ja: 'オン' },
  off: { en: 'Off', ja: 'オフ' },
};

/** A quiet sign of what the learner does, which opens its switch. */
export function LearningStatus({ category, model }: Props): ReactNode {
  const text = useText();
  const id = useId();
  const { activity, failure } = useLearner();
  const isOn = useLiveQuery(
    async () => (await learningSettings(store.db, category)).isOn,
    [category],
  );
  const summary = useLiveQuery(
    async () => summaryRows.get(store.db, category, model?.id),
    [category, model?.id],
  );
  if (isOn === undefined) return null;
  const canLearn = !model || canLearnOn(model);
  const resting = isOn && canLearn ? 'on' : 'off';
  const working = activity === 'preparing' ? undefined : activity;
  const state = failure ? 'failed' : (working ?? resting);

  return (
    <>
      <button
        className={`button quiet small ${styles.status}`}
        data-state={state}
        popoverTarget={id}
      >
        {text(TITLE)}: {text(STATES[state])}
      </button>
      <div
        id={id}
        popover="auto"
        role="group"
        aria-label={text(TITLE)}
        className={styles.panel}
        // The page behind has shortcuts of its own.
        onKeyDown={(event) => event.stopPropagation()}
      >
        <label>
          <input
            type="checkbox"
            role="switch"
            checked={isOn}
            onChange={({ target }) =>
              void changeLearningSettings(store.db, category, { isOn: target.checked })
            }
          />
          {text({ en: 'Learn from my corrections', ja: '修正から学習する' })}
        </label>
        <p className="muted">{text(explanation(isOn, canLearn, model !== null, summary?.pages))}</p>
        <Failure cause={failure} />
        {failure && (
          <button className="button small" onClick={() => startLearner(category)}>
            {text({ en: 'Try again', ja: 'やり直す' })}
          </button>
        )}
      </div>
    </>
  );
}

function explanation(isOn: boolean, canLearn: boolean, hasModel: boolean, pages = 0): Message {
  if (!canLearn) {
    return {
      en: 'The current model cannot learn as you go: it was imported, or uses the reference method. Train one with the default method.',
      ja: '現在のモデルは、読み込んだものかリファレンス手法のものなので、作業しながらの学習はできません。標準の手法で学習してください。',
    };
  }
  if (!isOn) {
    return {
      en: `Suggestions come from ${hasModel ? 'the saved model' : 'infobox rows'} alone. What was learnt is kept for when you switch it on again.`,
      ja: `候補は${hasModel ? '保存済みのモデル' : '基礎情報の行'}だけから作ります。学習した内容は残り、オンに戻すと再び使われます。`,
    };
  }
  if (pages === 0) {
    return {
      en: 'Mark a page done, and the next pages get better suggestions. Saved models stay as they are.',
      ja: 'ページを完了にすると、次のページから候補が良くなります。保存済みのモデルは変わりません。',
    };
  }
  return {
    en: `Has learnt from ${counted(pages, 'page')}. Other pages get new suggestions as you open them, or with “Predict all targets”.`,
    ja: `${formatCount(pages)} ページから学習しました。ほかのページの候補は、開いたときか「全対象ページを予測」で更新されます。`,
  };
}
