import { openAsBlob } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { Command, InvalidArgumentError, Option } from 'commander';
import type { Page } from '../../corpus/page.ts';
import { defaultPrecision, predictPages } from '../../jobs/predict.ts';
import { UNSORTED, type Store } from '../../jobs/store.ts';
import { choosePages, openCorpus } from '../../jobs/stored-corpus.ts';
import { hasRebuiltText, haveHtmlOffsets, submissionLines } from '../../jobs/submission.ts';
import type { Manifest } from '../../model/manifest.ts';
import { openModel } from '../../model/model-file.ts';
import { nodeHost } from '../host.ts';
import { categoriesOf, DATA_HELP, isAsked, namedFile, openData, soleCategory } from '../input.ts';
import { withHostOptions, type HostOptions } from '../options.ts';
import { prepareOutputs, writeWhole } from '../output.ts';
import { terminalControl, warn } from '../terminal.ts';

interface Shard {
  readonly index: number;
  readonly count: number;
}

interface Options extends HostOptions {
  readonly model: string;
  readonly out?: string;
  readonly category?: string;
  readonly pages: 'targets' | 'all';
  readonly shard?: Shard;
}

const PREDICTING = { en: 'Predicting', ja: '予測しています' };

export const predictCommand = withHostOptions(
  new Command('predict')
    .description('write a model’s spans as a submission')
    .argument('<data...>', DATA_HELP)
    .requiredOption('--model <model>', 'a model file from train or from the app')
    .option('--out <file>', 'the file to write (default: standard output)')
    .option('--category <name>', 'the category of DATA to predict (default: the model’s)')
    .addOption(
      new Option('--pages <which>', 'which pages').choices(['targets', 'all']).default('targets'),
    )
    .option('--shard <i/n>', 'do only part i of n, counting from 0', parseShard),
).action(predict);

async function predict(data: string[], options: Options): Promise<void> {
  const { out, category: asked, shard = { index: 0, count: 1 } } = options;
  const model = await openModel(await openAsBlob((await namedFile(options.model)).path));
  const { store, inputs } = await openData(data, {
    category: asked ?? model.manifest.category,
    wanted: (category) => isAsked(category, asked),
  });
  const corpus = await openCorpus(store, await categoryFor(store, model.manifest, asked));
  const chosen = await choosePages(store, corpus.category, options.pages);
  if (chosen.length === 0) {
    const hint = options.pages === 'targets' ? ' Use --pages all for the labelled ones.' : '';
    throw new Error(`${corpus.category} has no pages to predict.${hint}`);
  }
  if (out) await prepareOutputs([out], [...inputs, options.model]);

  // Decided over all shards, so that their outputs can be joined.
  const html = haveHtmlOffsets(chosen);
  const own = chosen.filter((_, nth) => nth % shard.count === shard.index);
  const control = terminalControl();
  const counts = { done: 0, spans: 0, empty: 0 };
  async function* pages(): AsyncGenerator<Page> {
    for (const { id } of own) yield await corpus.page(id);
  }
  async function* lines(): AsyncGenerator<string> {
    const precision = options.precision ?? defaultPrecision(model.manifest);
    const host = nodeHost({ ...options, precision });
    const predictions = predictPages(model, pages(), host, control, precision);
    for await (const { page, suggestions } of predictions) {
      counts.spans += suggestions.length;
      if (suggestions.length === 0) counts.empty++;
      control.report({ stage: PREDICTING, done: ++counts.done, total: own.length });
      yield submissionLines(page, suggestions, corpus.ene ?? model.manifest.ene, html);
    }
  }
  await (out ? writeWhole(out, lines()) : pipeline(lines(), process.stdout, { end: false }));

  warn(`Pages: ${counts.done}, of which empty: ${counts.empty}. Spans: ${counts.spans}.`);
  if (own.some(hasRebuiltText)) {
    warn(
      'Some pages have only tokens. Offsets are exact; quoted text is rebuilt until the plain files are added.',
    );
  }
}

/** Another category's pages are predicted only when asked for by name. */
async function categoryFor(
  store: Store,
  model: Manifest,
  asked: string | undefined,
): Promise<string> {
  // A model from elsewhere may have been given no category.
  if (model.category === UNSORTED) return soleCategory(store, asked);
  const names = await categoriesOf(store, asked);
  const named = names.find((name) => isAsked(name, asked ?? model.category));
  if (named) return named;
  const sameEne = (await store.categories()).find(({ ene }) => ene && ene === model.ene);
  if (sameEne) return sameEne.name;
  throw new Error(
    `The model is for ${model.category}, but DATA has ${names.join(', ')}. To use it anyway, give --category.`,
  );
}

function parseShard(text: string): Shard {
  const [index, count] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index < count) return { index, count };
  throw new InvalidArgumentError('Expected I/N with I from 0 to N-1, such as 0/4.');
}
