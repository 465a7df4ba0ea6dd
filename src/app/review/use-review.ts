import { useMemo, useState } from 'react';
import type { TextRange } from '../../corpus/offsets.ts';
import type { Page } from '../../corpus/page.ts';
import { compareSpans } from '../../corpus/span.ts';
import { nudgeEdge, type Edge } from '../../review/edges.ts';
import { accept, add, move, reject } from '../../review/edit.ts';
import { shownMarks } from '../../review/merge.ts';
import { articleShows } from './draw.ts';
import { afterUnsaved, perform, useHistory } from './history.ts';
import { attributeHues, placeMark, type PlacedMark } from './marks.ts';
import { samePage, type OpenPage } from './open-page.ts';
import { deselect, select, showAttributes, useView } from './view.ts';

/** Text that waits for an attribute: a new span, or `mark` to be relabelled. */
export interface Picking {
  readonly range: TextRange;
  readonly mark?: PlacedMark;
  /** The attribute to offer first. */
  readonly attribute?: string;
}

/** The open page as the panes show it, and what the reviewer can do to it. */
export interface Review {
  readonly category: string;
  readonly page: Page;
  /** The category's attributes, then any others that the page's spans have. */
  readonly attributes: readonly string[];
  readonly hues: ReadonlyMap<string, number>;
  readonly hidden: ReadonlySet<string>;
  /** In reading order. `visible` leaves out those that the reviewer has hidden. */
  readonly marks: readonly PlacedMark[];
  readonly visible: readonly PlacedMark[];
  readonly selected?: PlacedMark;
  /** Changes with every choice of a span, even the same one. */
  readonly selection: unknown;
  readonly picking?: Picking;
  readonly plainLines: boolean;
  readonly showLines: (plainLines: boolean) => void;
  readonly choose: (mark: PlacedMark) => void;
  /** Selects the next or previous span, going round at the ends. */
  readonly step: (direction: 1 | -1, among: 'spans' | 'suggestions') => void;
  readonly decide: (verdict: 'accept' | 'reject', marks: readonly PlacedMark[]) => void;
  readonly resize: (range: TextRange) => void;
  readonly nudge: (edge: Edge, step: 1 | -1) => void;
  readonly startAdding: (range: TextRange) => void;
  readonly startRelabelling: () => void;
  readonly pick: (attribute: string) => void;
  readonly stopPicking: () => void;
}

const NONE: ReadonlySet<string> = new Set();

export function useReview(open: OpenPage): Review {
  const { category, page } = open;
  const view = useView();
  const unsaved = useHistory((history) => history.unsaved);
  const [picking, setPicking] = useState<Picking>();
  const [lastAdded, setLastAdded] = useState<string>();
  /** The lines are shown, on this page alone, to reach a span that the article lacks. */
  const [detour, setDetour] = useState(false);

  const reviewed = useMemo(() => {
    const annotations = afterUnsaved(open, open, unsaved);
    const { decisions } = annotations;
    const marks = shownMarks(annotations).map((mark) => placeMark(open.page.text, mark));
    const attributes = [...new Set([...open.attributes, ...marks.map((mark) => mark.attribute)])];
    return { decisions, marks, attributes, hues: attributeHues(attributes) };
  }, [open, unsaved]);
  const { marks, attributes, hues } = reviewed;

  const hidden = view.hidden.get(category) ?? NONE;
  const selection = view.selection && samePage(view.selection, open) ? view.selection : undefined;
  const selected = marks.find(({ key }) => key === selection?.key);
  const visible = marks.filter(
    (mark) =>
      mark === selected ||
      (!hidden.has(mark.attribute) && (view.showRejected || mark.status !== 'rejected')),
  );

  const choose = (mark: PlacedMark): void => {
    select(open, mark.key);
    if (mark.quote && !articleShows(page, mark.range)) setDetour(true);
  };
  const resize = (range: TextRange | undefined): void => {
    if (!selected?.quote || !range) return;
    perform(open, move(reviewed, selected, { ...selected, ...page.text.positions(range) }));
  };

  return {
    category,
    page,
    attributes,
    hues,
    hidden,
    marks,
    visible,
    selected,
    selection,
    picking,
    choose,
    resize,
    plainLines: view.plainLines || detour || !page.layout,

    showLines(plainLines) {
      useView.setState({ plainLines });
      setDetour(false);
    },

    step(direction, among) {
      const stops = visible.filter(({ status }) => among === 'spans' || status === 'suggested');
      if (direction < 0) stops.reverse();
      const ahead = selected && stops.find((mark) => compareSpans(mark, selected) * direction > 0);
      const next = ahead ?? stops.find((mark) => mark !== selected);
      if (next) choose(next);
    },

    decide(verdict, chosen) {
      perform(open, { accept, reject }[verdict](reviewed, chosen));
    },

    nudge(edge, step) {
      resize(selected && nudgeEdge(page.text.source, selected.range, edge, step));
    },

    startAdding(range) {
      deselect();
      setPicking({ range, attribute: lastAdded });
    },

    startRelabelling() {
      if (!selected) return;
      choose(selected);
      setPicking({ range: selected.range, mark: selected, attribute: selected.attribute });
    },

    pick(attribute) {
      const { range, mark } = picking!;
      setPicking(undefined);
      showAttributes(category, [attribute], true);
      if (mark) return perform(open, move(reviewed, mark, { ...mark, attribute }));
      setLastAdded(attribute);
      perform(open, add(reviewed, { attribute, ...page.text.positions(range) }));
    },

    stopPicking: () => setPicking(undefined),
  };
}
