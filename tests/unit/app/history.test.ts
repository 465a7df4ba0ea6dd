import { beforeEach, expect, test, vi } from 'vitest';
import { useHistory } from '../../../src/app/review/history-state.ts';
import { perform, save, travel } from '../../../src/app/review/history.ts';
import { store } from '../../../src/app/store.ts';
import { add } from '../../../src/review/edit.ts';
import { removeAttribute } from '../../../src/storage/schema-edits.ts';

vi.stubGlobal('location', { hash: '#/Bridge/pages/1' });
vi.stubGlobal('addEventListener', () => {});

const span = { attribute: '長さ', start: { line: 0, offset: 0 }, end: { line: 0, offset: 2 } };

beforeEach(async () => {
  await store.deleteCategory('Bridge');
  const attributes = ['全長', '長さ', '幅'].map((name) => ({ name, added: true }));
  await store.putCategory({ name: 'Bridge', attributes });
  perform({ category: 'Bridge', pageId: '1' }, add({ decisions: [], marks: [] }, span));
  travel('undo');
  await save();
});

test.each([
  ['deleted another attribute', () => removeAttribute(store, 'Bridge', '幅'), 1],
  ['merged its attribute', () => removeAttribute(store, 'Bridge', '長さ', '全長'), 0],
  ['deleted its attribute', () => removeAttribute(store, 'Bridge', '長さ'), 0],
  ['deleted its category', () => store.deleteCategory('Bridge'), 0],
])('a redo stores only what still has a place, after another tab %s', async (_, change, kept) => {
  await change();
  travel('redo');
  await save();
  expect(await store.decisions('Bridge', '1')).toHaveLength(kept);
  expect(useHistory.getState()).toMatchObject({ unsaved: [], overtaken: kept === 0 });
});
