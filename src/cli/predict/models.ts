import { openAsBlob } from 'node:fs';
import { stat } from 'node:fs/promises';
import { messageOf } from '../../corpus/problem.ts';
import { UNSORTED, type Category } from '../../jobs/store.ts';
import { CHECKSUM_BYTES } from '../../model/checksum.ts';
import type { Manifest } from '../../model/manifest.ts';
import { MODEL_EXTENSION, openModel } from '../../model/model-file.ts';
import { isAsked, listFiles } from '../input.ts';

export interface NamedModel {
  readonly path: string;
  readonly manifest: Manifest;
  readonly checksum: string;
}

export interface Models {
  readonly models: readonly NamedModel[];
  /** Several were named, or a folder: `--out` is then a folder, however many find pages. */
  readonly isGroup: boolean;
}

/** The named model files, and those in the named folders. */
export async function openModels(names: readonly string[]): Promise<Models> {
  const models: NamedModel[] = [];
  let isGroup = names.length > 1;
  for (const name of names) {
    const isFolder = (await stat(name)).isDirectory();
    const paths = (await listFiles([name]))
      .map(({ path }) => path)
      .filter((path) => !isFolder || path.toLowerCase().endsWith(MODEL_EXTENSION));
    if (paths.length === 0) throw new Error(`${name} holds no ${MODEL_EXTENSION} file.`);
    for (const path of paths) models.push(await openNamed(path));
    isGroup ||= isFolder;
  }
  return { models, isGroup };
}

async function openNamed(path: string): Promise<NamedModel> {
  const { manifest, file } = await openModel(await openAsBlob(path)).catch((cause: unknown) => {
    throw new Error(`${path}: ${messageOf(cause).en}`, { cause });
  });
  const checksum = Buffer.from(await file.slice(-CHECKSUM_BYTES).arrayBuffer()).toString('hex');
  return { path, manifest, checksum };
}

/** The model for each category that has one: by name, or else by ENE. */
export function matchModels(
  { models, isGroup }: Models,
  categories: readonly Category[],
  asked: string | undefined,
): Map<Category, NamedModel> {
  const chosen = categories.filter(({ name }) => isAsked(name, asked));
  const names = chosen.map(({ name }) => name).join(', ');
  if (chosen.length === 0) {
    throw new Error(`DATA has no pages or labels${asked ? ` of the category ${asked}` : ''}.`);
  }
  // Another category's pages are predicted only when asked for by name, or by a model from
  // elsewhere that was given no category.
  if (!isGroup && (asked || models[0].manifest.category === UNSORTED)) {
    const sorted = chosen.filter(({ name }) => name !== UNSORTED || chosen.length === 1);
    if (sorted.length === 1) return new Map([[sorted[0], models[0]]]);
    throw new Error(`DATA has several categories: ${names}. Choose one with --category.`);
  }

  const matches = new Map<Category, NamedModel>();
  for (const model of models) {
    const { category: own, ene } = model.manifest;
    const category =
      chosen.find(({ name }) => isAsked(name, own)) ??
      chosen.find((category) => ene && category.ene === ene);
    const rival = category && matches.get(category);
    if (rival) {
      throw new Error(`${rival.path} and ${model.path} are both for ${category.name}. Give one.`);
    }
    if (category) matches.set(category, model);
  }
  if (matches.size > 0) return matches;
  const own = models.map(({ manifest }) => manifest.category).join(', ');
  throw new Error(
    isGroup
      ? `The models are for ${own}, but DATA has ${names}.`
      : `The model is for ${own}, but DATA has ${names}. To use it anyway, give --category.`,
  );
}
