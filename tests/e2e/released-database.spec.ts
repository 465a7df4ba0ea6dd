import { expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { downloadSubmission, modelCard, openSubmission, pageList, test, values } from './app.ts';

// Never regenerate the fixture: release 0.1 wrote it, and it stands for the work that users hold.
const released = JSON.parse(readFileSync('tests/fixtures/version-1-database.json', 'utf8'));
const model = readFileSync('tests/fixtures/version-1.shinra-model', 'base64');

/** Writes it with plain IndexedDB, on a page of the app's origin where the app does not run. */
async function storeDatabase(page, database) {
  await page.route('**/blank', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.goto('./blank');
  await page.evaluate(
    async ({ version, stores, model }) => {
      const bytes = (base64) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
      const request = indexedDB.open('shinra-studio', version);
      request.onupgradeneeded = () => {
        for (const [name, { keyPath, indexes, rows }] of Object.entries(stores)) {
          const table = request.result.createObjectStore(name, { keyPath });
          for (const index of indexes) table.createIndex(index.name, index.keyPath);
          for (const row of rows) {
            if (row.gzip) row.gzip = bytes(row.gzip).buffer;
            if (row.file) row.file = new Blob([bytes(model)]);
            table.put(row);
          }
        }
      };
      await new Promise((resolve) => (request.onsuccess = resolve));
      request.result.close();
    },
    { ...database, model },
  );
}

test('a database of version 1 opens whole, and gives the same submission', async ({ page }) => {
  await storeDatabase(page, released);
  await page.goto('./#/Tower/pages/1');
  await expect(values(page, '所在地')).toContainText('白波市');
  await pageList(page).getByText('第2大橋').click();
  await expect(values(page, '所在地')).toContainText('𠮷浜市');
  await expect(values(page, '完成年')).toContainText('1902年');

  await page.getByRole('link', { name: 'Models' }).click();
  await expect(modelCard(page, /lite/)).toContainText('Current');
  await openSubmission(page);
  const { path } = await downloadSubmission(page, 'Tower');
  expect(readFileSync(path, 'utf8')).toBe(released.submission);
});
