import { expect } from '@playwright/test';
import { tinyBert, writeEncoder } from '../support/tiny-bert.ts';
import {
  button,
  downloadSubmission,
  dropAndClose,
  expectNote,
  figure,
  modelCard,
  openApp,
  openSubmission,
  pageList,
  predictTargets,
  startTraining,
  test,
  train,
} from './app.ts';
import { switchLearning, taskWorkers } from './learning-page.ts';
import { CATEGORY, lighthouses, writeFiles } from './lighthouses.ts';
import { startHub } from './mock-hub.ts';

const TARGETS = 150;

async function importLighthouses(page, targets) {
  await openApp(page);
  await dropAndClose(page, writeFiles(test.info().outputPath('data'), lighthouses(targets).files));
}

/**
 * Starts a prediction and stalls it midway, however fast the machine: once some pages are stored, a
 * transaction keeps their table to itself until `release` or a reload. Gives the number stored.
 */
async function stallPrediction(page) {
  const targets = lighthouses(TARGETS).answers.map(({ page_id }) => String(page_id));
  const stalled = page.evaluate(async (targets) => {
    const done = (request) => new Promise((end) => (request.onsuccess = () => end(request.result)));
    const db = await done(indexedDB.open('shinra-studio'));
    const [{ modelId }] = await done(
      db.transaction('currentModels').objectStore('currentModels').getAll(),
    );
    for (;;) {
      const table = db.transaction('suggestions', 'readwrite').objectStore('suggestions');
      const keys = await done(table.getAllKeys());
      const stored = keys.filter((key) => key[1] === modelId && targets.includes(key[2])).length;
      // The first few may have been read ahead for the open page.
      if (stored < 5) continue;
      const hold = () => window.released || (table.count().onsuccess = hold);
      hold();
      return stored;
    }
  }, targets);
  await button(page, 'Predict all targets').click();
  expect(await stalled).toBeLessThan(TARGETS);
  return { stored: await stalled, release: () => page.evaluate(() => (window.released = true)) };
}

async function expectWholeSubmission(page) {
  await openSubmission(page);
  expect((await downloadSubmission(page, CATEGORY)).records).toEqual(lighthouses(TARGETS).answers);
}

test('a prediction resumes by itself after a reload', async ({ page }) => {
  await importLighthouses(page, TARGETS);
  await train(page);
  await stallPrediction(page);
  await page.reload();
  await expectNote(page, `Predicted ${TARGETS} target pages`);
  await expectWholeSubmission(page);
});

test('a cancelled prediction keeps its pages, and stays stopped until asked again', async ({
  page,
}) => {
  await importLighthouses(page, TARGETS);
  await train(page);
  const { stored } = await stallPrediction(page);
  await button(page, 'Cancel').click();
  await expectNote(page, 'cancelled');
  await page.reload();
  await expect(button(page, 'Predict all targets')).toBeEnabled();
  const dialog = await openSubmission(page);
  await expect(figure(dialog, 'Predicted')).toHaveText(String(stored));
  await button(dialog, 'Close').click();
  await predictTargets(page);
  await expectWholeSubmission(page);
});

test('a second tab stands by during a prediction, and takes over when the first closes', async ({
  page,
  context,
}) => {
  await importLighthouses(page, TARGETS);
  await train(page);
  await stallPrediction(page);
  const second = await context.newPage();
  await second.goto(page.url());
  await expect(second.getByText('Waiting for another job or tab')).toBeVisible();
  expect(taskWorkers(second)).toEqual([]);
  await page.close();
  await expectNote(second, `Predicted ${TARGETS} target pages`);
  await expectWholeSubmission(second);
});

test('a prediction goes on in a new worker after a crash', async ({ page }) => {
  await importLighthouses(page, TARGETS);
  await train(page);
  const { release } = await stallPrediction(page);
  const restarted = page.waitForEvent('worker');
  await taskWorkers(page)
    .at(-1)
    .evaluate(() => void setTimeout(() => reportError(new Error('Crash'))));
  await restarted;
  await release();
  await expectNote(page, `Predicted ${TARGETS} target pages`);
  await expectWholeSubmission(page);
});

test('training can be cancelled, and says why it failed; neither leaves a BERT or a worker', async ({
  page,
}) => {
  const { mirror, stop } = await startHub('test/tiny', tinyBert().files, { stall: true });
  await importLighthouses(page, 1);
  await startTraining(page, { name: 'test/tiny', mirror });
  await expectNote(page, 'First suggestions are in');
  await expect(page.getByRole('progressbar', { name: 'Downloading the encoder' })).toBeVisible();
  await button(page, 'Cancel').click();
  await expectNote(page, 'cancelled');

  await startTraining(page, { name: 'test/misspelt', mirror });
  await expect(page.getByRole('alert')).toContainText('has no public model test/misspelt');
  stop();
  await page.getByRole('link', { name: 'Models' }).click();
  await expect(modelCard(page).getByRole('heading')).toHaveText(['lite']);
  await expect.poll(() => taskWorkers(page)).toEqual([]);
});

test('a change of model ends the learner’s worker, which returns its memory', async ({ page }) => {
  const learners = () => page.workers().filter((worker) => worker.url().includes('learner-worker'));
  await importLighthouses(page, 1);
  await expect.poll(learners).toHaveLength(1);
  const [old] = learners();
  await train(page);
  await expect.poll(() => learners().map((worker) => worker === old)).toEqual([false]);
});

test('single pages share one loaded encoder', async ({ page, requests }) => {
  await importLighthouses(page, 2);
  await switchLearning(page, false);
  await train(page, { folder: await writeEncoder(tinyBert(), test.info().outputPath('bert')) });
  await page.goto('./#/');
  await page.reload();
  requests.length = 0;
  await page.goto(`./#/${CATEGORY}/pages`);
  for (const predicted of [1, 2]) {
    await pageList(page)
      .getByRole('link', { name: /not predicted/ })
      .first()
      .click();
    await expect(pageList(page).getByText('Target · predicted')).toHaveCount(predicted);
  }
  expect(requests.filter((url) => url.endsWith('.wasm'))).toHaveLength(1);
});
