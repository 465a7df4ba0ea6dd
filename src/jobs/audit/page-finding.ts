import type { Page } from '../../corpus/page.ts';
import { spanKey, type Span } from '../../corpus/span.ts';
import type { Reviewed } from '../../review/edit.ts';
import type { Finding } from '../../review/findings.ts';
import { isPeoples } from '../../review/merge.ts';
import { snippetOf, type SnippetText } from '../../review/snippet.ts';
import { attributesInUse } from '../attributes.ts';
import type { Category } from '../store.ts';

/** A finding as it is stored: it can be listed without opening its page. */
export interface PageFinding extends Finding {
  readonly pageId: string;
  readonly title: string;
  /** Of the label, or for an omission of the proposal. */
  readonly snippet: SnippetText;
  /** The proposal's text. */
  readonly proposed?: string;
}

/** Short enough that the span stays in sight in a row of a narrow window. */
const ROW_REACH = 18;

/** False once an import or a merge of attributes has changed what a stored finding speaks of. */
export function fitsPage(
  { label, proposal, snippet, proposed }: PageFinding,
  category: Category,
  page: Page,
  { marks, decisions }: Reviewed,
): boolean {
  const holds = (span: Span | undefined, quote: string | undefined): boolean =>
    !span ||
    (snippetOf(page, span).quote === quote &&
      attributesInUse(category).some(({ name }) => name === span.attribute));
  const known = [...marks.filter(isPeoples), ...decisions].map(spanKey);
  const isThere = !label || known.includes(spanKey(label));
  return isThere && holds(label, snippet.quote) && holds(proposal, proposed);
}

export function inContext(finding: Finding, page: Page): PageFinding {
  const { label, proposal } = finding;
  return {
    ...finding,
    pageId: page.id,
    title: page.title,
    snippet: snippetOf(page, (label ?? proposal)!, ROW_REACH),
    proposed: proposal && page.text.slice(page.text.indexes(proposal)!),
  };
}
