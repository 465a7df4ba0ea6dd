// The built command's `predict` with `lite`, from files to finished records, on generated pages:
//   npm run build:cli && node bench/predict.ts [--pages 1000,10000] [--length 1]
//     [--from folder,zip,tar.gz,dump] [--workers N] [--model FILE] [--keep DIR]
// A length of 1 is about 50 kB of HTML beside its plain text, or in a dump 6 kB of wikitext.
// At 0 a page is only an infobox and a sentence.
// With --keep, the corpora and the model stay in DIR for the next run. --prepare only makes them.
import { createWriteStream, existsSync, mkdirSync, mkdtempSync } from 'node:fs';
import { renameSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { parseArgs } from 'node:util';
import { createGzip } from 'node:zlib';
import { runCommand } from './command.ts';
import { writeCorpus } from './corpus.ts';
import { generateDump } from './dump-corpus.ts';
import { CATEGORY } from './town-page.ts';

const { values: options } = parseArgs({
  options: {
    pages: { type: 'string', default: '1000,10000' },
    length: { type: 'string', default: '1' },
    from: { type: 'string', default: 'folder' },
    workers: { type: 'string' },
    model: { type: 'string' },
    keep: { type: 'string' },
    prepare: { type: 'boolean' },
  },
});
const folder = options.keep ?? mkdtempSync(join(tmpdir(), 'shinra-predict-'));
/** Of a generated dump's pages. The rest are redirects and other namespaces. */
const ARTICLE_SHARE = 7 / 12;

async function made(name: string, make: (path: string) => Promise<unknown>): Promise<string> {
  const [path, unfinished] = [join(folder, name), join(folder, `new-${name}`)];
  if (!existsSync(path)) await make(unfinished).then(() => renameSync(unfinished, path));
  return path;
}

function corpus(from: string, pages: number, length: number): Promise<string> {
  const name = `${pages}-pages-of-${length}`;
  if (from !== 'dump') {
    const labelled = Math.min(1000, Math.ceil(pages / 300));
    return made(`${name}.${from}`, (path) => writeCorpus(path, { pages, length, labelled }));
  }
  const dump = generateDump(Math.round(pages / ARTICLE_SHARE), Math.max(6000 * length, 500));
  return made(`${name}.xml.gz`, (path) => pipeline(dump, createGzip(), createWriteStream(path)));
}

mkdirSync(folder, { recursive: true });
try {
  const model =
    options.model ??
    (await made('City.shinra-model', async (path) => {
      const data = await made('labelled', (to) => writeCorpus(to, { pages: 12, labelled: 12 }));
      await runCommand(['train', data, '--encoder', 'lite', '--seed', '1', '--out', path]);
    }));
  const out = join(folder, 'City.json');
  const more = ['--category', CATEGORY, ...(options.workers ? ['--workers', options.workers] : [])];
  for (const from of options.from.split(',')) {
    for (const length of options.length.split(',').map(Number)) {
      for (const pages of options.pages.split(',').map(Number)) {
        const data = await corpus(from, pages, length);
        if (options.prepare) continue;
        const run = await runCommand(['predict', data, '--model', model, '--out', out, ...more]);
        const { said, firstSeconds: first, seconds: all } = run;
        const done = Number(/Pages: (\d+)/.exec(said)![1]);
        const cells = [
          `${from}, length ${length}, ${done} pages`,
          `${all.toFixed(1)} s`,
          `${(done / all).toFixed(0)} pages/s`,
          `first records after ${first.toFixed(1)} s`,
          `peak ${(run.peakMemoryBytes / 1e6).toFixed(0)} MB`,
          `${(statSync(out).size / 1e6).toFixed(0)} MB written`,
        ];
        console.log(cells.join(' | '));
        rmSync(out);
        if (!options.keep) rmSync(data, { recursive: true });
      }
    }
  }
} finally {
  if (!options.keep) rmSync(folder, { recursive: true });
}
