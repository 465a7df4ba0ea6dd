import { UserError, type Problem } from '../../corpus/problem.ts';
import { problemWith, readFilledText } from '../../formats/input-file.ts';
import { readVocabulary } from '../../formats/tokens.ts';
import type { Store } from '../store.ts';
import type { Batch } from './plan.ts';

export interface ChosenVocabulary {
  readonly words?: readonly string[];
  readonly isNew: boolean;
  /** The `tokens/` folders that belong to other vocabularies. */
  readonly foreignFolders: readonly string[];
  /** Pages whose tokens have waited for it. */
  readonly waitingIds: readonly string[];
}

/** Whether a file is in the `tokens/` folder of a vocabulary that was not chosen. */
export function isForeign({ foreignFolders }: ChosenVocabulary, path: string): boolean {
  return foreignFolders.some((folder) => path.toLowerCase().startsWith(folder));
}

/** Stored tokens are ids, so a vocabulary is replaced only while no page reads by it. */
export async function chooseVocabulary(
  store: Store,
  { name, vocabularies }: Batch,
  problems: Problem[],
): Promise<ChosenVocabulary> {
  let words = await store.vocabulary(name);
  if (vocabularies.length === 0) return { words, isNew: false, foreignFolders: [], waitingIds: [] };
  const inUse = new Set(
    (await store.summaries(name)).flatMap(({ id, sources }) =>
      sources.includes('tokens') ? id : [],
    ),
  );
  const foreignFolders: string[] = [];
  let isNew = false;
  for (const file of vocabularies) {
    try {
      const read = readVocabulary(await readFilledText(file));
      if (inUse.size === 0 && !isNew) [words, isNew] = [read, true];
      else if (read.join('\n') !== words?.join('\n')) {
        foreignFolders.push(file.path.replace(/[^/]*$/, 'tokens/').toLowerCase());
        throw new UserError({
          en: `Not loaded, nor its tokens folder: ${name} already has another vocab.txt. A category takes one tokeniser’s files.`,
          ja: `tokens フォルダとともに読み込みませんでした。${name} には別の vocab.txt があります。1つのカテゴリで使えるトークナイザは1種類です。`,
        });
      }
    } catch (error) {
      problems.push(problemWith(file.path, error));
    }
  }
  const waitingIds = (await store.idsWithSource(name, 'tokens')).filter((id) => !inUse.has(id));
  return { words, isNew, foreignFolders, waitingIds };
}
