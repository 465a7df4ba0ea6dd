import { useLiveQuery } from 'dexie-react-hooks';
import { useDeferredValue, useMemo, useState, type ReactNode } from 'react';
import { outcomeAt } from '../../extract/threshold.ts';
import type { Gold } from '../../jobs/audit/trials.ts';
import { under } from '../../storage/database.ts';
import type { TrialsRequest } from '../../workers/tasks.ts';
import { useText } from '../i18n/index.ts';
import { useTask } from '../jobs/use-task.ts';
import { NoModel } from '../models/NoModel.tsx';
import { store } from '../store.ts';
import { Failure } from '../ui/Failure.tsx';
import { ProgressBar } from '../ui/ProgressBar.tsx';
import { Section } from '../ui/Section.tsx';
import type { ViewProps } from '../workspace/view-props.ts';
import { describeTrials } from './describe.ts';
import { ErrorPage } from './ErrorPage.tsx';
import { Errors } from './Errors.tsx';
import { FileScores } from './FileScores.tsx';
import { LiveScores } from './LiveScores.tsx';
import { NoTrials, PredictGold } from './NoTrials.tsx';
import { ReviewProgress } from './ReviewProgress.tsx';
import styles from './scores.module.css';
import { SourceChoice } from './SourceChoice.tsx';

/** Its address holds `result`, `gold`, `threshold`, `kind` and `attribute`, and a page for its errors. */
export function ScoresView({ category, route, pages, model }: ViewProps): ReactNode {
  const text = useText();
  const { params = {}, pageId } = route;
  const { name } = category;
  const results = useLiveQuery(() => under(store.db.results, name).toArray(), [name]);
  const result =
    results?.find(({ id }) => id === params.result) ?? (model ? undefined : results?.at(0));
  const gold: Gold = params.gold === 'original' ? 'original' : 'corrected';

  // Counts the times that an imported model has predicted, each of which gives more to score.
  const [round, setRound] = useState(0);
  const [modelId, resultId, isKnown] = [model?.id, result?.id, results !== undefined];
  const request = useMemo((): (TrialsRequest & { round: number }) | undefined => {
    const source = resultId !== undefined ? { resultId } : modelId !== undefined && { modelId };
    return source && isKnown ? { category: name, source, gold, round } : undefined;
  }, [name, modelId, resultId, isKnown, gold, round]);
  const { value: trials, failure } = useTask('trials', request);

  // The address is written when the slider is let go, since browsers limit how often it may change.
  const [dragged, setDragged] = useState<{ route: unknown; threshold: number }>();
  const threshold = dragged?.route === route ? dragged.threshold : thresholdIn(params.threshold);
  const applied = useDeferredValue(threshold);
  const outcomes = useMemo(
    () => trials?.pages.map((page) => outcomeAt(page, applied)),
    [trials, applied],
  );

  const scored = result ? null : model;
  const hasPages = trials !== undefined && trials !== null && trials.pages.length > 0;
  const shown = hasPages ? outcomes : undefined;
  // The tabs carry the open page from view to view, so only a link to an error opens it here.
  const opened = params.span ? shown?.find(({ id }) => id === pageId) : undefined;
  return (
    <main className={styles.stack}>
      {/* It stays behind an open page, to be found as it was left. */}
      <div className="view" inert={opened !== undefined}>
        <ReviewProgress {...{ category, pages, model }} />
        <Section
          title={text({ en: 'Scores', ja: 'スコア' })}
          intro={hasPages ? text(describeTrials(trials, scored, gold)) : undefined}
          actions={
            request && (
              <SourceChoice
                {...{ model, result, gold }}
                results={results!}
                hasGold={trials !== null}
              />
            )
          }
        >
          {isKnown && !request && <NoModel />}
          {request && trials === undefined && !failure && <ProgressBar />}
          <Failure cause={failure} />
          {scored?.importedFrom && trials && trials.others > 0 && (
            <PredictGold
              category={name}
              model={scored}
              pages={trials.others}
              onEnd={() => setRound((old) => old + 1)}
            />
          )}
          {trials !== undefined && !hasPages && (
            <NoTrials {...{ category, trials }} model={scored} />
          )}
          {hasPages && shown && (
            <LiveScores
              {...{ category, trials, threshold }}
              model={scored}
              outcomes={shown}
              onDrag={(to) => setDragged({ route, threshold: to })}
            />
          )}
        </Section>
        {shown && <Errors {...{ category, route }} outcomes={shown} />}
        <FileScores category={name} />
      </div>
      {opened && (
        <ErrorPage
          key={opened.id}
          {...{ category, route }}
          outcome={opened}
          isModel={scored !== null}
        />
      )}
    </main>
  );
}

function thresholdIn(param: string | undefined): number | undefined {
  const threshold = Number(param ?? NaN);
  return threshold >= 0 && threshold <= 1 ? threshold : undefined;
}
