/** The order in which pages are reviewed. */
export interface QueuedPage {
  readonly id: string;
  readonly role: 'labelled' | 'target';
}

export interface Queue<Page extends QueuedPage = QueuedPage> {
  /** In the order of their ids. */
  readonly pages: readonly Page[];
  /** The pages that come first, or undefined to keep the order of ids. */
  readonly ranked?: readonly string[];
  readonly finished: ReadonlySet<string>;
}

/** The ranked pages, then the other targets that are left to do, then the rest. */
export function inQueueOrder<Page extends QueuedPage>({
  pages,
  ranked,
  finished,
}: Queue<Page>): readonly Page[] {
  if (!ranked) return pages;
  const ranks = new Map(ranked.map((id, rank) => [id, rank]));
  const [first, waiting, rest]: Page[][] = [[], [], []];
  for (const page of pages) {
    if (page.role === 'labelled' || finished.has(page.id)) rest.push(page);
    else (ranks.has(page.id) ? first : waiting).push(page);
  }
  return [...first.sort((a, b) => ranks.get(a.id)! - ranks.get(b.id)!), ...waiting, ...rest];
}

/**
 * The pages to do after one, going round at the end. From a target they are targets. From a
 * labelled page in the order of ids, the other labelled pages come before those.
 */
export function pagesAfter(queue: Queue, afterId: string, count: number): string[] {
  const { ranked, finished } = queue;
  // The page keeps its place even if it has just been done.
  const pages = inQueueOrder({
    ...queue,
    finished: new Set([...finished].filter((id) => id !== afterId)),
  });
  const at = ranked && !ranked.includes(afterId) ? -1 : pages.findIndex(({ id }) => id === afterId);
  const found: string[] = [];
  for (const role of pages[at]?.role === 'labelled' ? ['labelled', 'target'] : ['target']) {
    for (let step = 1; step <= pages.length && found.length < count; step++) {
      const page = pages[(at + step) % pages.length];
      if (page.role === role && page.id !== afterId && !finished.has(page.id)) found.push(page.id);
    }
  }
  return found;
}
