import { expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { realData } from '../support/real-data.ts';
import {
  button,
  cli,
  downloadSubmission,
  drop,
  figure,
  openApp,
  openSubmission,
  predictTargets,
  test,
  train,
} from './app.ts';
import { sliceAt } from './lighthouses.ts';

async function submit(page, corpus) {
  await openApp(page);
  const report = await drop(page, realData(corpus));
  await expect(figure(report, 'New pages')).toHaveText('6');
  await expect(figure(report, 'New labels')).toHaveText('129');
  await expect(report.getByRole('listitem')).toHaveCount(0);
  await button(report, 'Close').click();
  await train(page);
  await predictTargets(page);
  await openSubmission(page);
  const { path, records } = await downloadSubmission(page, 'Airport');
  expect(records.length).toBeGreaterThan(5);
  expect(new Set(records.map(({ page_id, ENE }) => `${page_id} ${ENE}`))).toEqual(
    new Set(['4189 1.6.5.3']),
  );
  return { path, records };
}

test('the real Airport folder gives a submission whose offsets slice its HTML', async ({
  page,
}) => {
  const { path, records } = await submit(page, 'airport');
  const html = readFileSync(realData('airport', 'JP-5', 'html', 'Airport', '4189.html'), 'utf8');
  for (const { html_offset } of records) expect(sliceAt(html, html_offset)).toBe(html_offset.text);
  cli('check', path, realData('airport'));
});

test('the real token files give a submission that fits the real pages', async ({ page }) => {
  const { path, records } = await submit(page, 'airport-tokenized');
  expect(records.some((record) => 'html_offset' in record)).toBe(false);
  cli('check', path, realData('airport-tokenized'));
});
