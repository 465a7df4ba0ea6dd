import { openAsBlob } from 'node:fs';
import { nodeHost } from '../../src/cli/host.ts';
import { listFiles, openData, soleCategory } from '../../src/cli/input.ts';
import { openPage } from '../../src/corpus/page.ts';
import { preparePage } from '../../src/extract/prepare.ts';
import { tagPage } from '../../src/extract/tagger.ts';
import { openTagger } from '../../src/jobs/predict.ts';
import { openCorpus, pageIds } from '../../src/jobs/stored-corpus.ts';

export const control = { signal: new AbortController().signal, report() {} };
export const host = nodeHost({});

/** A folder's files by path, as a drop gives them. */
export async function dropped(folder: string) {
  const files = new Map<string, Blob>();
  for (const { path } of await listFiles([folder])) files.set(path, await openAsBlob(path));
  return files;
}

export async function readCorpus(folder: string) {
  const { store } = await openData([folder], {});
  const corpus = await openCorpus(store, await soleCategory(store, undefined));
  const ids = await pageIds(store, corpus.category, 'all');
  return { corpus, pages: await Promise.all(ids.map((id) => corpus.page(id))) };
}

/** What an imported classifier makes of some sentences, in the form of bench/peers/classifier.py. */
export async function classify(model, sentences) {
  const tagger = await openTagger(model, host, control);
  const names = model.manifest.method.labels.map(({ name }) => name);
  const rows = [];
  for (const { text } of sentences) {
    const page = openPage('1', { plain: text });
    const { passages } = preparePage(page, tagger.reader);
    for await (const [{ ids }, logits] of tagger.encoder.run(passages)) {
      const tags = Array.from(ids, (_, token) => {
        const row = logits.subarray(token * names.length, (token + 1) * names.length);
        return names[row.indexOf(Math.max(...row))];
      });
      const spans = await tagPage(tagger, page, control.signal);
      const entities = spans.map(({ attribute, start, end }) => [
        attribute,
        start.offset,
        end.offset,
      ]);
      rows.push({ text, ids: [...ids], tags, entities });
    }
  }
  await tagger.encoder.release();
  return rows;
}
