import { Command, InvalidArgumentError, Option } from 'commander';
import type { Corpus } from '../../jobs/corpus.ts';
import { exportOnnx } from '../../jobs/exchange/export-onnx.ts';
import { convertCheckpoint, convertClassifier } from '../../jobs/exchange/import-model.ts';
import { tellHeads } from '../../jobs/exchange/tell-heads.ts';
import type { Host, JobControl } from '../../jobs/job.ts';
import { openCorpus, pageIds } from '../../jobs/stored-corpus.ts';
import { UNSORTED } from '../../jobs/store.ts';
import type { EncoderFiles } from '../../model/encoder-files.ts';
import { REFERENCE_ENCODER, type Checkpoint } from '../../model/foreign-files.ts';
import { HEAD_KINDS, type HeadKind } from '../../model/foreign-weights.ts';
import { isModelFile, openModel, type Model } from '../../model/model-file.ts';
import { nodeHost } from '../host.ts';
import { isAsked, openData, soleCategory } from '../input.ts';
import { ModelSource } from '../model-source.ts';
import { withHostOptions, type HostOptions } from '../options.ts';
import { writeFolder, type FolderFile } from '../output-folder.ts';
import { prepareOutputs, statIfAny, writeWhole } from '../output.ts';
import { terminalControl, warn } from '../terminal.ts';

interface Options extends HostOptions {
  readonly out: string;
  readonly onnx?: boolean;
  readonly category?: string;
  readonly data?: string[];
  readonly attributes?: string;
  readonly encoder?: string;
  readonly heads?: HeadKind;
  readonly map?: Map<string, string>;
}

interface Run {
  readonly options: Options;
  readonly host: Host;
  readonly control: JobControl;
  readonly source: ModelSource;
  /** From `--data`. */
  readonly data?: {
    readonly corpus: Corpus;
    readonly ids: string[];
    readonly paths: readonly string[];
  };
}

const DOWNLOADING = { en: 'Downloading (MB)', ja: 'ダウンロードしています (MB)' };
const WRITING = { en: 'Writing inputs', ja: '入力を書き出しています' };
const INPUTS_FILE = 'inputs.jsonl';
const ASK_FOR_HEADS =
  'say --heads two-layer (trained with code from August 2021 or later) or --heads linear (earlier, as in the tutorial).';

export const exportCommand = withHostOptions(
  new Command('export')
    .description('make a model file of a model from elsewhere, or write any model as standard ONNX')
    .argument(
      '<source>',
      'a reference checkpoint, a Hugging Face token classifier (name, folder or .onnx), or a model file',
    )
    .requiredOption('--out <path>', 'the model file to write, or with --onnx the folder')
    .option('--onnx', 'write model.onnx and manifest.json')
    .option('--category <name>', 'the category that the model is for (default: that of --data)')
    .option(
      '--data <data...>',
      `labelled pages that tell the kind of head; with --onnx, pages for ${INPUTS_FILE}`,
    )
    .option('--attributes <file>', 'a checkpoint’s attributes.txt (default: the one beside it)')
    .option(
      '--encoder <name|dir>',
      `a checkpoint’s configuration and tokenizer (default: ${REFERENCE_ENCODER})`,
    )
    .addOption(new Option('--heads <kind>', 'a checkpoint’s kind of head').choices(HEAD_KINDS))
    .option(
      '--map <label=attribute>',
      'renames a classifier’s label, or with no name drops it; repeatable',
      parseMap,
    ),
).action(exportModel);

async function exportModel(name: string, options: Options): Promise<void> {
  const [host, control] = [nodeHost(options), terminalControl()];
  const source = new ModelSource({
    hubUrl: options.hub,
    cache: host.cache,
    onProgress: (done, total) =>
      control.report({ stage: DOWNLOADING, done: done / 1e6, total: Math.round(total / 1e6) }),
  });
  const file = (await statIfAny(name))?.isFile() ? await source.file(name) : undefined;
  const ours = file && (await isModelFile(name, file)) ? await openModel(file) : undefined;
  if (ours) {
    if (!options.onnx)
      throw new Error(`${name} is a model file already. Add --onnx to write it as ONNX.`);
    refuseOptions(options, ['attributes', 'encoder', 'heads', 'map'], 'a model file');
  }
  const run = { options, host, control, source, data: await readData(options) };
  const model = ours ?? (await convert(name, run));
  if (options.onnx) return writeOnnx(model, run);
  await prepareOutputs([options.out], inputsOf(run));
  await writeWhole(options.out, model.file.stream());
  const { category, attributes } = model.manifest;
  warn(
    `Wrote ${options.out}: ${category}, with ${attributes.length} attributes: ${attributes.join(', ')}.`,
  );
}

async function readData({ data, category: asked }: Options): Promise<Run['data']> {
  if (!data) return undefined;
  const { store, inputs } = await openData(data, {
    category: asked,
    wanted: (category) => isAsked(category, asked),
  });
  const category = await soleCategory(store, asked);
  return {
    corpus: await openCorpus(store, category),
    ids: await pageIds(store, category, 'all'),
    paths: inputs,
  };
}

async function convert(name: string, run: Run): Promise<Model> {
  const { options, host, source, data } = run;
  const destination = {
    category: data?.corpus.category ?? options.category ?? UNSORTED,
    ene: data?.corpus.ene,
  };
  const found = await source.foreignModel(name, options.attributes);
  if (found.kind === 'classifier') {
    refuseOptions(options, ['attributes', 'encoder', 'heads'], 'a token classifier');
    return convertClassifier(found, { ...destination, map: options.map }, host);
  }
  refuseOptions(options, ['map'], 'a checkpoint');
  if (!options.heads && !data) {
    throw new Error(
      `Checkpoints have two kinds of head, which look alike. Give labelled pages with --data, or ${ASK_FOR_HEADS}`,
    );
  }
  const encoder =
    (!options.encoder && found.encoder) ||
    (await source.settings(options.encoder ?? REFERENCE_ENCODER));
  return convertCheckpoint(found, {
    ...destination,
    encoder,
    heads: await chooseHeads(found, encoder, run),
  });
}

async function chooseHeads(
  checkpoint: Checkpoint,
  encoder: EncoderFiles,
  { options, data, host, control }: Run,
): Promise<HeadKind> {
  if (!data) return options.heads!;
  const { heads, labels, f1 } = await tellHeads(checkpoint, encoder, data.corpus, host, control);
  const scores = HEAD_KINDS.map((kind) => `${f1[kind].toFixed(2)} as ${kind}`).join(' and ');
  const evidence =
    labels > 0 ? `F1 on ${labels} labels is ${scores}` : 'DATA has no label of its attributes';
  const chosen = options.heads ?? heads;
  if (!chosen)
    throw new Error(
      `The kind of head cannot be told: ${evidence}. Check --attributes and --encoder, or ${ASK_FOR_HEADS}`,
    );
  if (heads && heads !== chosen)
    throw new Error(`The heads are not ${chosen}: ${evidence}. Leave out --heads.`);
  warn(`Heads: ${chosen} (${evidence}).`);
  return chosen;
}

async function writeOnnx(model: Model, run: Run): Promise<void> {
  const { options, host, control, data } = run;
  const { files, inputLines } = await exportOnnx(model, host, control);
  async function* lines({ corpus, ids }: NonNullable<Run['data']>): AsyncGenerator<string> {
    for (const [done, id] of ids.entries()) {
      control.report({ stage: WRITING, done, total: ids.length });
      yield inputLines(await corpus.page(id));
    }
  }
  const outputs = Array.from(files, ([path, file]): FolderFile => ({
    path,
    content: () => file.stream(),
  }));
  if (data) outputs.push({ path: INPUTS_FILE, content: () => lines(data) });
  await writeFolder(options.out, outputs, inputsOf(run));
  warn(`Wrote ${options.out}: ${outputs.map(({ path }) => path).join(', ')}.`);
  if (model.manifest.method.kind === 'crf' && !data) {
    warn(`This model relies on its features input. --data writes that to ${INPUTS_FILE}.`);
  }
}

function inputsOf({ source, data }: Run): string[] {
  return [...source.paths, ...(data?.paths ?? [])];
}

function refuseOptions(options: Options, names: (keyof Options)[], kind: string): void {
  const given = names.find((name) => options[name] !== undefined);
  if (given) throw new Error(`--${given} does not apply to ${kind}.`);
}

function parseMap(text: string, map = new Map<string, string>()): Map<string, string> {
  const [, label, attribute] = /^([^=]+)=(.*)$/.exec(text) ?? [];
  if (!label) throw new InvalidArgumentError('Expected LABEL=ATTRIBUTE, such as PER=人名.');
  if (map.has(label)) throw new InvalidArgumentError(`${label} is mapped twice.`);
  return map.set(label, attribute);
}
