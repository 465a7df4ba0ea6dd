import { inChunks } from '../../corpus/lists.ts';
import type { Page } from '../../corpus/page.ts';
import { TRANSITION_TABLE } from '../../extract/crf-decoder.ts';
import { CRF_COLUMNS } from '../../extract/crf.ts';
import { FeatureTable } from '../../extract/feature-table.ts';
import { FEATURES } from '../../extract/features.ts';
import { preparePage, type Reader } from '../../extract/prepare.ts';
import { standardGraph } from '../../extract/standard-graph.ts';
import { TAGS } from '../../extract/tags.ts';
import { settingsAmong } from '../../model/encoder-files.ts';
import type { Manifest } from '../../model/manifest.ts';
import type { Model } from '../../model/model-file.ts';
import { READY_GRAPH } from '../../model/ready-graph.ts';
import type { Weights } from '../../model/weights.ts';
import type { Host, JobControl } from '../job.ts';
import { openParts } from '../predict.ts';

export interface OnnxExport {
  /** `model.onnx`, `manifest.json` and the tokenizer's files, by name. */
  readonly files: ReadonlyMap<string, Blob>;
  /** A page as the graph's inputs: a line of JSON for each passage. */
  inputLines(page: Page): string;
}

const INPUTS = {
  input_ids: 'int64 [batch, length]: subword ids, with the opening and closing ones.',
  attention_mask: 'int64 [batch, length]: 1 at a token, 0 at padding.',
  token_type_ids: 'int64 [batch, length]: all 0.',
  first_subwords:
    'int64 [batch, words]: where each word starts in input_ids. With 0, 1, 2… each token is a word.',
  features: `int64 [batch, words, ${FEATURES}]: hashes of each word's spelling and layout, as Shinra Studio writes them. 0 stands for none.`,
};

const DECODING = {
  crf: "Each attribute is a CRF over O, B and I, where O's logit is 0. Take the best path under transitions[attribute][from][to], starting from O. I never follows O, nor a gap of walls[attribute] or more (0 none, 1 space, 2 cell edge, 3 line end). A span of probability p has confidence sigmoid(slope * logit(p) + intercepts[attribute]), and is kept from thresholds[attribute] up.",
  reference:
    'For each attribute take the likeliest of O, B and I from left to right, with no I after O or at the start of a line.',
  labels:
    "Take each word's likeliest label. Its attribute in method.labels is an index into attributes.",
};

/** A model as standard ONNX, with all that another program needs to run it. */
export async function exportOnnx(
  model: Model,
  host: Host,
  control: JobControl,
): Promise<OnnxExport> {
  const { method, attributes } = model.manifest;
  const { reader, weights, bert, files: encoder } = await openParts(model, host, control);
  const isCrf = method.kind === 'crf';
  const table = isCrf
    ? await FeatureTable.load(weights, attributes.length * CRF_COLUMNS)
    : undefined;
  const graph = encoder?.files.get(READY_GRAPH) ?? new Blob([await standardGraph(bert, table)]);
  const manifest = {
    ...model.manifest,
    ...describeGraph(model.manifest, reader),
    transitions: isCrf ? await readTransitions(weights) : undefined,
  };
  const files = new Map([
    ['model.onnx', graph],
    ['manifest.json', new Blob([JSON.stringify(manifest, undefined, 2), '\n'])],
  ]);
  for (const name of encoder ? settingsAmong(encoder.files) : [])
    files.set(name, encoder!.files.get(name)!);
  return { files, inputLines: (page) => inputLines(page, reader) };
}

function describeGraph({ method, attributes }: Manifest, { maxLength }: Reader): object {
  const ready = method.kind === 'labels' ? method.graphInputs : undefined;
  const names = ready ?? [
    ...(maxLength ? ['input_ids', 'attention_mask', 'first_subwords'] : []),
    ...(method.kind === 'crf' ? ['features'] : []),
  ];
  const inputs = Object.entries(INPUTS).flatMap(([name, holds]) =>
    names.includes(name) ? [{ name, holds }] : [],
  );
  const tags = method.kind === 'crf' ? ['B', 'I'] : ['O', 'B', 'I'];
  const columns =
    method.kind === 'labels'
      ? method.labels.map(({ name }) => name)
      : attributes.flatMap((attribute) => tags.map((tag) => `${tag}-${attribute}`));
  const holds = `float32 [batch, ${ready ? 'length' : 'words'}, ${columns.length}]`;
  return {
    inputs,
    outputs: [{ name: 'logits', holds, columns }],
    maxLength,
    decoding: DECODING[method.kind],
  };
}

async function readTransitions(weights: Weights): Promise<number[][][]> {
  return inChunks(inChunks([...(await weights.read(TRANSITION_TABLE)).data], TAGS), TAGS);
}

function inputLines(page: Page, reader: Reader): string {
  const { text, words, gaps, features, passages } = preparePage(page, reader);
  const lines = passages.map(({ start, end, ids, firstSubwords }) => ({
    page_id: page.id,
    ...(reader.maxLength && { input_ids: [...ids], first_subwords: [...firstSubwords] }),
    ...(features.length && {
      features: inChunks([...features.subarray(start * FEATURES, end * FEATURES)], FEATURES),
    }),
    gaps: [...gaps.subarray(start, end)],
    words: words.slice(start, end).map((word) => {
      const range = text.positions(word);
      return [range.start.line, range.start.offset, range.end.offset];
    }),
  }));
  return lines.map((line) => `${JSON.stringify(line)}\n`).join('');
}
