import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { mergeCategories } from '../../../src/storage/merge-categories.ts';
import { importModels } from '../../../src/workers/tasks/models.ts';
import { control } from '../../support/shinra-files.ts';
import { emptyStore } from '../../support/test-store.ts';

test('a model that is dropped again stays with the category that it was merged into', async () => {
  const store = emptyStore();
  const files = [new File([readFileSync('tests/fixtures/version-1.shinra-model')], 'model')];
  const dropModel = async () => (await importModels({ files }, { store })).manifests[0];
  const { id, category } = await dropModel();
  expect((await dropModel()).id).toBe(id);
  await store.putCategory({ name: 'Heir', attributes: [] });
  await mergeCategories(store, category, 'Heir', control);

  await dropModel();
  expect(await store.models(category)).toHaveLength(1);
  await store.deleteCategory(category);
  expect((await store.currentModel('Heir'))?.manifest.id).toBe(id);
});
