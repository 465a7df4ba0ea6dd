/** Models in and out: our own files, checkpoints, token classifiers and standard ONNX. */
import { UserError, type Problem } from '../../corpus/problem.ts';
import { widen } from '../../formats/attribute-name.ts';
import { problemWith } from '../../formats/input-file.ts';
import { exportOnnx } from '../../jobs/exchange/export-onnx.ts';
import { convertCheckpoint, convertClassifier } from '../../jobs/exchange/import-model.ts';
import { UNSORTED } from '../../jobs/store.ts';
import { openCorpus, pageIds } from '../../jobs/stored-corpus.ts';
import { tellHeads, type HeadsVerdict } from '../../jobs/exchange/tell-heads.ts';
import type { EncoderFiles } from '../../model/encoder-files.ts';
import {
  fetchClassifier,
  fetchSettings,
  findForeignModel,
  REFERENCE_ENCODER,
  type Checkpoint,
  type Classifier,
} from '../../model/foreign-files.ts';
import type { HeadKind } from '../../model/foreign-weights.ts';
import type { Manifest } from '../../model/manifest.ts';
import { openModel, type Model } from '../../model/model-file.ts';
import type { DatabaseStore } from '../../storage/database-store.ts';
import { zipOfBlobs } from '../download.ts';
import type { TaskContext } from './context.ts';

export interface ModelImport {
  readonly manifests: readonly Manifest[];
  readonly problems: readonly Problem[];
}

/** A checkpoint's tensors cannot leave the worker, so its files stand for it. */
export interface CheckpointFiles {
  readonly kind: 'checkpoint';
  readonly files: ReadonlyMap<string, Blob>;
  readonly attributes: readonly string[];
  /** The encoder's files if they came with it, or else the name that is likeliest. */
  readonly encoder: string | EncoderFiles;
}

export type ForeignModel = CheckpointFiles | Classifier;

/** Each model becomes the current one of its category. One that has none serves `category`. */
export async function importModels(
  { files, category }: { readonly files: readonly File[]; readonly category?: string },
  { store }: TaskContext,
): Promise<ModelImport> {
  const manifests: Manifest[] = [];
  const problems: Problem[] = [];
  for (const file of files) {
    try {
      const model = await openModel(file);
      const own = model.manifest.category;
      manifests.push(await adopt(store, own === UNSORTED ? (category ?? own) : own, model));
    } catch (error) {
      problems.push(problemWith(file.name, error));
    }
  }
  return { manifests, problems };
}

/** Makes a model current. Attributes take the category's spelling, and new ones join it. */
async function adopt(store: DatabaseStore, name: string, model: Model): Promise<Manifest> {
  const known = await store.category(name);
  const all = new Map(known?.attributes.map((attribute) => [widen(attribute.name), attribute]));
  // Labels that are here already say nothing of an attribute that only the model has.
  const origin = (await store.labelledIds(name)).length > 0 && { added: true };
  const attributes = model.manifest.attributes.map((name) => {
    if (!all.has(widen(name))) all.set(widen(name), { name, ...origin });
    return all.get(widen(name))!.name;
  });
  const ene = known?.ene ?? model.manifest.ene;
  await store.putCategory({ ...known, name, ene, attributes: [...all.values()] });
  // A model belongs to one category, so another's copy of this file must not be taken from it.
  const owner = (await store.db.models.get(model.manifest.id))?.manifest.category ?? name;
  const id = owner === name ? model.manifest.id : crypto.randomUUID();
  const manifest = { ...model.manifest, id, category: name, attributes };
  await store.putCurrentModel(name, { ...model, manifest });
  return manifest;
}

export function downloadClassifier(name: string, { hub }: TaskContext): Promise<Classifier> {
  return fetchClassifier(name, hub);
}

/** Takes files by path. Undefined if they hold no checkpoint or classifier. */
export async function findForeign(
  files: ReadonlyMap<string, Blob>,
): Promise<ForeignModel | undefined> {
  const found = await findForeignModel(files);
  if (found?.kind !== 'checkpoint') return found;
  const { kind, attributes, encoder = REFERENCE_ENCODER } = found;
  return { kind, files, attributes, encoder };
}

/** Without `heads`, the category's labelled pages tell their kind. */
export async function importCheckpoint(
  request: CheckpointFiles & { readonly category: string; readonly heads?: HeadKind },
  { store, host, control, hub }: TaskContext,
): Promise<Manifest> {
  const checkpoint = (await findForeignModel(request.files)) as Checkpoint;
  const { category, encoder: given } = request;
  const encoder = typeof given === 'string' ? await fetchSettings(given, hub) : given;
  const corpus = await openCorpus(store, category);
  const heads =
    request.heads ?? settled(await tellHeads(checkpoint, encoder, corpus, host, control));
  const model = await convertCheckpoint(checkpoint, { category, ene: corpus.ene, encoder, heads });
  control.signal.throwIfAborted();
  return adopt(store, category, model);
}

function settled({ heads, labels, f1 }: HeadsVerdict): HeadKind {
  if (heads) return heads;
  const [two, linear] = [f1['two-layer'], f1.linear].map((score) => score.toFixed(2));
  throw new UserError(
    labels === 0
      ? {
          en: 'No page here has a label of its attributes, so the kind of head cannot be told. Choose it.',
          ja: 'このチェックポイントの属性のラベルがないため、ヘッドの種類を判定できません。種類を選んでください。',
        }
      : {
          en: `The kind of head cannot be told: F1 on ${labels} labels is ${two} as two-layer and ${linear} as linear. Check the encoder and attributes.txt, or choose the kind.`,
          ja: `ヘッドの種類を判定できません（ラベル ${labels} 件での F1 は 2 層で ${two}、線形で ${linear}）。エンコーダと attributes.txt を確かめるか、種類を選んでください。`,
        },
  );
}

export async function importClassifier(
  request: Classifier & { readonly category: string; readonly map: ReadonlyMap<string, string> },
  { store, host, control }: TaskContext,
): Promise<Manifest> {
  const { category, map } = request;
  const ene = (await store.category(category))?.ene;
  const model = await convertClassifier(request, { category, ene, map }, host);
  control.signal.throwIfAborted();
  return adopt(store, category, model);
}

/** A zip of `model.onnx`, its manifest, its tokenizer, and the first page as example inputs. */
export async function exportOnnxZip(
  modelId: string,
  { store, host, control }: TaskContext,
): Promise<Blob> {
  const model = (await store.db.models.get(modelId))!;
  const { category } = model.manifest;
  const { files, inputLines } = await exportOnnx(model, host, control);
  const entries = new Map(files);
  for (const id of (await pageIds(store, category, 'all')).slice(0, 1)) {
    const page = await (await openCorpus(store, category)).page(id);
    entries.set('inputs.jsonl', new Blob([inputLines(page)]));
  }
  return zipOfBlobs(entries);
}
