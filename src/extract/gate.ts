/** The gate spares the encoder the sentences in which the features see no sign of a value. */
import { spanKey } from '../corpus/span.ts';
import type { Calibration } from '../model/manifest.ts';
import { suggest, type Trial } from './calibration.ts';
import type { Decoder } from './decoder.ts';
import type { PreparedPage } from './prepare.ts';
import { Gap } from './reading.ts';

/** With fewer right suggestions on held-out pages, little is known of what a gate would lose. */
const LEAST_EVIDENCE = 50;
/** The share of those that may be lost, and how far below the rest the gate is then set, in logits. */
const BEARABLE_LOSS = 0.003;
const MARGIN = 1;
/** A gate changes the context of what it lets through, which a small saving does not repay. */
const MOST_READ = 0.7;
/** A logit that no features outweigh. */
export const NO_VALUE = -100;
const FULL_STOP = '。'.charCodeAt(0);

/** For each word, the promise of the most promising word of its sentence. */
export function sentencePromises(page: PreparedPage, decoder: Decoder): Float32Array {
  const { text, words, gaps } = page;
  const promises = decoder.promise!(page);
  for (let start = 0, end = 1; start < words.length; start = end++) {
    let best = promises[start];
    for (; end < words.length && gaps[end] !== Gap.line; end++) {
      if (text.source.charCodeAt(words[end - 1].end - 1) === FULL_STOP) break;
      best = Math.max(best, promises[end]);
    }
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
    return promises ? found.map(({ start }) => promises[start]) : [];
  });
  if (needed.length < LEAST_EVIDENCE) return undefined;
  const gate = needed.sort((a, b) => a - b)[Math.floor(BEARABLE_LOSS * needed.length)] - MARGIN;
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

/** Sets the rows, [words, columns], of the words that the gate kept from the encoder. */
export function fillUnread({ isRead }: PreparedPage, rows: Float32Array, value: number): void {
  const columns = rows.length / (isRead?.length ?? 1);
  isRead?.forEach((read, word) => read || rows.fill(value, word * columns, (word + 1) * columns));
}
