import { expect } from '@playwright/test';
import { BlobReader, TextWriter, Uint8ArrayWriter, ZipReader } from '@zip.js/zip.js';
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import {
  button,
  download,
  downloadSubmission,
  drop,
  dropAndClose,
  expectNote,
  figure,
  modelCard,
  openApp,
  openSubmission,
  pageList,
  pick,
  predictTargets,
  readRecords,
  test,
  train,
} from './app.ts';
import { lighthouses, writeFiles } from './lighthouses.ts';
import { startHub } from './mock-hub.ts';

const fixture = (...path) => resolve('tests/fixtures', ...path);
const folder = (name, files) => writeFiles(test.info().outputPath(name), files);
const filesOf = (path, names = readdirSync(fixture(path))) =>
  Object.fromEntries(names.map((name) => [name, readFileSync(fixture(path, name))]));
const asBlobs = (files) => Object.entries(files).map(([name, bytes]) => [name, new Blob([bytes])]);
const spansOf = (records) =>
  records
    .map(({ page_id, attribute, text_offset: { start, end } }) =>
      [page_id, attribute, start.line_id, start.offset, end.offset].join(),
    )
    .sort();

async function importAndOpenModels(page, data) {
  await openApp(page);
  await dropAndClose(page, data);
  await page.getByRole('link', { name: 'Models' }).click();
}

async function finishImport(page) {
  await button(page, 'Import').click();
  await button(page.getByRole('dialog', { name: 'Import finished' }), 'Close').click();
}

test('a model shows its scores, exports as ONNX, and is deleted only after a question', async ({
  page,
}) => {
  await importAndOpenModels(page, folder('data', lighthouses().files));
  await train(page);
  await predictTargets(page);
  await expect(figure(page, 'Trained on')).toHaveText('12 pages 48 spans');
  await expect(figure(page, 'Cross-validated on')).toHaveText('12 pages 48 spans');
  await expect(figure(page, 'Micro-F1, 95% interval')).toHaveText(/^[\d.]+ [\d.]+–[\d.]+$/);

  const zip = new Blob([readFileSync(await download(page, button(page, 'Export ONNX')))]);
  const entries = await new ZipReader(new BlobReader(zip), { useWebWorkers: false }).getEntries();
  const read = (name, writer) => entries.find(({ filename }) => filename === name).getData(writer);
  const manifest = JSON.parse(await read('manifest.json', new TextWriter()));
  const { features } = JSON.parse((await read('inputs.jsonl', new TextWriter())).split('\n')[0]);
  const session = await InferenceSession.create(await read('model.onnx', new Uint8ArrayWriter()));
  const shape = [1, features.length, features[0].length];
  const { logits } = await session.run({ features: new Tensor('int64', features.flat(), shape) });
  expect(logits.dims).toEqual([1, features.length, manifest.outputs[0].columns.length]);

  await train(page);
  await expect(modelCard(page)).toHaveCount(2);
  await button(modelCard(page).first(), 'Delete').click();
  await button(page, 'Keep it').click();
  await expect(modelCard(page)).toHaveCount(2);
  await button(modelCard(page).first(), 'Delete').click();
  await button(page.getByRole('dialog'), 'Delete').click();
  await expect(modelCard(page)).toHaveText([/Current/]);
  await page.getByRole('link', { name: 'Pages' }).click();
  await expect(pageList(page).getByText('Target · predicted')).toHaveCount(3);
});

test('deleting a category says what goes, takes all of it, and leaves the others', async ({
  page,
}) => {
  const data = folder('data', lighthouses().files);
  await importAndOpenModels(page, fixture('checkpoints/Bridge'));
  await dropAndClose(page, data);
  await train(page);
  await button(page, 'Delete this category').click();
  await expect(page.getByRole('dialog').locator('dd')).toHaveText(['15', '48', '0', '1']);
  await button(page, 'Delete').click();
  await expectNote(page, 'Deleted Lighthouse');
  await expect(page.getByRole('navigation', { name: 'Categories' }).getByRole('link')).toHaveText([
    'Bridge',
  ]);

  const report = await drop(page, data);
  await expect(report.locator('dd')).toHaveText(['15', '0', '48', '0']);
  await button(report, 'Close').click();
  await page.getByRole('link', { name: 'Models' }).click();
  await expect(page.getByText('No model yet')).toBeVisible();
});

const checkpoint = (kind) =>
  ['attributes.txt', `${kind}.model`].map((name) => fixture('checkpoints', name));

test('a dropped checkpoint has its heads told from the labelled pages', async ({ page }) => {
  const { mirror, stop } = await startHub('test/base', asBlobs(filesOf('checkpoints/encoder')));
  await importAndOpenModels(page, fixture('checkpoints/Bridge'));
  const copyOfFourth = readFileSync(fixture('checkpoints/Bridge/tokens/4.txt'));
  await dropAndClose(page, folder('target', { 'Bridge/tokens/5.txt': copyOfFourth }));
  const workers = [];
  page.on('worker', (worker) => workers.push(worker.url()));
  await drop(page, ...checkpoint('two-layer'));
  await page.getByLabel('Mirror URL').fill(mirror);
  expect(workers.join()).toMatch(/worker/);
  expect(workers.join(), 'reading dropped files needs no network').not.toContain('downloads-from');
  await page.getByLabel('Encoder’s name').fill('test/base');
  await finishImport(page);
  stop();
  await expect(modelCard(page, 'test/base · Reference method, imported')).toContainText('Current');

  await predictTargets(page);
  await expect(page.getByText('WASM · fp32')).toBeVisible();
  await openSubmission(page);
  const found = spansOf((await downloadSubmission(page, 'Bridge')).records);
  const byPyTorch = readRecords(fixture('checkpoints/two-layer.jsonl'));
  const fourth = byPyTorch.filter(({ page_id }) => page_id === 4);
  expect(found).toEqual(spansOf(fourth.map((record) => ({ ...record, page_id: 5 }))));
});

test('with no labels the kind of head is asked for, and a damaged checkpoint is named', async ({
  page,
}) => {
  const unlabelled = filesOf('checkpoints', [
    'Bridge/vocab.txt',
    ...[1, 2, 3, 4].map((id) => `Bridge/tokens/${id}.txt`),
  ]);
  await importAndOpenModels(page, folder('data', unlabelled));
  const [attributes, whole] = checkpoint('linear');
  const cut = folder('cut', { 'best.model': readFileSync(whole).subarray(0, 20_000) });
  await drop(page, attributes, `${cut}/best.model`);
  await expect(page.getByRole('alert')).toContainText('best.model');

  const dialog = await drop(page, attributes, whole);
  await pick(page, 'Choose the folder', fixture('checkpoints/encoder'));
  await button(dialog, 'Import').click();
  await expect(dialog.getByRole('alert')).toContainText('the kind of head cannot be told');
  await dialog.getByLabel('Kind of head').selectOption('linear');
  await finishImport(page);
  await predictTargets(page);
  await openSubmission(page);
  const found = spansOf((await downloadSubmission(page, 'Bridge')).records);
  expect(found).toEqual(spansOf(readRecords(fixture('checkpoints/linear.jsonl'))));
});

const SETTINGS = ['config.json', 'tokenizer_config.json', 'vocab.txt'];
const SOURCES = {
  async 'its name'(page) {
    const { mirror } = await startHub(
      'test/ner',
      asBlobs(filesOf('classifier', [...SETTINGS, 'model.safetensors'])),
    );
    await button(page, 'Import a model').click();
    await page.getByLabel('Mirror URL').fill(mirror);
    await page.getByLabel('Name on the hub').fill('test/ner');
    await button(page, 'Download').click();
  },
  'its folder': (page) => drop(page, fixture('classifier')),
  'an ONNX export': (page) =>
    drop(page, folder('ner', filesOf('classifier', [...SETTINGS, 'onnx/model.onnx']))),
};

for (const [source, give] of Object.entries(SOURCES)) {
  test(`a token classifier from ${source} gives transformers’ spans under the mapped attribute`, async ({
    page,
  }) => {
    const [{ text, entities }] = JSON.parse(readFileSync(fixture('classifier-tags.json'), 'utf8'));
    await importAndOpenModels(page, folder('data', { 'plain/News/1.txt': text }));
    await give(page);
    await page.getByLabel('PER', { exact: true }).fill('人名');
    await page.getByLabel('LOC', { exact: true }).fill('');
    await finishImport(page);
    await predictTargets(page);
    await openSubmission(page);
    const people = entities
      .filter(([name]) => name === 'PER')
      .map(([, ...range]) => `1,人名,0,${range}`);
    expect(spansOf((await downloadSubmission(page, 'News')).records)).toEqual(people.sort());
  });
}
