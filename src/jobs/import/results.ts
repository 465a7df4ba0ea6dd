/** Other systems' and colleagues' records become suggestions, never labels. */
import { append, inChunks } from '../../corpus/lists.ts';
import type { Page } from '../../corpus/page.ts';
import type { Problem } from '../../corpus/problem.ts';
import { compareSpans, spanKey, type Suggestion } from '../../corpus/span.ts';
import { widen } from '../../formats/attribute-name.ts';
import { baseName, stemOf } from '../../formats/paths.ts';
import { hasOffsets, type FiledRecord } from '../../formats/record.ts';
import type { JobControl } from '../job.ts';
import { placeRecord } from '../place-record.ts';
import { openCorpus } from '../stored-corpus.ts';
import {
  UNSORTED,
  type Category,
  type PageResult,
  type PageWrite,
  type ResultSet,
  type Store,
  type WaitingResult,
} from '../store.ts';
import { fold } from './names.ts';
import type { ImportPlan } from './plan.ts';
import type { ResultReport } from './report.ts';
import { withAdded } from './schema.ts';

const CHUNK = 64;
/** A result for another snapshot is wrong throughout, and a few examples say so. */
const MISFITS_TOLD = 10;
const PLACING = { en: 'Importing results', ja: '結果を読み込んでいます' };

/** What has become of one file so far. */
interface Tally {
  readonly name: string;
  readonly sets: Map<string, ResultSet>;
  readonly misfits: Problem[];
  readonly awaited: Set<string>;
  suggestions: number;
}

/** Places this import's results, and those that waited for the pages that `arrived`. */
export async function importResults(
  store: Store,
  plan: ImportPlan,
  arrived: (id: string) => boolean,
  problems: Problem[],
  control: JobControl,
): Promise<ResultReport[]> {
  const categories = await store.categories();
  const fresh = byPage(plan, categories);
  const ids = [
    ...new Set([...fresh.keys(), ...((await store.shelf?.awaitedIds()) ?? []).filter(arrived)]),
  ];
  const tallies = new Map<string, Tally>();
  const tallyOf = ({ id, name }: Pick<ResultSet, 'id' | 'name'>): Tally => {
    if (!tallies.has(id))
      tallies.set(id, { name, sets: new Map(), misfits: [], awaited: new Set(), suggestions: 0 });
    return tallies.get(id)!;
  };
  for (const { id, path } of plan.survey.results) tallyOf({ id, name: baseName(path) });
  const placers =
    ids.length > 0 ? await Promise.all(categories.map((one) => placerOf(store, one, tallyOf))) : [];

  let done = 0;
  for (const chunk of inChunks(ids, CHUNK)) {
    const shelved = await store.shelf?.waitingResults(chunk);
    const left = new Map<string, WaitingResult[]>();
    const writes: PageWrite[] = [];
    for (const [nth, id] of chunk.entries()) {
      const own = fresh.get(id) ?? [];
      const older = shelved?.[nth].filter((one) => !own.some((same) => same.id === one.id)) ?? [];
      const waiting = [...older, ...own];
      const [shown, settled] = [new Set<WaitingResult>(), new Set<WaitingResult>()];
      for (const placer of placers) {
        const { write, whole } = await placer.place(id, waiting);
        if (write) writes.push(write);
        for (const one of whole) shown.add(one);
        // An unsorted page will move, and its results must then be placed again.
        if (placer.name !== UNSORTED) for (const one of whole) settled.add(one);
      }
      for (const one of own) if (!shown.has(one)) tallyOf(one).awaited.add(id);
      const rest = waiting.filter((one) => !settled.has(one));
      if (rest.length > 0 || shelved?.[nth].length) left.set(id, rest);
    }
    for (const placer of placers) await placer.save();
    await store.writePages(writes);
    await store.shelf?.putWaitingResults(left);
    control.report({ stage: PLACING, done: (done += chunk.length), total: ids.length });
    control.signal.throwIfAborted();
  }

  return [...tallies.values()].map(({ name, sets, misfits, awaited, suggestions }) => {
    for (const problem of tellMisfits(misfits)) problems.push(problem);
    return { name, sets: [...sets.values()], suggestions, awaitedPages: awaited.size };
  });
}

/** A file may speak of several categories, as a submission of 2022 does. */
function byPage(
  { survey, request }: ImportPlan,
  categories: readonly Category[],
): Map<string, WaitingResult[]> {
  const pages = new Map<string, (WaitingResult & { records: FiledRecord[] })[]>();
  for (const { id, path, records } of survey.results) {
    const namesake = categories.find(({ name }) => fold(name) === fold(stemOf(path)));
    const category = request.results === 'all' ? request.category : namesake?.name;
    for (const record of records.filter(hasOffsets)) {
      const { pageId, ene } = record;
      const group = pages.get(pageId)?.find((one) => one.id === id && one.ene === ene);
      if (group) group.records.push(record);
      else append(pages, pageId, { id, name: baseName(path), category, ene, records: [record] });
    }
  }
  return pages;
}

interface Placer {
  readonly name: string;
  /** `whole` are the results of which no record still waits for a source. */
  place(
    id: string,
    waiting: readonly WaitingResult[],
  ): Promise<{ write?: PageWrite; whole: WaitingResult[] }>;
  /** Gives a category with no `_dist` file the attributes that the results use. */
  save(): Promise<void>;
}

async function placerOf(
  store: Store,
  category: Category,
  tallyOf: (set: WaitingResult) => Tally,
): Promise<Placer> {
  const { name } = category;
  const corpus = await openCorpus(store, name);
  const hasLabels = (await store.labelledIds(name)).length > 0;
  const spellings = new Map(category.attributes.map((one) => [widen(one.name), one.name]));
  let unsaved: string[] = [];

  const takes = (result: WaitingResult): boolean => {
    if (name === UNSORTED) return true;
    if (result.category !== undefined) return result.category === name;
    return !category.sample && (result.ene ?? category.ene) === (category.ene ?? result.ene);
  };
  const spell = (attribute: string): string => {
    const key = widen(attribute);
    if (!spellings.has(key)) {
      spellings.set(key, attribute);
      unsaved.push(attribute);
    }
    return spellings.get(key)!;
  };

  return {
    name,
    async place(id, waiting) {
      const taken = waiting.filter(takes);
      if (taken.length === 0 || !(await store.summary(name, id))) return { whole: [] };
      const page = await corpus.page(id);
      const sets = new Map<string, WaitingResult[]>();
      for (const result of taken) append(sets, result.id, result);
      const results: PageResult[] = [];
      const whole: WaitingResult[] = [];
      for (const group of sets.values()) {
        const placed = placeAll(
          page,
          group.flatMap(({ records }) => records),
          spell,
        );
        if (placed.isWhole) whole.push(...group);
        if (placed.suggestions.length + placed.misfits.length === 0) continue;
        const tally = tallyOf(group[0]);
        for (const misfit of placed.misfits) tally.misfits.push(misfit);
        if (placed.suggestions.length === 0) continue;
        if (!tally.sets.has(name))
          tally.sets.set(name, { category: name, id: group[0].id, name: tally.name });
        tally.suggestions += placed.suggestions.length;
        results.push({ set: tally.sets.get(name)!, suggestions: placed.suggestions });
      }
      return {
        write: results.length > 0 ? { category: name, id, sources: [], results } : undefined,
        whole,
      };
    },
    async save() {
      if (hasLabels || unsaved.length === 0) return;
      const more = unsaved.map((attribute) => ({ name: attribute, defined: true }));
      await store.putCategory(withAdded((await store.category(name))!, more));
      unsaved = [];
    },
  };
}

function placeAll(
  page: Page,
  records: readonly FiledRecord[],
  spell: (attribute: string) => string,
): { suggestions: Suggestion[]; misfits: Problem[]; isWhole: boolean } {
  const spans = new Map<string, Suggestion>();
  const misfits: Problem[] = [];
  let isWhole = true;
  for (const record of records) {
    const { file, line, attribute, score = 1 } = record;
    const placement = placeRecord(page, record);
    if (!placement) isWhole = false;
    else if ('cause' in placement) {
      const { en, ja } = placement.cause;
      const cause = {
        en: `A record for page ${page.id} is left out: ${en}`,
        ja: `ページ ${page.id} のレコードを除きました。${ja}`,
      };
      misfits.push({ file, line, cause });
    } else {
      const span = { attribute: spell(attribute), ...page.text.positions(placement.range) };
      const confidence = Math.max(score, spans.get(spanKey(span))?.confidence ?? 0);
      spans.set(spanKey(span), { ...span, confidence });
    }
  }
  return { suggestions: [...spans.values()].sort(compareSpans), misfits, isWhole };
}

function tellMisfits(misfits: readonly Problem[]): Problem[] {
  const more = misfits.length - MISFITS_TOLD;
  if (more <= 0) return [...misfits];
  const cause = {
    en: `${more} more of its records do not fit their pages.`,
    ja: `ほかに ${more} 件のレコードがページと合いません。`,
  };
  return [...misfits.slice(0, MISFITS_TOLD), { file: misfits[0].file, cause }];
}
