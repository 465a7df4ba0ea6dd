import type { Page } from '../corpus/page.ts';
import { uncalibrated } from '../extract/calibration.ts';
import { CrfDecoder } from '../extract/crf-decoder.ts';
import type { Decoder } from '../extract/decoder.ts';
import { LabelDecoder } from '../extract/label-decoder.ts';
import type { Reader } from '../extract/prepare.ts';
import { ReferenceDecoder } from '../extract/reference.ts';
import { tagPage, type Tagger } from '../extract/tagger.ts';
import type { EncoderFiles } from '../model/encoder-files.ts';
import { Encoder, firstLayers, type Bert } from '../model/encoder.ts';
import { headsOf } from '../model/heads.ts';
import type { Manifest } from '../model/manifest.ts';
import { unpackModel, type Model } from '../model/model-file.ts';
import { READY_GRAPH, ReadyGraph } from '../model/ready-graph.ts';
import { requireBert, requireHeads } from '../model/shapes.ts';
import { overlay } from '../model/weight-views.ts';
import type { Weights } from '../model/weights.ts';
import type { Precision } from '../runtime/runtime.ts';
import type { Prediction } from './corpus.ts';
import type { Host, JobControl } from './job.ts';
import { openEncoder, openImportedEncoder } from './open-encoder.ts';

/** A page's suggestions depend on that page alone, so pages may come in any order and any number. */
export async function* predictPages(
  model: Model,
  pages: AsyncIterable<Page> | Iterable<Page>,
  host: Host,
  control: JobControl,
  precision?: Precision,
): AsyncGenerator<Prediction> {
  const tagger = await openTagger(model, host, control, precision);
  try {
    for await (const page of pages) {
      yield { page, suggestions: await tagPage(tagger, page, control.signal) };
    }
  } finally {
    await tagger.encoder?.release();
  }
}

/** A model from elsewhere should give the spans that it gave there. Ours take the host's precision. */
export function defaultPrecision({ importedFrom }: Manifest): Precision | undefined {
  return importedFrom && 'fp32';
}

export async function openTagger(
  model: Model,
  host: Host,
  control: JobControl,
  precision = defaultPrecision(model.manifest),
): Promise<Tagger & { encoder?: Encoder | ReadyGraph }> {
  const { attributes, method } = model.manifest;
  const { reader, weights, bert, files } = await openParts(model, host, control);
  const decoder = await openDecoder(model.manifest, weights);
  const openNetwork = async (): Promise<Encoder | ReadyGraph> => {
    const runtime = await host.runtime();
    const chosen = { ...runtime, precision: precision ?? runtime.precision };
    host.onPrecision?.(bert && chosen.precision);
    if (!bert) return ReadyGraph.open(runtime, files!.files.get(READY_GRAPH)!);
    requireBert(bert.weights, bert.config);
    requireHeads(weights, bert.config.width, decoder.columns);
    return Encoder.open(chosen, bert, { heads: headsOf(weights) });
  };
  return {
    attributes,
    reader,
    decoder,
    calibration: method.kind === 'crf' ? method.calibration : uncalibrated(attributes.length, 0),
    gate: method.kind === 'crf' ? method.gate : undefined,
    encoder: files && (await openNetwork()),
  };
}

/** What a model is made of, before anything runs. */
export interface ModelParts {
  readonly reader: Reader;
  /** What training made. */
  readonly weights: Weights;
  /** Absent for `lite`. */
  readonly files?: EncoderFiles;
  /** The encoder as trained, with its heads. Absent for `lite` and for a ready ONNX graph. */
  readonly bert?: Bert;
}

export async function openParts(
  model: Model,
  host: Host,
  control: JobControl,
): Promise<ModelParts> {
  const { method, importedFrom, layers } = model.manifest;
  const { name, revision } = model.manifest.encoder;
  const { weights, encoder: held } = await unpackModel(model);
  const files = revision ? await host.encoder(name, revision, control) : held;
  const { tokenizer, maxLength, bert } = await (files && importedFrom
    ? openImportedEncoder(files, host)
    : openEncoder(files, host));
  return {
    // A token classifier never saw SHINRA's tokens, so it reads the text.
    reader: {
      tokenizer: method.kind === 'labels' ? { ...tokenizer, suppliedWords: undefined } : tokenizer,
      maxLength,
      method,
    },
    weights,
    files,
    bert:
      bert && firstLayers({ config: bert.config, weights: overlay(bert.weights, weights) }, layers),
  };
}

async function openDecoder({ method, attributes }: Manifest, weights: Weights): Promise<Decoder> {
  switch (method.kind) {
    case 'crf':
      return CrfDecoder.load(weights, method.walls);
    case 'reference':
      return new ReferenceDecoder(attributes.length);
    case 'labels':
      return new LabelDecoder(method.labels);
  }
}
