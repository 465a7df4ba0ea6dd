// Seeded corpora in SHINRA's layout, at the sizes of real pages, for every benchmark:
//   node bench/corpus.ts OUT [--pages 500] [--labelled 20] [--length 1] [--html-only]
// OUT is a folder, or a .zip or .tar.gz file. The towns and all their words are invented.
import { createWriteStream, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Readable, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { createGzip } from 'node:zlib';
import { Uint8ArrayReader, ZipWriter } from '@zip.js/zip.js';
import { createTarPacker } from 'modern-tar';
import { CATEGORY, townPage } from './town-page.ts';

export interface CorpusOptions {
  readonly pages: number;
  /** How many of the pages have records in the `_dist` file. */
  readonly labelled?: number;
  /** The article's length, where 1 gives about 50 kB of HTML. */
  readonly length?: number;
  readonly htmlOnly?: boolean;
}

/** Paths and their text. A page depends on its number and length alone. */
export function* corpusFiles(options: CorpusOptions): Generator<[path: string, text: string]> {
  const { pages, length = 1, labelled = Math.min(1000, Math.ceil(pages / 50)) } = options;
  const lines = Array.from({ length: labelled }, (_, nth) =>
    townPage(nth, length).records.map((record) => `${JSON.stringify(record)}\n`),
  );
  if (labelled > 0) yield [`annotation/${CATEGORY}_dist.json`, lines.flat().join('')];
  for (let nth = 0; nth < pages; nth++) {
    const { id, html, plain } = townPage(nth, length);
    yield [`html/${CATEGORY}/${id}.html`, html];
    if (!options.htmlOnly) yield [`plain/${CATEGORY}/${id}.txt`, plain];
  }
}

/** Writes a folder, a .zip or a .tar.gz, and gives the size of the files before any packing. */
export async function writeCorpus(out: string, options: CorpusOptions): Promise<number> {
  let bytes = 0;
  function* files(): Generator<[string, Buffer]> {
    for (const [path, text] of corpusFiles(options)) {
      const data = Buffer.from(text);
      bytes += data.length;
      yield [path, data];
    }
  }
  const write = out.endsWith('.zip') ? writeZip : out.endsWith('.tar.gz') ? writeTar : writeFolder;
  mkdirSync(dirname(out), { recursive: true });
  await write(out, files());
  return bytes;
}

type Files = Iterable<[string, Buffer]>;

async function writeFolder(out: string, files: Files): Promise<void> {
  for (const [path, data] of files) {
    mkdirSync(dirname(join(out, path)), { recursive: true });
    writeFileSync(join(out, path), data);
  }
}

async function writeZip(out: string, files: Files): Promise<void> {
  const zip = new ZipWriter(Writable.toWeb(createWriteStream(out)), { useWebWorkers: false });
  for (const [path, data] of files) await zip.add(path, new Uint8ArrayReader(data));
  await zip.close();
}

async function writeTar(out: string, files: Files): Promise<void> {
  const { readable, controller } = createTarPacker();
  const source = Readable.fromWeb(readable as Parameters<typeof Readable.fromWeb>[0]);
  const written = pipeline(source, createGzip({ chunkSize: 1 << 20 }), createWriteStream(out));
  for (const [name, data] of files) {
    const entry = controller.add({ name, size: data.length, type: 'file' }).getWriter();
    await entry.write(data);
    await entry.close();
  }
  controller.finalize();
  await written;
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      pages: { type: 'string', default: '500' },
      labelled: { type: 'string' },
      length: { type: 'string', default: '1' },
      'html-only': { type: 'boolean' },
    },
  });
  const bytes = await writeCorpus(positionals[0], {
    pages: Number(values.pages),
    labelled: values.labelled === undefined ? undefined : Number(values.labelled),
    length: Number(values.length),
    htmlOnly: values['html-only'],
  });
  console.log(`${values.pages} pages, ${(bytes / 1e6).toFixed(1)} MB`);
}
