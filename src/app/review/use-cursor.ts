import { useEffectEvent, useLayoutEffect, useState } from 'react';
import type { CodePoints, Position, TextRange } from '../../corpus/offsets.ts';
import type { Page } from '../../corpus/page.ts';
import { isInArticle } from '../../review/article-parts.ts';
import { navigate, type Route } from '../route.ts';
import type { PlacedMark } from './marks.ts';
import { samePage, type OpenPage } from './open-page.ts';
import { deselect, pageRoute, select, textViewOf, useView, type TextView } from './view.ts';

/** Where the reviewer is on a page: on a span, or on text that is no span yet, and in which view. */
export interface Cursor {
  readonly selected?: PlacedMark;
  readonly draft?: TextRange;
  /** That of the draft or of the selected span. */
  readonly range?: TextRange;
  /** Changes with every choice of a span, even the same one. */
  readonly selection: unknown;
  readonly textView: TextView;
  readonly showText: (view: TextView) => void;
  readonly choose: (mark: PlacedMark) => void;
  /** Without a range, it goes back to the span that was selected before. */
  readonly setDraft: (range: TextRange | undefined) => void;
  readonly clear: () => void;
}

export function useCursor(open: OpenPage, marks: readonly PlacedMark[], route: Route): Cursor {
  const { page } = open;
  const chosen = useView((view) => view.selection);
  /** A draft lasts until a span is chosen, by whatever means. */
  const [drafted, setDrafted] = useState<{ range: TextRange; after: unknown }>();
  /** The lines are shown, on this page alone, to reach a span that the article lacks. */
  const [detour, setDetour] = useState(false);

  const selection = chosen && samePage(chosen, open) ? chosen : undefined;
  const draft = drafted?.after === chosen ? drafted?.range : undefined;
  const selected = draft ? undefined : marks.find(({ key }) => key === selection?.key);

  const reach = (range: TextRange): void => {
    if (range.start < range.end && !isInArticle(page, range)) setDetour(true);
  };
  const choose = (mark: PlacedMark): void => {
    select(open, mark.key);
    reach(mark.range);
  };
  const setDraft = (range: TextRange | undefined): void =>
    setDrafted(range && { range, after: useView.getState().selection });
  const clear = (): void => {
    deselect();
    setDrafted(undefined);
  };

  const params = route.pageId === open.pageId ? route.params : undefined;
  const link = params?.span ?? params?.range;
  const linked = marks.find(({ key }) => key === link);
  // A linked suggestion may not have been read yet.
  const isLinkReady = linked !== undefined || open.suggested !== undefined;
  const followLink = useEffectEvent((to: string) => {
    if (linked) return choose(linked);
    const range = rangeOfLink(page, to);
    if (!range) return;
    setDraft(range);
    reach(range);
  });
  useLayoutEffect(() => {
    // eslint-disable-next-line react-hooks/set-state-in-effect -- The address is outside React.
    if (link && isLinkReady) followLink(link);
  }, [link, isLinkReady]);

  const asked = textViewOf(route);
  return {
    selected,
    draft,
    range: draft ?? (selected?.quote ? selected.range : undefined),
    selection,
    textView: asked === 'article' && (detour || !page.layout) ? 'lines' : asked,
    showText(view) {
      setDetour(false);
      navigate(pageRoute(open, view));
    },
    choose,
    setDraft,
    clear,
  };
}

/** The text that a link names: a span's key, or its `3:10-3:14` alone. */
function rangeOfLink({ text }: Page, link: string): TextRange | undefined {
  const numbers = /^(\d+):(\d+)-(\d+):(\d+)/.exec(link)?.map(Number);
  if (!numbers) return undefined;
  const at = (nth: number): Position => ({
    line: numbers[nth],
    offset: numbers[nth + 1] as CodePoints,
  });
  const range = text.indexes({ start: at(1), end: at(3) });
  return range && range.start < range.end ? range : undefined;
}
