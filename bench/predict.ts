// The built command's `predict` with `lite`, from files to finished records, on generated pages:
//   npm run build:cli && npx tsx bench/predict.ts [--pages 1000,10000] [--length 1]
//     [--from folder,zip,tar.gz,dump] [--workers N] [--model FILE] [--keep DIR] [--cli dist/cli/main.js]
// A length of 1 is about 50 kB of HTML beside its plain text, or in a dump 6 kB of wikitext.
// At 0 a page is only an infobox and a sentence.
// With --keep, the corpora and the model stay in DIR for the next run. --prepare only makes them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream, existsSync, mkdirSync, mkdtempSync } from 'node:fs';
import { renameSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { parseArgs } from 'node:util';
import { createGzip } from 'node:zlib';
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
    cli: { type: 'string', default: 'dist/cli/main.js' },
  },
});
const folder = options.keep ?? mkdtempSync(join(tmpdir(), 'shinra-predict-'));
/** The peak of the whole process, worker threads included. */
const TELL_PEAK = `data:text/javascript,import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => console.error('Peak:', process.resourceUsage().maxRSS));`;
/** Of a generated dump's pages. The rest are redirects and other namespaces. */
const ARTICLE_SHARE = 7 / 12;

/** Gives what the command said, and the seconds until its first records and until its end. */
async function run(...args: string[]): Promise<{ said: string; first: number; all: number }> {
  const start = performance.now();
  const seconds = (): number => (performance.now() - start) / 1000;
  const child = spawn(process.execPath, ['--import', TELL_PEAK, options.cli, ...args], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let [said, first] = ['', 0];
  child.stderr.on('data', (chunk) => {
    said += chunk;
    if (!first && said.includes('Predicting')) first = seconds();
  });
  const [code] = await once(child, 'close');
  if (code !== 0) throw new Error(said);
  return { said, first, all: seconds() };
}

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
      await run('train', data, '--encoder', 'lite', '--seed', '1', '--out', path);
    }));
  const out = join(folder, 'City.json');
  const more = ['--category', CATEGORY, ...(options.workers ? ['--workers', options.workers] : [])];
  for (const from of options.from.split(',')) {
    for (const length of options.length.split(',').map(Number)) {
      for (const pages of options.pages.split(',').map(Number)) {
        const data = await corpus(from, pages, length);
        if (options.prepare) continue;
        const { said, first, all } = await run(
          'predict',
          data,
          '--model',
          model,
          '--out',
          out,
          ...more,
        );
        const done = Number(/Pages: (\d+)/.exec(said)![1]);
        const cells = [
          `${from}, length ${length}, ${done} pages`,
          `${all.toFixed(1)} s`,
          `${(done / all).toFixed(0)} pages/s`,
          `first records after ${first.toFixed(1)} s`,
          `peak ${(Number(/Peak: (\d+)/.exec(said)![1]) / 1024).toFixed(0)} MiB`,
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
