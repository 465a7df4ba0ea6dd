import { findBody } from './body.ts';
import { HtmlSource } from './html.ts';
import type { LayoutNode } from './layout.ts';
import { Lines, type CodePoints, type Range, type TextIndex, type TextRange } from './offsets.ts';
import { rebuildText } from './rebuilt-text.ts';

/** A token of SHINRA's tokenised distribution. Offsets count into its line. */
export interface Token extends Range<CodePoints> {
  /** As in `vocab.txt`, with any `##`. */
  readonly text: string;
}

/** What the user supplied for a page. Any one is enough. Line ends are `\n`. */
export interface PageSources {
  readonly html?: string;
  readonly plain?: string;
  /** One entry for each line of the plain text. */
  readonly tokens?: readonly (readonly Token[])[];
}

export interface Page {
  readonly id: string;
  readonly title: string;
  readonly text: Lines<TextIndex>;
  /** Text rebuilt from tokens has exact offsets, but its characters may differ from the source's. */
  readonly textFrom: 'plain' | 'html' | 'tokens';
  /** Present when there is HTML and it gives this text. */
  readonly html?: HtmlSource;
  /** The article's structure, without the site's menus. Present with `html`. */
  readonly layout?: LayoutNode;
  /** The article, without the site's scripts and menus. */
  readonly body: TextRange;
  readonly tokens?: PageSources['tokens'];
}

const TITLE_LINE = /^(.+) - (?:Wikipedia|jawiki)/m;
/** The `<title>` line comes before the first script. */
const TITLE_SEARCH_LENGTH = 1000;

/** Joins a page's sources. `title` is the one in its records, where it has any. */
export function openPage(id: string, sources: PageSources, title?: string): Page {
  const parsed = sources.html === undefined ? undefined : new HtmlSource(sources.html);
  const source = sources.plain ?? parsed?.text ?? rebuildText(sources.tokens ?? []);
  const html = parsed?.text.trimEnd() === source.trimEnd() ? parsed : undefined;
  // Where the two differ in trailing space alone, the layout's ranges fit the HTML's text.
  const text = new Lines<TextIndex>(html && html.text.length > source.length ? html.text : source);
  return {
    id,
    title: title ?? findTitle(source) ?? id,
    text,
    textFrom: sources.plain !== undefined ? 'plain' : parsed ? 'html' : 'tokens',
    html,
    layout: html?.layout,
    body: html ? { start: html.layout.start, end: html.layout.end } : findBody(text),
    tokens: sources.tokens,
  };
}

function findTitle(text: string): string | undefined {
  const head = text.slice(0, TITLE_SEARCH_LENGTH);
  return (TITLE_LINE.exec(head) ?? /^\s*(\S.{0,99})/u.exec(head))?.[1].trim();
}
