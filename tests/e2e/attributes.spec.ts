import { expect } from '@playwright/test';
import { button, dropAndClose, openApp, pageList, test, values } from './app.ts';
import { lighthouses, writeFiles } from './lighthouses.ts';

const view = (page, name) =>
  page.getByRole('navigation', { name: 'Views' }).getByText(name).click();
const row = (page, name) => page.getByRole('listitem', { name, exact: true });

async function type(scope, field, text) {
  await scope.getByRole('textbox', { name: field, exact: true }).fill(text);
  await scope.getByRole('textbox', { name: field, exact: true }).press('Enter');
}

test('categories and attributes are added, renamed, described, merged and deleted', async ({
  page,
}) => {
  const { files, labels } = lighthouses();
  const [first, second] = new Set(labels.map(({ attribute }) => attribute));
  await openApp(page);
  await dropAndClose(page, writeFiles(test.info().outputPath('data'), files));
  await expect(values(page, first)).toBeVisible();
  const secondValue = labels.find(({ attribute }) => attribute === second).text_offset.text;

  await view(page, 'Attributes');
  await type(row(page, first), 'Name', second);
  await expect(row(page, first).getByRole('alert')).toContainText('merge the two');
  await type(row(page, first), 'Name', '<b>新名</b>');
  await expect(row(page, '<b>新名</b>')).toContainText(`Submitted as ${first}`);
  await type(row(page, '<b>新名</b>'), 'Description', '灯台だけの値');
  await button(row(page, second), 'Merge…').click();
  await page.getByRole('combobox', { name: 'Into' }).selectOption('<b>新名</b>');
  await button(page.getByRole('dialog'), 'Merge').click();
  await expect(row(page, '<b>新名</b>')).toContainText(`Includes ${second}`);

  await button(page, 'New category').click();
  await type(page.getByRole('dialog'), 'Name', '航路標識');
  await expect(page.getByText('Add the first one')).toBeVisible();
  for (const name of ['色', '誤り']) await type(page, 'Name of a new attribute', name);
  await button(row(page, '誤り'), 'Delete…').click();
  await button(page.getByRole('dialog'), 'Delete').click();
  await expect(row(page, '誤り')).toBeHidden();

  const categories = page.getByRole('combobox', { name: 'Category' });
  await categories.selectOption('Lighthouse');
  await expect(row(page, '<b>新名</b>')).toBeVisible();
  await button(page, 'Merge into another…').click();
  await page.getByRole('combobox', { name: 'Into' }).selectOption('航路標識');
  await button(page.getByRole('dialog'), 'Merge').click();
  await expect(categories.getByRole('option')).toHaveText(['航路標識']);
  await type(page.getByRole('region', { name: 'Category' }), 'Name', '標識');
  await expect(categories.getByRole('option')).toHaveText(['標識']);

  await page.reload();
  await expect(row(page, '色')).toBeVisible();
  await expect(row(page, '<b>新名</b>').getByLabel('Description')).toHaveValue('灯台だけの値');
  await view(page, 'Pages');
  await expect(pageList(page).getByRole('link').first()).toContainText('Labelled');
  await expect(values(page, '<b>新名</b>')).toContainText(secondValue);
});
