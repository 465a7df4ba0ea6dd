// node bench/dumps.ts [filter|scaling] [PAGES]
// filter: importing the 1% of a dump that a filter finds, against decompressing it alone.
// scaling: importing ten times the pages, and pages ten times as long. It needs `bzip2` on the path.
import { execFileSync } from 'node:child_process';
import { gzipSync } from 'node:zlib';
import { FileStore } from '../src/cli/file-store.ts';
import { bunzip2, gunzip } from '../src/formats/archive/decompress.ts';
import type { DumpFilter } from '../src/formats/dump/filter.ts';
import type { DumpFormat } from '../src/formats/dump/sniff.ts';
import { readChunks, type Chunk } from '../src/formats/input-file.ts';
import { renderWikitext } from '../src/formats/wikitext/render.ts';
import { importDump } from '../src/jobs/dumps/import.ts';
import { hostileWikitext } from '../tests/support/hostile-wikitext.ts';
import { generateCirrus, generateDump, generateEnterprise, isAirport } from './dump-corpus.ts';

const [part, size] = process.argv.slice(2);
const PAGES = Number(size ?? 12_000);
const ROUNDS = 3;

const bytesOf = (pieces: Iterable<string>): Chunk =>
  Buffer.concat(Array.from(pieces, (piece) => Buffer.from(piece)));
const chunksOf = (bytes: Uint8Array): (() => AsyncIterable<Chunk>) => {
  const blob = new Blob([bytes as Chunk]);
  return () => readChunks(blob);
};

/** The least time of each job. They take turns, so that a slow spell falls on all alike. */
async function seconds(jobs: readonly (() => Promise<unknown>)[]): Promise<number[]> {
  const best = jobs.map(() => Infinity);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [nth, job] of jobs.entries()) {
      const start = performance.now();
      await job();
      best[nth] = Math.min(best[nth], (performance.now() - start) / 1000);
    }
  }
  return best;
}

async function imported(
  format: DumpFormat,
  bytes: AsyncIterable<Chunk>,
  filter: DumpFilter,
): Promise<number> {
  const control = { signal: new AbortController().signal, report: () => {} };
  const dump = { path: 'dump', format, bytes };
  const report = await importDump(new FileStore(), dump, { category: 'Airport', filter }, control);
  if (report.problems.length > 0) throw new Error(report.problems[0].cause.en);
  return report.newPages;
}

async function filtering(
  name: string,
  format: DumpFormat,
  generate: (pages: number) => Iterable<string>,
  pages: number,
): Promise<void> {
  const plain = bytesOf(generate(pages));
  const bz2 = name.endsWith('.bz2');
  const packed = chunksOf(
    bz2 ? execFileSync('bzip2', { input: plain, maxBuffer: Infinity }) : gzipSync(plain),
  );
  const open = (): AsyncIterable<Chunk> => (bz2 ? bunzip2 : gunzip)(packed());
  const ids = Array.from({ length: pages }, (_, nth) => nth + 1).filter(isAirport);
  const filters: Record<string, DumpFilter> = {
    title: { titles: ['*空港'] },
    ids: { ids: ids.map(String) },
    template: { templates: ['Infobox 空港'] },
    category: { wikiCategories: ['日本の空港'] },
  };
  const [alone, ...times] = await seconds([
    async () => {
      let length = 0;
      for await (const chunk of open()) length += chunk.length;
      if (length !== plain.length) throw new Error(`${length} of ${plain.length} bytes came out.`);
    },
    ...Object.values(filters).map((filter) => async () => {
      const found = await imported(format, open(), filter);
      if (found !== ids.length) throw new Error(`${found} of ${ids.length} airports were found.`);
    }),
  ]);
  const megabytes = plain.length / 1e6;
  const shares = Object.keys(filters).map(
    (key, nth) => `${key} ${(alone / times[nth]).toFixed(2)}`,
  );
  console.log(
    `${name} | ${megabytes.toFixed(0)} MB | alone ${(megabytes / alone).toFixed(0)} MB/s | share of that speed: ${shares.join(', ')}`,
  );
}

async function scaling(
  name: string,
  small: Iterable<string>,
  large: Iterable<string>,
): Promise<void> {
  const dumps = [small, large].map(bytesOf);
  const times = await seconds(dumps.map(chunksOf).map((open) => () => imported('xml', open(), {})));
  const [from, to] = dumps.map(
    ({ length }, nth) => `${(length / 1e6).toFixed(1)} MB in ${times[nth].toFixed(2)} s`,
  );
  console.log(`${name} | ${from} | ${to} | ${(times[1] / times[0]).toFixed(1)} times as long`);
}

/** Every kind of pathological page at two lengths, rendered alone. */
async function pathological(length: number): Promise<void> {
  const [short, long] = [length, 10 * length].map(hostileWikitext);
  const times = await seconds(
    [short, long].map((pages) => async () => pages.forEach(([, text]) => renderWikitext(text, ''))),
  );
  const [from, to] = times.map((time) => `${time.toFixed(2)} s`);
  const ratio = (times[1] / times[0]).toFixed(1);
  console.log(
    `10 × length of ${short.length} pathological pages | ${from} | ${to} | ${ratio} times as long`,
  );
}

if (part !== 'scaling') {
  await filtering('pages-articles.xml.gz', 'xml', generateDump, PAGES);
  await filtering('pages-articles.xml.bz2', 'xml', generateDump, PAGES / 4);
  await filtering('cirrussearch.json.gz', 'lines', generateCirrus, PAGES / 4);
  await filtering('enterprise.ndjson.gz', 'lines', generateEnterprise, PAGES / 4);
}
if (part !== 'filter') {
  await scaling('10 × pages', generateDump(PAGES / 20), generateDump(PAGES / 2));
  const pages = PAGES / 200;
  await scaling('10 × length', generateDump(pages, 60_000), generateDump(pages, 600_000));
  await pathological(PAGES / 4);
}
