import type { Message } from '../corpus/problem.ts';
import { spanKey } from '../corpus/span.ts';
import { attributesInUse, exportedName, labelOf } from '../jobs/attributes.ts';
import { isSameName } from '../jobs/edit-schema.ts';
import type { Attribute, Category, Store } from '../jobs/store.ts';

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
  const clash = attributeConflict(...pair);
  if (clash) return clash;
  const labelled = await both((name) => store.labelledIds(name));
  const lacked = pair.flatMap((one, nth) =>
    labelled[nth].length > 0 ? lackedBy(one, pair[1 - nth]) : [],
  );
  if (lacked.length > 0) {
    return {
      en: `Only one category’s labels cover ${lacked[0]}. The other’s labelled pages would be taken to have no value for it.`,
      ja: `「${lacked[0]}」のラベルは片方のカテゴリにしかありません。統合すると、もう片方のラベル付きページが「値なし」と見なされてしまいます。`,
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

function attributeConflict(first: Category, second: Category): Message | undefined {
  // Corrections have followed each category's own merges, and labels would follow only one's.
  const gone = first.attributes.find((own) => {
    const other = second.attributes.find(({ name }) => name === own.name);
    return other && (own.mergedInto !== other.mergedInto || !own.deleted !== !other.deleted);
  })?.name;
  if (gone !== undefined) {
    return {
      en: `The two categories have not merged or deleted ${gone} alike. Do the same in both.`,
      ja: `「${gone}」の統合や削除の状況が、2つのカテゴリで異なります。両方で同じ操作をしてください。`,
    };
  }
  for (const own of attributesInUse(first)) {
    const isNamesake = (other: Attribute): boolean =>
      other.name !== own.name &&
      (isSameName(labelOf(own), labelOf(other)) ||
        isSameName(exportedName(first, own.name), exportedName(second, other.name)));
    if (!attributesInUse(second).some(isNamesake)) continue;
    return {
      en: `Two different attributes would go by the name of ${labelOf(own)}. Rename one first, and merge the two afterwards.`,
      ja: `別々の2つの属性が、「${labelOf(own)}」と同じ名前になってしまいます。先に片方の名前を変え、あとで属性を統合してください。`,
    };
  }
  return undefined;
}

/** The attributes of `other`'s label files that `category`'s never looked for. */
function lackedBy(category: Category, other: Category): string[] {
  const [own, theirs] = [category, other].map((one) =>
    attributesInUse(one).flatMap(({ name, added }) => (added ? [] : name)),
  );
  return theirs.filter((name) => !own.includes(name));
}

function shared([first, second]: readonly string[][]): string[] {
  const inFirst = new Set(first);
  return [...new Set(second)].filter((item) => inFirst.has(item));
}

function differ([first, second]: readonly unknown[]): boolean {
  if (first === undefined || second === undefined) return false;
  return JSON.stringify(first) !== JSON.stringify(second);
}
