import { openPage, type Page } from '../corpus/page.ts';
import { UserError } from '../corpus/problem.ts';
import type { Knowledge } from '../extract/examples.ts';
import { readTokens } from '../formats/tokens.ts';
import { trainingSpans } from '../review/merge.ts';
import { afterMerges, attributesInUse } from './attributes.ts';
import type { Corpus } from './corpus.ts';
import {
  compareIds,
  type Category,
  type PageLabels,
  type PageSummary,
  type Store,
} from './store.ts';

/** With more of its labels unusable than this, a page's unmarked text is not taken as "no value". */
const MAX_UNUSABLE_SHARE = 0.2;

/** A stored category, for training, prediction and reading. Open it again after an import. */
export async function openCorpus(store: Store, name: string): Promise<Corpus> {
  const category = await requireCategory(store, name);
  const vocabulary = await store.vocabulary(name);

  const attributes = attributesInUse(category).map((attribute) => attribute.name);

  const knowledge = async (id: string): Promise<Knowledge> => {
    const [labels, decisions, finished] = await Promise.all([
      store.labels(name, id),
      store.decisions(name, id),
      store.finished(name, id),
    ]);
    const known = trainingSpans({ labels: afterMerges(category, labels?.spans ?? []), decisions });
    const isLabelled = labels !== undefined && isComplete(labels);
    const complete = isLabelled || finished !== undefined;
    const unreviewed = complete ? unreviewedAttributes(category, isLabelled, finished) : [];
    return {
      spans: afterMerges(category, known.spans),
      rejected: afterMerges(category, known.rejected),
      complete,
      ...(unreviewed.length > 0 && { unreviewed }),
    };
  };

  return {
    category: name,
    ene: category.ene,
    attributes,
    knowledge,

    async trainingIds(): Promise<string[]> {
      const ids = new Set(await reviewedIds(store, name));
      for (const id of await store.labelledIds(name)) {
        const summary = await store.summary(name, id);
        if (summary && (summary.labels > 0 || (await knowledge(id)).complete)) ids.add(id);
      }
      return [...ids].sort(compareIds);
    },

    async page(id: string): Promise<Page> {
      const summary = await store.summary(name, id);
      if (!summary) {
        throw new UserError({
          en: `${name} has no page ${id}.`,
          ja: `${name} にページ ${id} はありません。`,
        });
      }
      const { html, plain, tokens } = await store.sources(name, id);
      const read = summary.sources.includes('tokens') ? readTokens(tokens!, vocabulary) : undefined;
      return openPage(id, { html, plain, tokens: read }, summary.title);
    },
  };
}

/** The attributes in use that neither a page's imported labels nor its review speak for. */
export function unreviewedAttributes(
  category: Category,
  isLabelled: boolean,
  finished: readonly string[] = [],
): string[] {
  const reviewed = new Set(
    category.attributes
      .filter(({ name, added }) => (isLabelled && !added) || finished.includes(name))
      .map(({ name, mergedInto }) => mergedInto ?? name),
  );
  return attributesInUse(category).flatMap(({ name }) => (reviewed.has(name) ? [] : name));
}

/** The pages that people have decided on or marked done. */
export async function reviewedIds(store: Store, category: string): Promise<string[]> {
  return [
    ...new Set([...(await store.finishedIds(category)), ...(await store.decidedIds(category))]),
  ];
}

export async function requireCategory(store: Store, name: string): Promise<Category> {
  const category = await store.category(name);
  if (category) return category;
  throw new UserError({
    en: `There is no category ${name}.`,
    ja: `カテゴリ ${name} はありません。`,
  });
}

/** A category's pages, or its targets alone, in the order of lists and files. */
export async function choosePages(
  store: Store,
  category: string,
  pages: 'targets' | 'all',
): Promise<PageSummary[]> {
  return (await store.summaries(category))
    .filter(({ role }) => pages === 'all' || role === 'target')
    .sort((a, b) => compareIds(a.id, b.id));
}

export async function pageIds(...choice: Parameters<typeof choosePages>): Promise<string[]> {
  return (await choosePages(...choice)).map(({ id }) => id);
}

/** Whether the imported labels by themselves are a page's whole answer. */
export function isComplete({ records, setAside, waiting }: PageLabels): boolean {
  return setAside.length + waiting.length <= MAX_UNUSABLE_SHARE * records.length;
}
