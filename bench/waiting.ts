// What people wait for, in the terminal and in the app, on a small and a large generated category:
//   npm run build && node bench/waiting.ts [--pages 100,2000] [--only terminal|app]
// The model that is converted is a tiny one beside the first size, and a BERT-base beside the rest.
import type { Page } from '@playwright/test';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { fetchClassifier } from '../src/model/foreign-files.ts';
import { button, drop, expectNote, startTraining } from '../tests/e2e/app.ts';
import { cache } from '../tests/support/real-models.ts';
import { writeEncoder } from '../tests/support/tiny-bert.ts';
import { goTo, importCorpus, inBuiltApp } from './built-app.ts';
import { runCommand } from './command.ts';
import { writeCorpus } from './corpus.ts';
import { CATEGORY } from './town-page.ts';

const { values } = parseArgs({
  options: { pages: { type: 'string', default: '100,2000' }, only: { type: 'string' } },
});
const BERT_BASE_NER = 'dslim/bert-base-NER';
const seconds = new Map<string, string[]>();

async function time(name: string, work: () => Promise<unknown>): Promise<void> {
  const startedAt = performance.now();
  await work();
  const taken = ((performance.now() - startedAt) / 1000).toFixed(2);
  seconds.set(name, [...(seconds.get(name) ?? []), taken]);
  console.error(name, taken);
}

async function inTerminal(data: string, classifier: string, folder: string): Promise<void> {
  const [model, result] = [join(folder, 'model.shinra-model'), join(folder, 'result.json')];
  const commands = {
    'start-up': ['--help'],
    preview: ['preview', data],
    'train lite': ['train', data, '--encoder', 'lite', '--out', model],
    predict: ['predict', data, '--model', model, '--pages', 'all', '--out', result],
    score: ['score', join(data, 'annotation', `${CATEGORY}_dist.json`), result],
    check: ['check', result, data],
    'convert to shinra': ['convert', data, '--to', 'shinra', '--out', join(folder, 'shinra')],
    'convert to csv': ['convert', data, '--to', 'csv', '--out', join(folder, 'csv')],
    'convert a model': ['export', classifier, '--category', 'News', '--out', model],
  };
  for (const [name, args] of Object.entries(commands)) {
    await time(`terminal | ${name}`, () => runCommand(args));
  }
}

async function inApp(page: Page, data: string, classifier: string): Promise<void> {
  const step = (name: string, work: () => Promise<unknown>): Promise<void> =>
    time(`app | ${name}`, work);
  const main = page.getByRole('main');
  const download = async (opener: string, name: string): Promise<void> => {
    await button(page, opener).click();
    const saving = page.waitForEvent('download');
    await button(page, `Download ${name}`).click();
    await (await saving).path();
    await page.reload();
  };
  await step('start-up', async () => {
    await page.reload();
    await button(page, 'Open the sample').waitFor();
  });
  await step('import', () => importCorpus(page, data));
  await page.getByRole('link', { name: 'Models' }).click();
  await step('train lite', async () => {
    await startTraining(page);
    await expectNote(page, 'The model is ready');
  });
  await step('predict', async () => {
    await button(page, 'Predict all targets').click();
    await expectNote(page, 'Review the suggestions');
  });
  for (const [name, words] of [
    ['first search', '鉄道'],
    ['another search', '人口'],
  ]) {
    await step(name, async () => {
      await goTo(page, `${CATEGORY}/models`);
      await page.getByRole('link', { name: 'Search' }).click();
      await main.getByRole('searchbox').fill(words);
      await main.getByText(/^[\d,]+ pages?, [\d,]+ hits?$/).waitFor();
    });
  }
  await step('scores', async () => {
    await page.getByRole('link', { name: 'Scores' }).click();
    await main.getByRole('slider').first().waitFor();
  });
  await step('submission', () => download('Submission', `${CATEGORY}.json`));
  await step('export the corpus', () => download('Export', `${CATEGORY}.zip`));
  await page.getByRole('link', { name: 'Models' }).click();
  await step('convert a model', async () => {
    const dialog = await drop(page, classifier);
    await dialog.getByRole('combobox').first().fill('所在地');
    await button(dialog, 'Import').click();
    await page.getByRole('dialog', { name: 'Import finished' }).waitFor();
  });
}

for (const [nth, pages] of values.pages.split(',').map(Number).entries()) {
  const folder = await mkdtemp(join(tmpdir(), 'shinra-waiting-'));
  const data = join(folder, 'data');
  await writeCorpus(data, { pages, labelled: pages / 20 });
  const classifier =
    nth === 0
      ? resolve('tests/fixtures/classifier')
      : await writeEncoder(await fetchClassifier(BERT_BASE_NER, { cache }), join(folder, 'ner'));
  if (values.only !== 'app') await inTerminal(data, classifier, folder);
  if (values.only !== 'terminal') await inBuiltApp((page) => inApp(page, data, classifier));
  await rm(folder, { recursive: true });
}
console.log(`Seconds for ${values.pages} pages`);
for (const [name, all] of seconds) console.log([name, ...all].join(' | '));
