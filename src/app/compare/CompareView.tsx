import { useMemo, useState, type ReactNode } from 'react';
import { agreementOf } from '../../review/agreement.ts';
import shared from '../deciding/deciding.module.css';
import { useJournal } from '../deciding/journal.ts';
import { LongList } from '../deciding/LongList.tsx';
import { useText } from '../i18n/index.ts';
import { useSteady, useTask } from '../jobs/use-task.ts';
import { href, type Route } from '../route.ts';
import { counted, formatCount, formatScore } from '../ui/format.ts';
import type { ViewProps } from '../workspace/view-props.ts';
import { ByAttribute } from './ByAttribute.tsx';
import styles from './compare.module.css';
import { ComparedPage } from './ComparedPage.tsx';
import { Overview } from './Overview.tsx';
import { ResultSets } from './ResultSets.tsx';
import { chooseSides, predictWith, useLabelSets, type LabelSet } from './sets.ts';

const ROW_HEIGHT = 48;

/** Two sets of labels side by side: their agreement, and each page's differences. */
export function CompareView(props: ViewProps): ReactNode {
  const sets = useLabelSets(props.category.name);
  return sets ? <Comparing {...props} sets={sets} /> : <main />;
}

function Comparing(props: ViewProps & { readonly sets: readonly LabelSet[] }): ReactNode {
  const { category, pages, model, sets } = props;
  const text = useText();
  const sides = chooseSides(sets, props.route.params, model);
  const [a, b] = [sides.a.id, sides.b.id];
  const { pageId, params: { attribute, span } = {} } = props.route;
  const route: Route = { ...props.route, params: { a, b, ...(attribute && { attribute }) } };

  // The pages keep their order while they are worked through. The overview counts again.
  const steps = useJournal(({ journal }) => journal.length);
  const [countedSteps, setCountedSteps] = useState(steps);
  if (!pageId && countedSteps !== steps) setCountedSteps(steps);
  const [predictions, setPredictions] = useState(0);
  const version = `${countedSteps} ${predictions} ${pages.length}`;
  const request = useSteady({ category: category.name, a, b, attribute, version });
  const task = useTask('compareSets', request);
  const predict = (set: LabelSet, ids: readonly string[]): void =>
    void predictWith(category.name, set, ids).then(() => setPredictions((count) => count + 1));

  const listed = useMemo(() => task.value?.pages ?? [], [task.value]);
  const titles = useMemo(() => new Map(pages.map(({ id, title }) => [id, title])), [pages]);
  const at = useMemo(() => listed.findIndex(({ id }) => id === pageId), [listed, pageId]);
  const [visited, setVisited] = useState({ request, unsettled: new Map<string, number>() });
  const unsettled = visited.request === request ? visited.unsettled : new Map<string, number>();
  const differing = (index: number): string | undefined =>
    listed[index]?.differences > 0 ? listed[index].id : undefined;

  const label = text({ en: 'Pages in both sets', ja: '両方にあるページ' });
  return (
    <div className={shared.panes}>
      <nav aria-label={label}>
        <a
          className={`${shared.row} ${styles.overviewLink}`}
          href={href({ ...route, pageId: undefined })}
          aria-current={!pageId}
        >
          <strong>{text({ en: 'Overview', ja: '全体' })}</strong>
        </a>
        <LongList label={label} items={listed} rowHeight={ROW_HEIGHT} current={at}>
          {(page) => (
            <a
              className={shared.row}
              href={href({ ...route, pageId: page.id })}
              aria-current={page.id === pageId}
            >
              <strong lang="ja">{titles.get(page.id)}</strong>
              <small className={styles.pageFigures}>
                <Standing
                  differences={page.differences}
                  left={unsettled.get(page.id) ?? page.unsettled}
                />
                <span title={text({ en: 'Agreement', ja: '一致度' })}>
                  {formatScore(agreementOf(page))}
                </span>
              </small>
            </a>
          )}
        </LongList>
      </nav>
      {pageId ? (
        <ComparedPage
          key={JSON.stringify([category.name, pageId, a, b, attribute, predictions])}
          {...{ category, route, pageId, sides, predict }}
          linkedSpan={span}
          nextPage={differing(at + 1)}
          previousPage={differing(at - 1)}
          isListed={(id) => listed.some((page) => page.id === id)}
          onUnsettled={(count) =>
            setVisited({ request, unsettled: new Map(unsettled).set(pageId, count) })
          }
        />
      ) : (
        <main className="view">
          <Overview {...{ category, route, pages, sets, sides, task, predict }} />
          <ResultSets {...{ category, route, sets }} />
          {task.value && (
            <ByAttribute {...{ category, route }} attributes={task.value.attributes} />
          )}
        </main>
      )}
    </div>
  );
}

function Standing({ differences, left }: { differences: number; left: number }): ReactNode {
  const text = useText();
  const [all, open] = [formatCount(differences), formatCount(left)];
  const words =
    differences === 0
      ? { en: 'The same', ja: '一致' }
      : left === differences
        ? { en: counted(differences, 'difference'), ja: `相違 ${all} 件` }
        : left === 0
          ? { en: `${all} settled`, ja: `${all} 件解決済み` }
          : { en: `${open} of ${all} unsettled`, ja: `未解決 ${open} / ${all}` };
  return <span>{text(words)}</span>;
}
