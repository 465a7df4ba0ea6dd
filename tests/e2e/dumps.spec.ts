import { expect } from '@playwright/test';
import { mkdirSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { PAGES, xmlDump } from '../support/dumps.ts';
import { button, drop, expectAccessible, figure, openApp, pageList, pick, test } from './app.ts';

function written(name, content) {
  mkdirSync(test.info().outputDir, { recursive: true });
  writeFileSync(test.info().outputPath(name), content);
  return test.info().outputPath(name);
}

test('a dump is filtered into a new category, read as text, and added to without repeats', async ({
  page,
}) => {
  const hostile = { id: 16, title: '<img src=x>', text: '<script>throw 1</script>本文。' };
  const dump = written('jawiki.xml.gz', gzipSync(xmlDump([...PAGES, hostile])));
  await openApp(page);
  const dialog = await drop(page, dump);
  const outcome = dialog.getByRole('status');
  await expect(outcome).toContainText('4 articles to import');
  await expect(dialog).toContainText('redirects (1), other namespaces (1)');

  await expect(dialog).toContainText('Name the category to go on.');
  const needed = await figure(dialog, 'Space needed').innerText();
  await expect(outcome).toContainText(`in ${needed}`);

  const name = dialog.getByLabel('Name of the new category');
  await name.fill('a/b');
  await expect(dialog.getByRole('alert')).toBeVisible();
  await expect(button(dialog, 'Import')).toBeDisabled();
  await name.fill('漫画家');
  await dialog.getByLabel('Infobox template').fill('漫画');
  await expect(outcome).toContainText('No article matches');
  await button(dialog, 'Infobox 漫画家 2').click();
  await expect(outcome).toContainText('霧野はるか, 𠮷田かなた');
  await expectAccessible(page);

  await button(dialog, 'Import').click();
  await expect(figure(dialog, 'New pages')).toHaveText('2');
  await expect(dialog).toContainText('霧野はるかの作品 (1)');
  await button(dialog, 'Close').click();
  await pageList(page).getByText('霧野はるか').click();
  // With no labels there is nothing to train on, so this alone stands out as the next step.
  await expect(button(page, 'Propose attributes')).toHaveClass(/primary/);
  await expect(button(page, 'Train')).not.toHaveClass(/primary/);
  await expect(page.getByRole('row', { name: '生誕 1970年4月2日' })).toBeVisible();

  await drop(page, dump);
  await expect(dialog.getByRole('combobox', { name: 'Add to category' })).toHaveValue('漫画家');
  await pick(page, 'From a file…', written('ids.csv', 'page_id\r\n11\r\n16\r\n'));
  await expect(outcome).toContainText('2 articles to import');
  await button(dialog, 'Import').click();
  await expect(figure(dialog, 'New pages')).toHaveText('1');
  await expect(figure(dialog, 'Already there')).toHaveText('1');
  await button(dialog, 'Close').click();
  await pageList(page).getByText(hostile.title).click();
  await expect(page.getByRole('main')).toContainText(hostile.text);
});
