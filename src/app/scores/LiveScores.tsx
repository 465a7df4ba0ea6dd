import { useMemo, type ReactNode } from 'react';
import { ERROR_KINDS } from '../../extract/errors.ts';
import { scoreCounts } from '../../extract/score.ts';
import { stepOf, STEPS, type PageOutcome } from '../../extract/threshold.ts';
import type { Category } from '../../jobs/store.ts';
import type { Manifest } from '../../model/manifest.ts';
import type { Trials } from '../../workers/tasks.ts';
import { useText } from '../i18n/index.ts';
import { Figures } from '../ui/Figures.tsx';
import { formatCount, formatScore } from '../ui/format.ts';
import { KIND_NAMES, MEASURES } from './describe.ts';
import { ScoreTable } from './ScoreTable.tsx';
import { Threshold } from './Threshold.tsx';

interface Props {
  readonly category: Category;
  /** Null when a result set is scored. */
  readonly model: Manifest | null;
  readonly trials: Trials;
  readonly outcomes: readonly PageOutcome[];
  /** Absent while the source's own is in force. */
  readonly threshold: number | undefined;
  readonly onDrag: (threshold: number) => void;
}

/** The scores at the chosen threshold. */
export function LiveScores(props: Props): ReactNode {
  const { category, model, trials, outcomes, threshold, onDrag } = props;
  const text = useText();
  const scores = useMemo(() => scoreCounts(outcomes.map(({ counts }) => counts)), [outcomes]);
  const pairs = useMemo(() => outcomes.flatMap((outcome) => outcome.pairs), [outcomes]);
  const { own, hasConfidences } = useMemo(() => ownThreshold(trials), [trials]);
  return (
    <>
      <Figures
        figures={[
          ...(['precision', 'recall', 'f1'] as const).map(
            (measure) => [text(MEASURES[measure]), formatScore(scores.micro[measure])] as const,
          ),
          ...ERROR_KINDS.map((kind) => {
            const count = pairs.reduce((sum, pair) => sum + Number(pair.kind === kind), 0);
            return [text(KIND_NAMES[kind]), formatCount(count)] as const;
          }),
        ]}
      />
      {hasConfidences && (
        <Threshold
          category={category.name}
          pages={trials.pages}
          {...{ model, own, threshold, onDrag }}
        />
      )}
      <ScoreTable
        {...{ category, scores }}
        intervals={threshold === undefined ? trials.intervals : undefined}
      />
    </>
  );
}

/** About where the source drew the line. A file without confidences has no line to move. */
function ownThreshold({ pages }: Trials): { own: number; hasConfidences: boolean } {
  const candidates = pages.flatMap((page) => page.candidates);
  const least = candidates.reduce(
    (low, { confidence, suggested }) => (suggested ? Math.min(low, confidence) : low),
    1,
  );
  return {
    own: stepOf(least) / STEPS,
    hasConfidences: candidates.some(({ confidence }) => confidence < 1),
  };
}
