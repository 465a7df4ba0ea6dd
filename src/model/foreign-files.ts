/** Tells from a set of files what kind of model they hold, and gets one from the hub. */
import { UserError } from '../corpus/problem.ts';
import { widen } from '../formats/attribute-name.ts';
import { readText } from '../formats/input-file.ts';
import { baseName } from '../formats/paths.ts';
import type { StoredTensor } from '../formats/safetensors.ts';
import { describeTokenizer, readJson } from '../tokenize/description.ts';
import { checkSettings, CONFIG, settingsAmong, type EncoderFiles } from './encoder-files.ts';
import { countHeads } from './foreign-weights.ts';
import { fetchFiles, type HubOptions } from './hub.ts';
import { entitiesOf, isClassifier, readLabels } from './labels.ts';
import { readTensors, WEIGHT_FILES, weightFileAmong } from './weights.ts';

/** Files by their paths, with `/` between folders. */
type Files = ReadonlyMap<string, Blob>;

/** What the reference pipeline saves. It says neither its kind of head nor its encoder. */
export interface Checkpoint {
  readonly kind: 'checkpoint';
  readonly tensors: ReadonlyMap<string, StoredTensor>;
  /** In the order of the heads. */
  readonly attributes: readonly string[];
  /** The encoder's configuration and tokenizer, if they came with it. */
  readonly encoder?: EncoderFiles;
}

/** A Hugging Face token-classification model. */
export interface Classifier extends EncoderFiles {
  readonly kind: 'classifier';
  /** The one of `files` that holds its weights, or its ONNX graph. */
  readonly weights: string;
  readonly labels: readonly string[];
  /** What it finds, such as `PER`: the names that a user maps to attributes. */
  readonly entities: readonly string[];
}

/** The encoder that the reference pipeline starts from. */
export const REFERENCE_ENCODER = 'tohoku-nlp/bert-base-japanese';
export const ATTRIBUTES_FILE = 'attributes.txt';
const BEST_CHECKPOINT = 'best.model';
const CHECKPOINT_NAME = /\.(?:model|pth?|bin|ckpt|safetensors)$/;
/** The exact graph comes first. */
const GRAPH_FILES = ['model.onnx', 'model_quantized.onnx'].flatMap((name) => [
  `onnx/${name}`,
  name,
]);

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

/** Undefined when the files hold neither kind, as data and a bare encoder do. It reads no weights. */
export async function findForeignModel(files: Files): Promise<Checkpoint | Classifier | undefined> {
  const paths = [...files.keys()];
  const named = (name: string): string[] => paths.filter((path) => baseName(path) === name);
  // A trainer leaves earlier copies in folders below the model's own.
  const config = named(CONFIG)
    .sort((a, b) => a.split('/').length - b.split('/').length)
    .at(0);
  const folder = config === undefined ? undefined : filesUnder(folderOf(config), files);
  if (folder && isClassifier(await readJson(folder.files, CONFIG))) return openClassifier(folder);

  const candidates = paths.filter((path) => CHECKPOINT_NAME.test(path));
  const lists = named(ATTRIBUTES_FILE);
  const [best, isAlone] = [named(BEST_CHECKPOINT), files.size === 1];
  const found = best.length > 0 ? best : lists.length > 0 || isAlone ? candidates : [];
  if (found.length === 0) return undefined;
  const path = sole(found);
  const beside = folderOf(path) + ATTRIBUTES_FILE;
  const list = files.get(beside) ?? (lists.length > 0 ? files.get(sole(lists)) : undefined);
  return { ...(await openCheckpoint(baseName(path), files.get(path)!, list)), encoder: folder };
}

function filesUnder(folder: string, files: Files): EncoderFiles {
  const inside = [...files].filter(([path]) => path.startsWith(folder));
  return {
    name: baseName(folder.slice(0, -1)) || 'model',
    files: new Map(inside.map(([path, file]) => [path.slice(folder.length), file])),
  };
}

function sole(paths: readonly string[]): string {
  if (paths.length === 1) return paths[0];
  throw new UserError({
    en: `Give only one of these: ${paths.join(', ')}.`,
    ja: `次のうち 1 つだけを指定してください: ${paths.join('、')}`,
  });
}

/** `list` is its `attributes.txt`. */
export async function openCheckpoint(
  name: string,
  file: Blob,
  list: Blob | undefined,
): Promise<Checkpoint> {
  const tensors = await readTensors(name, file);
  const heads = countHeads(tensors);
  if (heads === 0) {
    throw new UserError({
      en: `${name} is not a checkpoint of the reference pipeline: it has no classifiers.0.weight. For a Hugging Face model, give its whole folder.`,
      ja: `${name} は参照実装のチェックポイントではありません（classifiers.0.weight がありません）。Hugging Face のモデルはフォルダーごと指定してください。`,
    });
  }
  if (!list) {
    throw new UserError({
      en: `${name} needs the ${ATTRIBUTES_FILE} that it was trained with, which gives the order of its heads. Give the two files together.`,
      ja: `${name} には、学習に使った ${ATTRIBUTES_FILE}（ヘッドの順序）が必要です。2 つのファイルを一緒に指定してください。`,
    });
  }
  const lines = (await readText({ path: ATTRIBUTES_FILE, blob: list })).split('\n');
  const attributes = lines.map((line) => line.trim()).filter(Boolean);
  const distinct = new Set(attributes.map(widen)).size;
  if (attributes.length === heads && distinct === heads)
    return { kind: 'checkpoint', tensors, attributes };
  throw new UserError({
    en: `${name} has ${heads} heads, but ${ATTRIBUTES_FILE} has ${distinct} different names on ${attributes.length} lines. They do not belong together.`,
    ja: `${name} のヘッドは ${heads} 個ですが、${ATTRIBUTES_FILE} は ${attributes.length} 行（${distinct} 種類）です。対応するファイルを指定してください。`,
  });
}

/** `folder` has paths from its own `config.json` down. `weights` picks one file of several. */
export async function openClassifier(
  { name, files }: EncoderFiles,
  weights = classifierWeights(files),
): Promise<Classifier> {
  const needed = [...settingsAmong(files), weights];
  const labels = await checkClassifier(files);
  const kept = new Map(needed.map((path) => [path, files.get(path)!]));
  return { kind: 'classifier', name, files: kept, weights, labels, entities: entitiesOf(labels) };
}

/** Weights come first, since they run at either precision and on fused kernels. */
function classifierWeights(available: ReadonlyMap<string, unknown>): string {
  const graphs = [...available.keys()].filter((path) => path.endsWith('.onnx'));
  const usual = [...WEIGHT_FILES, ...GRAPH_FILES].find((path) => available.has(path));
  return usual ?? (graphs.length > 0 ? sole(graphs) : weightFileAmong(available));
}

async function checkClassifier(settings: Files): Promise<string[]> {
  const labels = readLabels(await readJson(settings, CONFIG));
  await describeTokenizer(settings);
  return labels;
}

export async function fetchClassifier(name: string, options: HubOptions): Promise<Classifier> {
  const choose = (
    available: ReadonlyMap<string, unknown>,
  ): { settings: string[]; weights: string } => ({
    settings: settingsAmong(available),
    weights: classifierWeights(available),
  });
  return openClassifier(await fetchFiles(name, { choose, check: checkClassifier }, options));
}

/** An encoder's configuration and tokenizer. A checkpoint brings its own weights. */
export function fetchSettings(name: string, options: HubOptions): Promise<EncoderFiles> {
  return fetchFiles(
    name,
    { choose: (available) => ({ settings: settingsAmong(available) }), check: checkSettings },
    options,
  );
}
