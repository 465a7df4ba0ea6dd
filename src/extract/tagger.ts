import type { Page } from '../corpus/page.ts';
import type { Suggestion } from '../corpus/span.ts';
import type { Encoder } from '../model/encoder.ts';
import type { Calibration } from '../model/manifest.ts';
import { pause } from '../runtime/pause.ts';
import { proposalsOf, suggestOnce, type Proposal } from './calibration.ts';
import type { Decoder } from './decoder.ts';
import { gatedCandidates, gatedPage } from './gate.ts';
import { wordRows } from './passages.ts';
import { preparePage, type PreparedPage, type Reader } from './prepare.ts';

export interface Proposer {
  readonly attributes: readonly string[];
  /** Gives each passage's logits. Absent for `lite`. */
  readonly encoder?: Pick<Encoder, 'run'>;
  readonly decoder: Decoder;
}

/** A model that is ready to predict. */
export interface Tagger extends Proposer {
  readonly reader: Reader;
  readonly calibration: Calibration;
  /** The least promise of a sentence that is read. */
  readonly gate?: number;
}

/** With no signal it never pauses, which suits a thread that is simply ended. */
export async function tagPage(
  tagger: Tagger,
  page: Page,
  signal?: AbortSignal,
): Promise<Suggestion[]> {
  return tagPrepared(tagger, prepareFor(tagger, page), signal);
}

/** All the work before the encoder. */
export function prepareFor({ reader, decoder, gate }: Tagger, page: Page): PreparedPage {
  return gatedPage(preparePage(page, reader), decoder, gate);
}

export async function tagPrepared(
  tagger: Tagger,
  page: PreparedPage,
  signal?: AbortSignal,
): Promise<Suggestion[]> {
  return suggestOnce(await propose(tagger, page, signal), tagger.calibration);
}

/** The passages' logits are joined before decoding, so a span can cross from one into the next. */
export async function propose(
  { attributes, encoder, decoder }: Proposer,
  page: PreparedPage,
  signal?: AbortSignal,
): Promise<Proposal[]> {
  await pause(signal);
  const logits = new Float32Array(page.words.length * decoder.columns);
  for await (const [passage, output] of encoder?.run(page.passages) ?? []) {
    logits.set(wordRows(passage, output), passage.start * decoder.columns);
    await pause(signal);
  }
  return proposalsOf(page, gatedCandidates(page, decoder, logits), attributes);
}
