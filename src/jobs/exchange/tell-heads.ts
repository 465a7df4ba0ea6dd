import { overlaps } from '../../corpus/offsets.ts';
import type { Span } from '../../corpus/span.ts';
import { preparePage, wordsOfSpan, type PreparedPage, type Reader } from '../../extract/prepare.ts';
import { ReferenceDecoder } from '../../extract/reference.ts';
import { scorePages, type PageResult } from '../../extract/score.ts';
import { propose } from '../../extract/tagger.ts';
import { widen } from '../../formats/attribute-name.ts';
import type { EncoderFiles } from '../../model/encoder-files.ts';
import { Encoder } from '../../model/encoder.ts';
import type { Checkpoint } from '../../model/foreign-files.ts';
import {
  encoderWithin,
  HEAD_KINDS,
  referenceHeads,
  type HeadKind,
} from '../../model/foreign-weights.ts';
import { headsOf } from '../../model/heads.ts';
import { overlay, weightsInMemory } from '../../model/weight-views.ts';
import type { Corpus } from '../corpus.ts';
import type { Host, JobControl } from '../job.ts';
import { openImportedEncoder } from '../open-encoder.ts';

export interface HeadsVerdict {
  /** Absent when the pages do not settle it. The user must then be asked. */
  readonly heads?: HeadKind;
  /** How many labels were tried, and each reading's micro-F1 on their lines. */
  readonly labels: number;
  readonly f1: Readonly<Record<HeadKind, number>>;
}

interface Sample {
  readonly page: PreparedPage;
  readonly answers: readonly Span[];
}

const COMPARING = { en: 'Trying both kinds of head', ja: '2 種類のヘッドを比較中' };
const ENOUGH_LABELS = 150;
/** Read the wrong way, heads give noise. The right way must be far above noise and above the other. */
const LEAST_F1 = 0.1;
const LEAST_RATIO = 2;

/** Reads a checkpoint both ways on labelled pages, to find which kind of head it was trained with. */
export async function tellHeads(
  { tensors, attributes }: Checkpoint,
  settings: EncoderFiles,
  corpus: Corpus,
  host: Host,
  control: JobControl,
): Promise<HeadsVerdict> {
  const files = await encoderWithin(tensors, settings);
  const { bert, ...tokenizing } = await openImportedEncoder(files, host);
  const samples = await labelledLines(corpus, attributes, {
    ...tokenizing,
    method: { kind: 'reference' },
  });
  const decoder = new ReferenceDecoder(attributes.length);
  const f1 = { 'two-layer': 0, linear: 0 };
  let done = 0;
  for (const kind of samples.length > 0 ? HEAD_KINDS : []) {
    const heads = weightsInMemory(await referenceHeads(tensors, kind));
    const trained = { config: bert!.config, weights: overlay(bert!.weights, heads) };
    const encoder = await Encoder.open(await host.runtime(), trained, { heads: headsOf(heads) });
    const results: PageResult[] = [];
    try {
      for (const { page, answers } of samples) {
        control.report({
          stage: COMPARING,
          done: done++,
          total: HEAD_KINDS.length * samples.length,
        });
        const proposals = await propose({ attributes, encoder, decoder }, page, control.signal);
        results.push({ answers, predicted: proposals.map(({ span }) => span) });
      }
    } finally {
      await encoder.release();
    }
    f1[kind] = scorePages(results).micro.f1;
  }
  const bar = Math.max(LEAST_F1, LEAST_RATIO * Math.min(...Object.values(f1)));
  const labels = samples.reduce((sum, { answers }) => sum + answers.length, 0);
  return { heads: HEAD_KINDS.find((kind) => f1[kind] >= bar), labels, f1 };
}

/** The first labelled pages, each with only the passages that hold a label of these attributes. */
async function labelledLines(
  corpus: Corpus,
  attributes: readonly string[],
  reader: Reader,
): Promise<Sample[]> {
  const ownNames = new Map(attributes.map((name) => [widen(name), name]));
  const samples: Sample[] = [];
  let labels = 0;
  for (const id of await corpus.trainingIds()) {
    const answers = (await corpus.knowledge(id)).spans.flatMap((span) => {
      const attribute = ownNames.get(widen(span.attribute));
      return attribute ? [{ ...span, attribute }] : [];
    });
    if (answers.length === 0) continue;
    const page = preparePage(await corpus.page(id), reader);
    const marked = answers.flatMap((span) => wordsOfSpan(page, span) ?? []);
    const passages = page.passages.filter((passage) =>
      marked.some((words) => overlaps(words, passage)),
    );
    samples.push({ page: { ...page, passages }, answers });
    if ((labels += answers.length) >= ENOUGH_LABELS) break;
  }
  return samples;
}
