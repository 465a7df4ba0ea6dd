import { useMemo, useState, type RefObject } from 'react';
import type { TextIndex, TextRange } from '../../corpus/offsets.ts';
import { compareSpans, spanKey } from '../../corpus/span.ts';
import { isInArticle } from '../../review/article-parts.ts';
import { nudgeEdge, type Edge } from '../../review/edges.ts';
import { accept, add, move, reject } from '../../review/edit.ts';
import { lineBeside, nudgeByWord, wordAfter, wordBeside } from '../../review/words.ts';
import type { Route } from '../route.ts';
import { perform } from './history.ts';
import type { TextPane } from './MarkedText.tsx';
import type { PlacedMark } from './marks.ts';
import type { OpenPage, PageAddress } from './open-page.ts';
import { useCandidates, type Candidates } from './use-candidates.ts';
import { useCursor, type Cursor } from './use-cursor.ts';
import { useMarks, type PageMarks } from './use-marks.ts';
import { deselect, select, showAttributes, useView } from './view.ts';

/** What is open over the page, and has the keys. */
export type Overlay = 'picker' | 'finder' | 'pageOccurrences' | 'categoryOccurrences' | 'keys';

/** The open page as the panes show it, and what the reviewer can do to it. */
export interface Review extends PageAddress, PageMarks, Cursor, Pick<OpenPage, 'page' | 'schema'> {
  /** Whether the suggestions have been read, even if there are none. */
  readonly isSuggested: boolean;
  readonly hidden: ReadonlySet<string>;
  /** The marks without those that the reviewer has hidden. */
  readonly visible: readonly PlacedMark[];
  readonly candidates?: Candidates;
  readonly showDoubtful: boolean;
  readonly lastAdded?: string;
  readonly overlay?: Overlay;
  readonly setOverlay: (overlay: Overlay | undefined) => void;
  /** Whether the view of the text has a range. */
  readonly shows: (range: TextRange) => boolean;
  /** Where a search starts: at the cursor, or else at the top of the screen. */
  readonly startIndex: () => TextIndex;
  /** Selects the next or previous span, going round at the ends. */
  readonly step: (direction: 1 | -1, among: 'spans' | 'suggestions') => void;
  /** Selects the next or previous word, or the first word of such a line. */
  readonly stepText: (direction: 1 | -1, unit: 'word' | 'line') => void;
  readonly decide: (verdict: 'accept' | 'reject', marks: readonly PlacedMark[]) => void;
  /** Accepts a span that the model thought of and did not suggest. */
  readonly adopt: (mark: PlacedMark) => void;
  readonly resize: (range: TextRange) => void;
  readonly nudge: (edge: Edge, step: 1 | -1, unit: 'character' | 'word') => void;
  readonly startAdding: (range: TextRange) => void;
  /** Gives the draft or the selected span an attribute. */
  readonly pick: (attribute: string) => void;
}

const NONE: ReadonlySet<string> = new Set();

export function useReview(open: OpenPage, route: Route, pane: RefObject<TextPane | null>): Review {
  const { category, pageId, page, schema } = open;
  const { source } = page.text;
  const showRejected = useView((view) => view.showRejected);
  const showDoubtful = useView((view) => view.showDoubtful);
  const hidden = useView((view) => view.hidden.get(category)) ?? NONE;
  const [overlay, setOverlay] = useState<Overlay>();
  const [lastAdded, setLastAdded] = useState<string>();
  const reviewed = useMarks(open);
  const cursor = useCursor(open, reviewed.marks, route);
  const candidates = useCandidates(
    open,
    showDoubtful || overlay === 'picker' || overlay === 'finder',
  );
  const { selected, draft, range, choose, setDraft } = cursor;

  const { marks } = reviewed;
  const visible = useMemo(
    () =>
      marks.filter(
        (mark) =>
          mark === selected ||
          (!hidden.has(mark.attribute) && (showRejected || mark.status !== 'rejected')),
      ),
    [marks, selected, hidden, showRejected],
  );
  const shows = (some: TextRange): boolean =>
    cursor.textView !== 'article' || isInArticle(page, some);
  const startIndex = (): TextIndex => range?.start ?? pane.current!.topIndex();
  const resize = (to: TextRange | undefined): void => {
    if (!range || !to) return;
    if (!selected) return setDraft(to);
    perform(open, move(reviewed, selected, { ...selected, ...page.text.positions(to) }));
  };

  return {
    ...reviewed,
    ...cursor,
    ...{ category, pageId, page, schema, hidden, visible, candidates, showDoubtful },
    ...{ lastAdded, overlay, setOverlay, shows, startIndex, resize },
    isSuggested: open.suggested !== undefined,

    step(direction, among) {
      const here = selected ?? (draft && { attribute: '', ...page.text.positions(draft) });
      const stops = visible.filter(({ status }) => among === 'spans' || status === 'suggested');
      if (direction < 0) stops.reverse();
      const ahead = here && stops.find((mark) => compareSpans(mark, here) * direction > 0);
      const next = ahead ?? stops.find((mark) => mark !== selected);
      if (next) choose(next);
    },

    stepText(direction, unit) {
      const beside = { word: wordBeside, line: lineBeside }[unit];
      let next = range ? beside(source, range, direction) : wordAfter(source, startIndex());
      while (next && !shows(next)) next = beside(source, next, direction);
      if (!next) return;
      deselect();
      setDraft(next);
    },

    decide(verdict, chosen) {
      perform(open, { accept, reject }[verdict](reviewed, chosen));
    },

    adopt(mark) {
      const known = marks.find(({ key }) => key === mark.key);
      perform(open, accept(reviewed, [known ?? mark]));
      choose(mark);
    },

    nudge(edge, step, unit) {
      const nudged = { character: nudgeEdge, word: nudgeByWord }[unit];
      resize(range && nudged(source, range, edge, step));
    },

    startAdding(text) {
      deselect();
      setDraft(text);
      setOverlay('picker');
    },

    pick(attribute) {
      setOverlay(undefined);
      if (hidden.has(attribute)) showAttributes(category, [attribute], true);
      if (selected) return perform(open, move(reviewed, selected, { ...selected, attribute }));
      const span = { attribute, ...page.text.positions(draft!) };
      setLastAdded(attribute);
      perform(open, add(reviewed, span));
      select(open, spanKey(span));
    },
  };
}
