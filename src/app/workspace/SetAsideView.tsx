import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactNode } from 'react';
import type { Problem } from '../../corpus/problem.ts';
import type { PageSummary } from '../../jobs/store.ts';
import { store } from '../store.ts';
import { ProblemList } from '../files/ProblemList.tsx';
import { useText } from '../i18n/index.ts';
import { Section } from '../ui/Section.tsx';
import type { ViewProps } from './view-props.ts';

export function SetAsideView({ category: { name: category }, pages }: ViewProps): ReactNode {
  const text = useText();
  const problems = useLiveQuery(() => readSetAside(category, pages), [category, pages]);
  return (
    <main className="view">
      <Section
        title={text({ en: 'Labels set aside', ja: '保留したラベル' })}
        intro={text({
          en: 'These imported labels do not fit their pages, so they are neither shown nor trained on. Check that the labels and the pages are from the same edition, or mark the values by hand.',
          ja: 'これらのラベルはページの本文と一致しないため、表示にも学習にも使っていません。ラベルとページが同じ版のものか確かめるか、値を手で付け直してください。',
        })}
      >
        {problems?.length === 0 && <p>{text({ en: 'There are none.', ja: 'ありません。' })}</p>}
        {problems && problems.length > 0 && <ProblemList problems={problems} />}
      </Section>
    </main>
  );
}

async function readSetAside(category: string, pages: readonly PageSummary[]): Promise<Problem[]> {
  const affected = pages.filter(({ setAside }) => setAside > 0);
  const labels = await Promise.all(affected.map(({ id }) => store.labels(category, id)));
  return labels
    .flatMap((page) => page?.setAside ?? [])
    .map(({ record: { file, line }, cause }) => ({ file, line, cause }));
}
