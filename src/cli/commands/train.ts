import { openAsBlob } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import type { Recipe } from '../../extract/recipe.ts';
import { openCorpus } from '../../jobs/stored-corpus.ts';
import { trainModel } from '../../jobs/training/train.ts';
import { DEFAULT_ENCODER } from '../../model/catalogue.ts';
import { encoderFromFolder, type EncoderFiles } from '../../model/encoder-files.ts';
import { LITE } from '../../model/manifest.ts';
import { nodeHost } from '../host.ts';
import { DATA_HELP, isAsked, openData, soleCategory } from '../input.ts';
import { wholeNumber, withHostOptions, type HostOptions } from '../options.ts';
import { prepareOutputs, statIfAny, writeWhole } from '../output.ts';
import { printScores } from '../score-table.ts';
import { terminalControl, warn } from '../terminal.ts';

interface Options
  extends
    HostOptions,
    Partial<
      Pick<Recipe, 'depth' | 'layers' | 'method' | 'seed' | 'aim' | 'epochs' | 'learningRate'>
    > {
  readonly out: string;
  readonly category?: string;
  readonly encoder: string;
}

export const trainCommand = withHostOptions(
  new Command('train')
    .description('train a model on the labelled pages')
    .argument('<data...>', DATA_HELP)
    .requiredOption('--out <model>', 'the model file to write')
    .option('--category <name>', 'needed when DATA has several')
    .option('--encoder <name|dir|lite>', 'a name on the hub, a folder, or lite', DEFAULT_ENCODER)
    .option(
      '--depth <heads|n|full>',
      'train the heads, the top n layers too, or all (default: by corpus and machine)',
      parseDepth,
    )
    .option(
      '--layers <n>',
      'use only the encoder’s first n layers, which predicts faster (6 is the app’s Fast)',
      positive(true),
    )
    .addOption(
      new Option('--method <name>', 'reference: the tutorial’s pipeline').choices([
        'crf',
        'reference',
      ]),
    )
    .addOption(
      new Option('--aim <mean>', 'the F1 to tune for (default: micro)').choices(['micro', 'macro']),
    )
    .option('--epochs <n>', 'the most passes over the pages', positive(true))
    .option('--learning-rate <rate>', 'the encoder’s peak rate', positive(false))
    .option('--seed <n>', 'repeats a run exactly', wholeNumber(2 ** 32 - 1)),
).action(train);

async function train(data: string[], options: Options): Promise<void> {
  const { out, category: asked, depth, layers, method, seed, aim, epochs, learningRate } = options;
  const { encoder, paths } = await openEncoder(options.encoder);
  const { store, inputs } = await openData(data, {
    category: asked,
    wanted: (category, labelled) => labelled && isAsked(category, asked),
  });
  if ((await store.categories()).length === 0) {
    throw new Error(
      `DATA has no labels to train on. Add ${asked ?? '<Category>'}_dist.json and its pages.`,
    );
  }
  const corpus = await openCorpus(store, await soleCategory(store, asked));
  await prepareOutputs([out], [...inputs, ...paths]);

  const request = { encoder, depth, layers, method, seed, aim, epochs, learningRate };
  const model = await untilInterrupted((signal) =>
    trainModel(corpus, request, nodeHost(options), terminalControl(signal), ({ file }) =>
      writeWhole(out, file.stream()),
    ),
  );

  const { trainedOn, heldOut } = model.manifest;
  warn(
    `Wrote ${out}: ${corpus.category}, depth ${model.manifest.depth}, from ${trainedOn.spans} spans on ${trainedOn.pages} pages.`,
  );
  if (heldOut) printScores(`${heldOut.pages} held-out pages`, heldOut.scores, heldOut.intervals);
}

/** Ctrl-C lets the step in hand end and the checkpoint be saved. */
async function untilInterrupted<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const stop = (): void =>
    controller.abort(new Error('Interrupted. Run the same command to go on.'));
  process.on('SIGINT', stop);
  try {
    return await work(controller.signal);
  } finally {
    process.off('SIGINT', stop);
  }
}

function positive(isWhole: boolean): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (value > 0 && (isWhole ? Number.isInteger : Number.isFinite)(value)) return value;
    throw new InvalidArgumentError(`Expected a ${isWhole ? 'whole ' : ''}number above 0.`);
  };
}

function parseDepth(text: string): Recipe['depth'] {
  if (text === 'heads' || text === 'full') return text;
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Expected heads, full or a number of layers.');
}

/** A name stays a name. A folder gives its files, and their paths. */
async function openEncoder(
  name: string,
): Promise<{ encoder: string | EncoderFiles; paths: string[] }> {
  const found = name === LITE ? undefined : await statIfAny(name);
  if (!found?.isDirectory()) {
    if (found || /^[./~]|\\/.test(name)) throw new Error(`--encoder ${name} is not a folder.`);
    return { encoder: name, paths: [] };
  }
  const files = new Map<string, Blob>();
  for (const entry of await readdir(name)) {
    const path = join(name, entry);
    if ((await statIfAny(path))?.isFile()) files.set(entry, await openAsBlob(path));
  }
  const encoder = await encoderFromFolder(basename(resolve(name)), files);
  return { encoder, paths: [...files.keys()].map((entry) => join(name, entry)) };
}
