// Prediction in the built app, on WASM, beside the reference pipeline in PyTorch: the same BERT-base,
// the same six real Airport pages and the same cores. Run `npm run build` first.
import { chromium, type Page } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openAsBlob } from 'node:fs';
import { cp, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { trainModel } from '../src/jobs/train.ts';
import type { EncoderFiles } from '../src/model/encoder-files.ts';
import { button, dropAndClose, expectNote } from '../tests/e2e/app.ts';
import { launchOptions } from '../tests/support/browser.ts';
import { realData } from '../tests/support/real-data.ts';
import { benchControl, benchEncoder, benchHost, ENCODERS, openRealCorpus } from './harness.ts';
import { median, runPeer, spread } from './peers.ts';

const { values } = parseArgs({
  options: {
    rounds: { type: 'string', default: '3' },
    tokenizer: { type: 'string', default: 'tohoku' },
  },
});
const TOHOKU_TOKENIZER = {
  tokenizer_class: 'BertJapaneseTokenizer',
  do_lower_case: false,
  word_tokenizer_type: 'mecab',
  subword_tokenizer_type: 'wordpiece',
};
const PORT = '4819';
const work = await mkdtemp(join(tmpdir(), 'shinra-bench-'));

// All twelve layers, held in the model file, so that the browser needs no hub.
const host = benchHost();
const multilingual = (await benchEncoder('mbert:12', host)) as EncoderFiles;
// The reference reads Tohoku's tokens, so we do too, unless given --tokenizer own.
// The weights do not change the time.
const tohoku = new Map([
  ...[...multilingual.files].filter(([name]) => !name.startsWith('tokenizer')),
  ['vocab.txt', await openAsBlob(realData('bert-base-japanese', 'vocab.txt'))],
  ['tokenizer_config.json', new Blob([JSON.stringify(TOHOKU_TOKENIZER)])],
]);
const encoder = values.tokenizer === 'tohoku' ? { name: 'tohoku', files: tohoku } : multilingual;
const model = await trainModel(
  await openRealCorpus('airport'),
  { encoder, depth: 'heads', epochs: 2 },
  host,
  benchControl(),
);
const modelPath = join(work, 'Airport.shinra-model');
await writeFile(modelPath, model.file.stream());

// Without labels every page is a target. Page 1 is a warm-up, so that neither side's loading counts.
const pages = join(work, 'html', 'Airport');
await cp(realData('airport', 'JP-5', 'html', 'Airport'), pages, { recursive: true });
const count = (await readdir(pages)).length;
await writeFile(join(pages, '1.html'), '<title>空港 - Wikipedia</title><p>空港である。</p>');

/** When each page's suggestions reach IndexedDB, in seconds from now. */
function watchPredictions(page: Page): Promise<number[]> {
  return page.evaluate(async (total) => {
    const startedAt = performance.now();
    const [{ name }] = await indexedDB.databases();
    const opening = indexedDB.open(name!);
    await new Promise((done) => (opening.onsuccess = done));
    const times: number[] = [];
    while (times.length < total) {
      const counting = opening.result.transaction('suggestions').objectStore('suggestions').count();
      await new Promise((done) => (counting.onsuccess = done));
      while (times.length < counting.result) times.push((performance.now() - startedAt) / 1000);
      await new Promise((done) => setTimeout(done, 50));
    }
    return times;
  }, count + 1);
}

async function inBrowser(round: number): Promise<{ secondsPerPage: number; loadSeconds: number }> {
  const options = { ...launchOptions(), locale: 'en-GB' };
  const context = await chromium.launchPersistentContext(join(work, `profile-${round}`), options);
  const page = await context.newPage();
  page.setDefaultTimeout(300_000);
  await page.goto(`http://127.0.0.1:${PORT}/`);
  await page.getByRole('heading', { name: 'Drop SHINRA files here' }).waitFor();
  await dropAndClose(page, modelPath, join(work, 'html'));
  const watching = watchPredictions(page);
  await button(page, 'Predict all targets').click();
  const times = await watching;
  await expectNote(page, `Predicted ${count + 1} target pages`);
  await page.getByText(/WASM/).first().waitFor();
  await context.close();
  if (times[1] === times[0]) throw new Error('The warm-up page was not stored by itself.');
  return { secondsPerPage: (times[count] - times[0]) / count, loadSeconds: times[0] };
}

const server = spawn(process.execPath, ['dist/cli/main.js', 'serve', '--port', PORT]);
await Promise.race([once(server.stdout, 'data'), once(server.stderr, 'data')]);
const rounds: Record<'ours' | 'reference', Awaited<ReturnType<typeof inBrowser>>>[] = [];
try {
  for (let round = 0; round < Number(values.rounds); round++) {
    const tokens = realData('airport-tokenized', 'tohoku_bert', 'JP-5', 'Airport');
    const settings = ['--encoder', ENCODERS.mbert, '--threads', String(availableParallelism())];
    const ours = await inBrowser(round);
    console.error('Browser:', ours);
    rounds.push({ ours, reference: runPeer('reference.py', 'predict', tokens, ...settings) });
  }
} finally {
  server.kill();
  await rm(work, { recursive: true });
}

const paces = (['ours', 'reference'] as const).map((side) => {
  const pace = rounds.map((round) => round[side].secondsPerPage);
  console.log(
    `${side}: ${spread(pace)} s a page, after ${spread(
      rounds.map((round) => round[side].loadSeconds),
      1,
    )} s of loading`,
  );
  return median(pace);
});
console.log(`Ratio: ${(paces[1] / paces[0]).toFixed(1)}`);
