import { expect } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { bridge, bridgeCorpus, parseLines } from '../support/shinra-files.ts';
import {
  button,
  cli,
  download,
  dropAndClose,
  expectAccessible,
  expectNote,
  openApp,
  openSubmission,
  test,
} from './app.ts';
import { CATEGORY, jsonLines, lighthouses, writeFiles } from './lighthouses.ts';

const { files, tokenFiles, labels, answers } = lighthouses(1);
const DIST = `annotation/${CATEGORY}_dist.json`;
const flag = { page_id: '101', title: labels[0].title, attribute: '総称', ENE: labels[0].ENE };

const folderOf = (name, contents) => writeFiles(test.info().outputPath(name), contents);
const unzipped = (path) =>
  Object.fromEntries(
    Object.entries(unzipSync(readFileSync(path))).map(([name, bytes]) => [name, strFromU8(bytes)]),
  );

async function exportAs(page, format, fileName) {
  await button(page, 'Export').click();
  await page.getByRole('radio', { name: format }).check();
  const path = await download(page, button(page, `Download ${fileName}`));
  await expectNote(page, `Wrote ${fileName}`);
  return path;
}

async function inEmptyProfile(browser, path, work) {
  const page = await (await browser.newContext()).newPage();
  await openApp(page);
  await dropAndClose(page, path);
  await work(page);
  await page.context().close();
}

test('export, import into an empty profile and export again give the same bytes', async ({
  page,
  browser,
}) => {
  const data = folderOf('data', {
    ...tokenFiles,
    ...files,
    [DIST]: jsonLines([...labels, flag]).replaceAll('\n', '\r\n'),
  });
  await openApp(page);
  await dropAndClose(page, data, folderOf('result', { [`${CATEGORY}.json`]: jsonLines(answers) }));
  await page.goto(`./#/${CATEGORY}/pages/113`);
  await expect(page.locator('aside [aria-current]')).toHaveCount(answers.length);
  await page.getByRole('button', { name: /^Done, next page/ }).click();
  await expect(page.getByRole('status', { name: 'Changes' })).toHaveText(/Saved/);

  const corpus = await exportAs(page, /^Corrected corpus/, `${CATEGORY}.zip`);
  const written = unzipped(corpus);
  const records = parseLines(written[DIST]);
  expect(written).toMatchObject({ ...files, [DIST]: expect.any(String) });
  expect(records).toContainEqual(flag);
  expect(records.slice(-answers.length)).toMatchObject(
    answers.map((answer) => ({ ...answer, token_offset: { text: answer.text_offset.text } })),
  );
  const lines = await exportAs(page, /^JSON lines/, `${CATEGORY}.jsonl`);

  for (const [path, format, name] of [
    [corpus, /^Corrected corpus/, `${CATEGORY}.zip`],
    [lines, /^JSON lines/, `${CATEGORY}.jsonl`],
  ]) {
    const first = readFileSync(path);
    await inEmptyProfile(browser, path, async (other) => {
      expect(readFileSync(await exportAs(other, format, name)).equals(first), name).toBe(true);
    });
  }
});

test('a group’s zip passes check, and the app’s table and IOB2 are the terminal’s', async ({
  page,
}) => {
  const data = folderOf('data', { ...files, ...bridgeCorpus([1], [2]) });
  const results = {
    [`${CATEGORY}.json`]: jsonLines(answers),
    'Bridge.json': jsonLines(bridge(2).records),
  };
  const resultFolder = folderOf('results', results);
  await openApp(page);
  await dropAndClose(page, data, resultFolder);
  await page.goto('./#/Bridge/pages/1');

  const dialog = await openSubmission(page);
  await button(dialog, 'Select all').click();
  await expect(
    dialog.getByRole('row', { name: `${CATEGORY} 1 0 0 ${answers.length}` }),
  ).toBeVisible();
  await expectAccessible(page);
  const zip = await download(page, button(dialog, 'Download submission.zip'));
  expect(Object.keys(unzipped(zip))).toEqual(['Bridge.json', `${CATEGORY}.json`]);
  expect(parseLines(unzipped(zip)[`${CATEGORY}.json`])).toEqual(answers);
  expect(cli('check', zip, data).match(/is a valid submission/g)).toHaveLength(2);

  const out = test.info().outputPath('out');
  for (const [title, format] of [
    [/^Table/, 'csv'],
    [/^IOB2/, 'iob2'],
  ]) {
    cli('convert', data, resultFolder, '--to', format, '--out', out);
    const saved = readFileSync(await exportAs(page, title, `Bridge.${format}`), 'utf8');
    expect(saved).toBe(readFileSync(`${out}/Bridge.${format}`, 'utf8'));
  }
  expect(readFileSync(`${out}/Bridge.csv`, 'utf8')).toContain('"𠮷浜市","1902年"');
});
