import { useEffect, useMemo, useState } from 'react';
import { messageOf, type Message } from '../../corpus/problem.ts';
import type { Suggestion } from '../../corpus/span.ts';
import { afterMerges } from '../../jobs/attributes.ts';
import { placeCandidates, type PlacedCandidate } from '../../review/candidates.ts';
import { pageCandidates } from '../learning/learner.ts';
import type { OpenPage } from './open-page.ts';

export interface Candidates {
  readonly spans: readonly PlacedCandidate[];
  readonly failure?: Message;
}

/** Someone who has used the candidates on one page will on the next, so they are fetched ahead. */
let wereWanted = false;

/** Every span that the model thinks possible. Undefined until they are wanted and have come. */
export function useCandidates(open: OpenPage, isWanted: boolean): Candidates | undefined {
  const { category, pageId, page, schema, suggested } = open;
  const [answer, setAnswer] = useState<{ spans: readonly Suggestion[]; failure?: Message }>();
  const [isAsked, setIsAsked] = useState(wereWanted);
  if (isWanted && !isAsked) setIsAsked(true);

  useEffect(() => {
    if (!isAsked || !suggested) return;
    wereWanted = true;
    let isCurrent = true;
    void pageCandidates(category, pageId)
      .then(
        (spans) => ({ spans }),
        (error) => ({ spans: [], failure: messageOf(error) }),
      )
      .then((fresh) => isCurrent && setAnswer(fresh));
    return () => {
      isCurrent = false;
    };
  }, [isAsked, category, pageId, suggested]);

  return useMemo(
    () => answer && { ...answer, spans: placeCandidates(page, afterMerges(schema, answer.spans)) },
    [answer, page, schema],
  );
}
