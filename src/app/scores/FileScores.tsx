import { useMemo, useState, type ReactNode } from 'react';
import type { ResultScores } from '../../jobs/score.ts';
import { PickButton } from '../files/PickButton.tsx';
import { ProblemList } from '../files/ProblemList.tsx';
import { useText } from '../i18n/index.ts';
import { useTask } from '../jobs/use-task.ts';
import { Failure } from '../ui/Failure.tsx';
import { counted, formatCount } from '../ui/format.ts';
import { ProgressBar } from '../ui/ProgressBar.tsx';
import { Section } from '../ui/Section.tsx';
import styles from './scores.module.css';
import { ScoreTable } from './ScoreTable.tsx';

const KINDS = [
  ['text', { en: 'By text offsets', ja: 'テキストのオフセットで採点' }],
  ['html', { en: 'By HTML offsets', ja: 'HTML のオフセットで採点' }],
] as const;

/** Any result file against any answers file, or against the category's labels. */
export function FileScores({ category }: { readonly category: string }): ReactNode {
  const text = useText();
  const [result, setResult] = useState<File>();
  const [answers, setAnswers] = useState<File>();
  const request = useMemo(
    () => result && { category, result, answers },
    [category, result, answers],
  );
  const { value, failure } = useTask('score', request);
  return (
    <Section
      title={text({ en: 'Score a result file', ja: '結果ファイルを採点する' })}
      intro={text({
        en: 'By the rules of the official scorer, which compares offsets and not the quoted text.',
        ja: '公式の採点器と同じ規則で、引用テキストではなくオフセットだけを比べます。',
      })}
    >
      <div className={styles.sides}>
        <PickButton pick="file" onPick={([{ blob }]) => setResult(blob)}>
          {text({ en: 'Choose the result', ja: '結果を選ぶ' })}
        </PickButton>
        <p>{result?.name ?? text({ en: 'None chosen', ja: '未選択' })}</p>
        <PickButton pick="file" onPick={([{ blob }]) => setAnswers(blob)}>
          {text({ en: 'Choose the answers', ja: '正解を選ぶ' })}
        </PickButton>
        <p>
          {answers?.name ??
            text({
              en: `The imported labels of ${category}`,
              ja: `${category} の読み込み済みラベル`,
            })}
          {answers && (
            <button className="button quiet small" onClick={() => setAnswers(undefined)}>
              {text({ en: 'Use the imported labels', ja: '読み込み済みラベルに戻す' })}
            </button>
          )}
        </p>
      </div>
      {request && !value && !failure && <ProgressBar />}
      <Failure cause={failure} />
      {value && <Result scores={value} />}
    </Section>
  );
}

function Result({ scores }: { readonly scores: ResultScores }): ReactNode {
  const text = useText();
  const { ignoredPages, ignoredAttributes, problems } = scores;
  return (
    <>
      {ignoredPages > 0 && (
        <p className="notice warning">
          {text({
            en: `Not scored: ${counted(ignoredPages, 'page')} that the answers lack.`,
            ja: `正解にない ${formatCount(ignoredPages)} ページは採点していません。`,
          })}
        </p>
      )}
      {ignoredAttributes.length > 0 && (
        <p className="notice warning">
          {text({
            en: `Not scored, since no answer has them: ${ignoredAttributes.join(', ')}`,
            ja: `正解にない属性は採点していません: ${ignoredAttributes.join('、')}`,
          })}
        </p>
      )}
      {problems.length > 0 && <ProblemList problems={problems} />}
      {KINDS.map(
        ([kind, title]) =>
          scores[kind] && (
            <ScoreTable
              key={kind}
              caption={text(title)}
              scores={scores[kind]}
              intervals={scores.intervals[kind]}
            />
          ),
      )}
    </>
  );
}
