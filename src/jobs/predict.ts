import type { Page } from '../corpus/page.ts';
import { uncalibrated } from '../extract/calibration.ts';
import { CrfDecoder } from '../extract/crf-decoder.ts';
import { ReferenceDecoder } from '../extract/reference.ts';
import { tagPage, type Tagger } from '../extract/tagger.ts';
import { Encoder } from '../model/encoder.ts';
import { headsOf } from '../model/heads.ts';
import { unpackModel, type Model } from '../model/model-file.ts';
import { overlay } from '../model/weight-views.ts';
import type { Prediction } from './corpus.ts';
import type { Host, JobControl } from './job.ts';
import { openEncoder } from './open-encoder.ts';

/** A page's suggestions depend on that page alone, so pages may come in any order and any number. */
export async function* predictPages(
  model: Model,
  pages: AsyncIterable<Page> | Iterable<Page>,
  host: Host,
  control: JobControl,
): AsyncGenerator<Prediction> {
  const tagger = await openTagger(model, host, control);
  try {
    for await (const page of pages) {
      yield { page, suggestions: await tagPage(tagger, page, control.signal) };
    }
  } finally {
    await tagger.encoder?.release();
  }
}

export async function openTagger(
  model: Model,
  host: Host,
  control: JobControl,
): Promise<Tagger & { encoder?: Encoder }> {
  const { attributes, method } = model.manifest;
  const { name, revision } = model.manifest.encoder;
  const { weights, encoder: held } = await unpackModel(model);
  const files = revision ? await host.encoder(name, revision, control) : held;
  const { tokenizer, maxLength, bert } = await openEncoder(files, host);
  const trained = bert && { config: bert.config, weights: overlay(bert.weights, weights) };
  return {
    attributes,
    reader: { tokenizer, maxLength, method },
    encoder:
      trained && (await Encoder.open(await host.runtime(), trained, { heads: headsOf(weights) })),
    ...(method.kind === 'crf'
      ? { decoder: await CrfDecoder.load(weights, method.walls), calibration: method.calibration }
      : {
          decoder: new ReferenceDecoder(attributes.length),
          calibration: uncalibrated(attributes.length, 0),
        }),
  };
}
