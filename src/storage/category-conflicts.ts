import type { Message } from '../corpus/problem.ts';
import { spanKey } from '../corpus/span.ts';
import { attributesInUse } from '../jobs/attributes.ts';
import type { Category, Store } from '../jobs/store.ts';

/** Why two categories cannot become one: a merge never chooses between texts, labels or verdicts. */
export async function findConflict(
  store: Store,
  ...pair: [Category, Category]
): Promise<Message | undefined> {
  const both = <Value>(read: (name: string) => Promise<Value>): Promise<Value[]> =>
    Promise.all(pair.map(({ name }) => read(name)));

  if (differ(await both((name) => store.vocabulary(name)))) {
    return {
      en: 'The two categories have different vocab.txt files.',
      ja: '2つのカテゴリで vocab.txt が異なります。',
    };
  }
  const [ours, theirs] = pair.map((one) => new Set(attributesInUse(one).map(({ name }) => name)));
  const names = shared(pair.map(({ attributes }) => attributes.map(({ name }) => name)));
  const gone = names.find((name) => ours.has(name) !== theirs.has(name));
  if (gone !== undefined) {
    return {
      en: `Only one of the two categories has merged or deleted ${gone}. Do the same in the other.`,
      ja: `「${gone}」は片方のカテゴリだけで統合または削除されています。もう片方でも同じ操作をしてください。`,
    };
  }
  const known = await both(async (name) => [
    ...(await store.summaries(name)).map(({ id }) => id),
    ...(await store.labelledIds(name)),
  ]);
  for (const id of shared(known)) {
    const sources = await both((name) => store.sources(name, id));
    const records = await both(async (name) => (await store.labels(name, id))?.records);
    const [own, others] = await both((name) => store.decisions(name, id));
    const verdicts = new Map(own.map((decision) => [spanKey(decision), decision.verdict]));
    const isOpposed = others.some((one) => differ([verdicts.get(spanKey(one)), one.verdict]));
    if (differ(sources) || differ(records) || isOpposed) {
      return {
        en: `Both categories have page ${id}, with different files, labels or corrections.`,
        ja: `ページ ${id} が両方のカテゴリにあり、ファイル、ラベル、または修正が異なります。`,
      };
    }
  }
  return undefined;
}

function shared([first, second]: readonly string[][]): string[] {
  const inFirst = new Set(first);
  return [...new Set(second)].filter((item) => inFirst.has(item));
}

function differ([first, second]: readonly unknown[]): boolean {
  if (first === undefined || second === undefined) return false;
  return JSON.stringify(first) !== JSON.stringify(second);
}
