/** The saved model that learning starts from, or `lite` with no weights where there is none. */
import type { Range } from '../../corpus/offsets.ts';
import type { Page } from '../../corpus/page.ts';
import type { Suggestion } from '../../corpus/span.ts';
import { proposalsOf, suggestOnce } from '../../extract/calibration.ts';
import { CrfDecoder, TRANSITION_TABLE } from '../../extract/crf-decoder.ts';
import { CRF_COLUMNS } from '../../extract/crf.ts';
import { FeatureTable } from '../../extract/feature-table.ts';
import { clearUnread, gatedCandidates, gatedPage } from '../../extract/gate.ts';
import { infoboxRows } from '../../extract/infobox.ts';
import type { Foundation } from '../../extract/online-heads.ts';
import { wordRows } from '../../extract/passages.ts';
import {
  LITE_READER,
  preparePage,
  withBareWords,
  type PreparedPage,
  type Reader,
} from '../../extract/prepare.ts';
import { wordsIn } from '../../extract/reading.ts';
import { addProjection, standardise } from '../../extract/vector-head.ts';
import { Encoder } from '../../model/encoder.ts';
import { HEADS_OUTPUT } from '../../model/heads.ts';
import type { Calibration } from '../../model/manifest.ts';
import type { Model } from '../../model/model-file.ts';
import { pause } from '../../runtime/pause.ts';
import type { Host, JobControl } from '../job.ts';
import { openParts } from '../predict.ts';

/** All of a page that learning does not change. It is the costly part, and is computed ahead. */
export interface Reading {
  readonly page: PreparedPage;
  /** The saved model's, [words, its columns]. */
  readonly logits: Float32Array;
  /** [words, width]. */
  readonly vectors: Float32Array;
  /** The values in the infobox, in words. */
  readonly rowValues: readonly (Range<number> & { readonly header: string })[];
}

export interface StartingModel {
  readonly attributes: readonly string[];
  /** Of the encoder's vectors, or 0 for `lite`. */
  readonly width: number;
  /** Both are absent without a model. */
  readonly foundation?: Foundation;
  readonly calibration?: Calibration;
  read(page: Page, signal: AbortSignal): Promise<Reading>;
  /** The saved model's own, whatever has been learnt and however the attributes have changed. */
  suggest(reading: Reading): Suggestion[];
}

export async function openStartingModel(
  model: Model | undefined,
  host: Host,
  control: JobControl,
): Promise<StartingModel> {
  if (!model) {
    const read = async (page: Page): Promise<Reading> => blankReading(page, LITE_READER, 0, 0);
    return { attributes: [], width: 0, read, suggest: () => [] };
  }
  const { attributes, method, trainedOn } = model.manifest;
  if (method.kind !== 'crf') throw new Error('Learning needs a model with a CRF.');
  const { reader, weights, bert } = await openParts(model, host, control);
  const columns = attributes.length * CRF_COLUMNS;
  const table = await FeatureTable.load(weights, columns);
  const transitions = (await weights.read(TRANSITION_TABLE)).data;
  // A reading's logits hold the features' part already.
  const decoder = new CrfDecoder(FeatureTable.select([], columns), transitions, method.walls);
  const gatekeeper = new CrfDecoder(table, transitions, method.walls);
  const width = bert?.config.width ?? 0;
  const network = bert && {
    encoder: await Encoder.open(await host.runtime(), bert),
    head: (await weights.read(`${HEADS_OUTPUT}.weight`)).data,
    bias: (await weights.read(`${HEADS_OUTPUT}.bias`)).data,
  };

  return {
    attributes,
    width,
    foundation: { table, transitions, walls: method.walls, spans: trainedOn.spans },
    calibration: method.calibration,

    suggest({ page, logits }) {
      const candidates = gatedCandidates(page, decoder, logits.slice());
      return suggestOnce(proposalsOf(page, candidates, attributes), method.calibration);
    },

    async read(source, signal) {
      const { logits, vectors, ...reading } = blankReading(source, reader, columns, width);
      const page = gatedPage(reading.page, gatekeeper, method.gate);
      if (network) {
        for await (const [passage, states] of network.encoder.run(page.passages)) {
          vectors.set(wordRows(passage, states), passage.start * width);
          await pause(signal);
        }
        for (let at = 0; at < logits.length; at += columns) logits.set(network.bias, at);
        addProjection(logits, vectors, network.head, width);
        standardise(vectors, width);
        // What the gate kept back can still be learnt, by the features.
        for (const rows of [logits, vectors]) clearUnread(page, rows);
      }
      table.addTo(logits, page.features);
      return { ...reading, page, logits, vectors };
    },
  };
}

function blankReading(source: Page, reader: Reader, columns: number, width: number): Reading {
  const page = withBareWords(preparePage(source, reader));
  const { words } = page;
  return {
    page,
    logits: new Float32Array(words.length * columns),
    vectors: new Float32Array(words.length * width),
    rowValues: infoboxRows(source)
      .flatMap(({ header, values }) =>
        values.map((value) => ({ header, ...wordsIn(words, value) })),
      )
      .filter(({ start, end }) => start < end),
  };
}
