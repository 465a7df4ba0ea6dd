/** The gate spares the encoder the sentences in which the features see no sign of a value. */
import type { Range } from '../corpus/offsets.ts';
import { spanKey } from '../corpus/span.ts';
import type { Calibration } from '../model/manifest.ts';
import { suggest, type Trial } from './calibration.ts';
import type { Decoder } from './decoder.ts';
import { FEATURES } from './features.ts';
import type { PreparedPage } from './prepare.ts';
import { Gap } from './reading.ts';
import type { Candidate } from './tags.ts';

/** With fewer right suggestions on held-out pages, little is known of what a gate would lose. */
const LEAST_EVIDENCE = 50;
/** The share of those that may be lost, and how far below the rest the gate is then set, in logits. */
const BEARABLE_LOSS = 0.003;
const MARGIN = 1;
/** Odds of 1 in 20. Pages that are all alike would otherwise set a gate that any new wording fails. */
const HIGHEST_GATE = -3;
/** A gate changes the context of what it lets through, which a small saving does not repay. */
const MOST_READ = 0.7;
/** A logit that no features outweigh. */
const NO_VALUE = -100;
const FULL_STOP = '。'.charCodeAt(0);

/** In words. A sentence ends with a full stop or with its line. */
export function sentencesOf({ text, words, gaps }: PreparedPage): Range<number>[] {
  const sentences: Range<number>[] = [];
  const isFullStop = (word: number): boolean =>
    text.source.charCodeAt(words[word].end - 1) === FULL_STOP;
  for (let start = 0, end = 1; start < words.length; start = end++) {
    while (end < words.length && gaps[end] !== Gap.line && !isFullStop(end - 1)) end++;
    sentences.push({ start, end });
  }
  return sentences;
}

/** For each word, the promise of the most promising word of its sentence. */
export function sentencePromises(page: PreparedPage, decoder: Decoder): Float32Array {
  const promises = decoder.promise!(page);
  for (const { start, end } of sentencesOf(page)) {
    let best = promises[start];
    for (let word = start + 1; word < end; word++) best = Math.max(best, promises[word]);
    promises.fill(best, start, end);
  }
  return promises;
}

/** The least promise of a sentence that is read. Undefined where every sentence had better be. */
export function fitGate(trials: readonly Trial[], calibration: Calibration): number | undefined {
  const needed = trials.flatMap(({ answers, proposals, promises }) => {
    const right = new Set(answers.map(spanKey));
    const found = proposals.filter(
      (proposal) =>
        right.has(spanKey(proposal.span)) && suggest([proposal], calibration).length > 0,
    );
    // A value needs every sentence that it lies in.
    return promises ? found.map(({ start, end }) => Math.min(...promises.slice(start, end))) : [];
  });
  if (needed.length < LEAST_EVIDENCE) return undefined;
  const least = needed.sort((a, b) => a - b)[Math.floor(BEARABLE_LOSS * needed.length)];
  const gate = Math.min(least - MARGIN, HIGHEST_GATE);
  const all = trials.flatMap(({ promises }) => [...promises!]);
  return all.filter((promise) => promise >= gate).length <= MOST_READ * all.length
    ? gate
    : undefined;
}

export function gatedPage(
  page: PreparedPage,
  decoder: Decoder,
  gate: number | undefined,
): PreparedPage {
  if (gate === undefined) return page;
  const isRead = Uint8Array.from(sentencePromises(page, decoder), (one) => Number(one >= gate));
  return { ...page, isRead, passages: page.passagesOf!(isRead) };
}

/**
 * The candidates among the words that were read. One word that can be no value stands for each run
 * of the others, which leaves every probability as it was.
 */
export function gatedCandidates(
  page: PreparedPage,
  decoder: Decoder,
  logits: Float32Array,
): Candidate[] {
  const { isRead } = page;
  if (!isRead) return decoder.candidates(page, logits);
  const { columns } = decoder;
  const kept = [...isRead.keys()].filter((word) => isRead[word] || word === 0 || isRead[word - 1]);
  const features = new Int32Array(kept.length * FEATURES);
  const rows = new Float32Array(kept.length * columns).fill(NO_VALUE);
  kept.forEach((word, at) => {
    if (!isRead[word]) return;
    features.set(page.features.subarray(word * FEATURES, (word + 1) * FEATURES), at * FEATURES);
    rows.set(logits.subarray(word * columns, (word + 1) * columns), at * columns);
  });
  const gaps = Uint8Array.from(kept, (word) => page.gaps[word]);
  return decoder
    .candidates({ gaps, features }, rows)
    .map((found) => ({ ...found, start: kept[found.start], end: kept[found.end - 1] + 1 }));
}

/** Clears the rows, [words, columns], of the words that the gate kept from the encoder. */
export function clearUnread({ isRead }: PreparedPage, rows: Float32Array): void {
  const columns = rows.length / (isRead?.length ?? 1);
  isRead?.forEach((read, word) => read || rows.fill(0, word * columns, (word + 1) * columns));
}
