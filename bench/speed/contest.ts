// The pages and models that everyone is timed on. A gate skips more on a page that it has learnt,
// so each page gets models that trained on the other pages only.
import { cpSync, existsSync, mkdirSync, openAsBlob, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { PageResult } from '../../src/extract/score.ts';
import type { Corpus } from '../../src/jobs/corpus.ts';
import { predictPages } from '../../src/jobs/predict.ts';
import { trainModel } from '../../src/jobs/training/train.ts';
import { FAST_LAYERS } from '../../src/model/catalogue.ts';
import { openModel, repackModel, type Model } from '../../src/model/model-file.ts';
import { realData } from '../../tests/support/real-data.ts';
import { benchControl, benchHost, ENCODERS, openRealCorpus, printRow } from '../harness.ts';

const LAYERS = { base: undefined, fast: FAST_LAYERS };
export type Kind = keyof typeof LAYERS;
const TARGET = '4189';

export interface Contest {
  readonly folder: string;
  readonly corpus: Corpus;
  readonly ids: readonly string[];
  /** A JSON file: by page id, the lines of its article, as `[line number, text]`. */
  readonly articles: string;
}

export interface Timing {
  /** What the app says that it ran on. */
  readonly backend?: string;
  readonly secondsPerPage: number;
  /** Until the first small page is done. It is left out of the time a page. */
  readonly loadSeconds: number;
  /** The same with an empty cache, and the encoder on loopback. */
  readonly coldSeconds?: number;
  readonly peakMemoryBytes: number;
}

export const categoryOf = (id: string): string => `Without${id}`;

export function modelPath({ folder }: Pick<Contest, 'folder'>, kind: Kind, id: string): string {
  return join(folder, `${kind}-${id}.shinra-model`);
}

export async function modelAt(path: string): Promise<Model> {
  return openModel(await openAsBlob(path));
}

/** A folder of unlabelled pages for one model: a warm-up of a few words, then copies of its page. */
export function writePages({ folder }: Contest, id: string, copies: number): string {
  const root = join(folder, `pages-${id}-${copies}`);
  const html = join(root, 'html', categoryOf(id));
  mkdirSync(html, { recursive: true });
  writeFileSync(join(html, '1.html'), '<title>空港 - Wikipedia</title><p>空港である。</p>');
  for (let copy = 0; copy < copies; copy++) {
    const original = realData('airport', 'JP-5', 'html', 'Airport', `${id}.html`);
    cpSync(original, join(html, `${copy + 2}.html`));
  }
  return root;
}

/** Trains the models, and prints their F1 on the pages that they left out. */
export async function prepareContest(folder: string): Promise<Contest> {
  const [host, control] = [benchHost(), benchControl()];
  const corpus = await openRealCorpus('airport');
  const labelled = await corpus.trainingIds();
  const ids = [...labelled, TARGET];
  for (const [kind, layers] of Object.entries(LAYERS)) {
    const results: PageResult[] = [];
    for (const id of ids) {
      const path = modelPath({ folder }, kind as Kind, id);
      if (!existsSync(path)) {
        const trainingIds = async (): Promise<string[]> => labelled.filter((one) => one !== id);
        // One category for all, so that the pages are encoded once.
        const request = { encoder: ENCODERS.mbert, depth: 'heads', layers } as const;
        const model = await trainModel({ ...corpus, trainingIds }, request, host, control);
        const named = await repackModel(model, { ...model.manifest, category: categoryOf(id) });
        await writeFile(path, named.file.stream());
      }
      if (id === TARGET) continue;
      const pages = [await corpus.page(id)];
      for await (const { suggestions } of predictPages(await modelAt(path), pages, host, control)) {
        results.push({ answers: (await corpus.knowledge(id)).spans, predicted: suggestions });
      }
    }
    printRow(kind, results);
  }
  const articles = join(folder, 'articles.json');
  const lines = await Promise.all(ids.map(async (id) => [id, await articleLines(corpus, id)]));
  writeFileSync(articles, JSON.stringify(Object.fromEntries(lines)));
  return { folder, corpus, ids, articles };
}

async function articleLines(corpus: Corpus, id: string): Promise<[number, string][]> {
  const { text, body } = await corpus.page(id);
  const lines: [number, string][] = [];
  for (let line = text.lineAt(body.start); line <= text.lineAt(body.end); line++) {
    const words = text.slice(text.line(line));
    if (words.trim()) lines.push([line, words]);
  }
  return lines;
}
