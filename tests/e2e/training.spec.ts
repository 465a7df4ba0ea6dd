import { expect } from '@playwright/test';
import { tinyBert, writeEncoder } from '../support/tiny-bert.ts';
import {
  beforeWorkers,
  button,
  chooseTraining,
  dropAndClose,
  expectNote,
  figure,
  modelCard,
  openApp,
  startTraining,
  test,
  train,
  values,
} from './app.ts';
import { ferries, FERRY_CHARACTERS } from './ferries.ts';
import { lighthouses, writeFiles } from './lighthouses.ts';

async function importWithBert(page, files, bert = tinyBert({ text: FERRY_CHARACTERS })) {
  await openApp(page);
  await dropAndClose(page, writeFiles(test.info().outputPath('data'), files));
  return writeEncoder(bert, test.info().outputPath('bert'));
}

const GATE_EPOCH = 4;

/**
 * In a worker: the clock races, so that checkpoints fall due, and from `epoch` on BERT's training
 * waits at its next pause for as long as the page holds the gate.
 */
function waitAtGate(epoch) {
  let [now, isReached] = [0, false];
  performance.now = () => (now += 200);
  const { postMessage } = MessagePort.prototype;
  MessagePort.prototype.postMessage = function (message, ...rest) {
    const progress = message?.argumentList?.[0]?.value?.progress;
    isReached ||= progress?.stage.en === 'Training' && progress.done >= epoch;
    postMessage.call(this, message, ...rest);
  };
  const { setTimeout } = self;
  self.setTimeout = (resume, delay) =>
    isReached
      ? navigator.locks.request('gate', () => setTimeout(resume))
      : setTimeout(resume, delay);
}

/** In the page: notes the first epoch that the progress bar shows, unless one is noted already. */
function noteFirstEpoch() {
  const note = () =>
    (window.firstEpoch ??= document.querySelector('progress[aria-label=Training]')?.value);
  new MutationObserver(note).observe(document, {
    subtree: true,
    attributes: true,
    childList: true,
  });
}

/** Starts training, and stalls it midway, however fast the machine. Gives the way to let it go on. */
async function stallTraining(page, choices) {
  await page.evaluate(
    () =>
      void navigator.locks.request('gate', () => new Promise((open) => (window.openGate = open))),
  );
  await startTraining(page, choices);
  const bar = page.getByRole('progressbar', { name: 'Training', exact: true });
  await expect(bar).toHaveAttribute('value', String(GATE_EPOCH));
  return () => page.evaluate(() => window.openGate());
}

test('fine-tuning a layer lowers the loss and the error on held-out pages, beyond the heads alone', async ({
  page,
}) => {
  const folder = await importWithBert(page, ferries());
  await page.getByRole('link', { name: 'Models' }).click();
  const outcome = async (depth, name) => {
    await train(page, { folder, depth });
    const latest = page.getByRole('region', { name: 'Latest training' });
    await expect(
      latest.getByRole('figure', { name: 'Validation F1' }).locator('svg'),
    ).toBeVisible();
    const losses = await latest
      .getByRole('figure', { name: 'Loss' })
      .locator('strong')
      .textContent();
    const card = modelCard(page, name);
    await expect(card).toContainText('20 pages 20 spans');
    const [firstLoss, loss] = losses.split('→').map(Number);
    return {
      firstLoss,
      loss,
      f1: parseFloat(await figure(card, 'Micro-F1, 95% interval').textContent()),
    };
  };
  const heads = await outcome(undefined, 'bert · CRF, heads only');
  const tuned = await outcome('top 1 layer', 'bert · CRF, top 1 layer');
  expect(tuned.loss).toBeLessThan(tuned.firstLoss / 4);
  // The heads have the features to help them, and a fine-tuned encoder does not.
  expect(tuned.loss).toBeLessThan(heads.loss / 2);
  expect(heads.f1).toBeLessThan(0.8);
  expect(tuned.f1).toBeGreaterThan(0.9);

  for (const nth of [0, 1]) await page.getByRole('checkbox', { name: 'Compare' }).nth(nth).check();
  const micro = page
    .getByRole('region', { name: 'Comparison' })
    .getByRole('row', { name: /^Micro/ });
  await expect(micro.getByRole('cell').nth(2)).toHaveText(`+${(tuned.f1 - heads.f1).toFixed(3)}`);
});

test.describe('with training stalled midway', () => {
  test.beforeEach(async ({ page }) => {
    await beforeWorkers(page, `(${waitAtGate})(${GATE_EPOCH});`);
    await page.addInitScript(noteFirstEpoch);
  });

  test('lite suggests meanwhile, and BERT takes over with nothing lost', async ({ page }) => {
    const { files, characters } = lighthouses(14);
    const folder = await importWithBert(page, files, tinyBert({ text: characters.join('') }));
    const goOn = await stallTraining(page, { folder });
    await expectNote(page, 'First suggestions are in');
    await expect(page.getByRole('contentinfo').getByRole('figure', { name: 'Loss' })).toBeVisible();

    // Too far down the list to be among the first targets.
    await page.evaluate(() => (location.hash = '#/Lighthouse/pages/126'));
    const towns = (state) => values(page, '所在地').getByRole('button', { name: state });
    await expect(values(page, '所在地')).toContainText('浜田町');
    await towns(/Suggested/)
      .first()
      .click();
    await button(page, 'Accept').click();
    await expect(towns(/Accepted/)).toHaveCount(1);

    await goOn();
    await expectNote(page, 'It replaces lite');
    await expect(page.getByRole('progressbar')).toHaveCount(0);
    await expect(towns(/Suggested/)).toHaveCount(1);
    await expect(towns(/Accepted/)).toHaveCount(1);
    await page.getByRole('link', { name: 'Models' }).click();
    await expect(modelCard(page, /^bert/)).toContainText('Current');
    await button(page, 'Make current').click();
    await button(page, 'Submission').click();
    await expect(figure(page, 'Predicted')).toHaveText('13');
  });

  test('a reload resumes it from its checkpoint, though a page was reviewed since', async ({
    page,
  }) => {
    const folder = await importWithBert(page, ferries());
    await stallTraining(page, { folder, depth: 'top 1 layer' });
    await page.evaluate(() => (location.hash = '#/Ferry/pages/201'));
    await page
      .getByRole('complementary', { name: 'Values' })
      .getByRole('button', { name: /Suggested/ })
      .first()
      .click();
    await button(page, 'Accept').click();
    await expect(page.getByRole('status', { name: 'Changes' })).toHaveText('Saved');

    await page.reload();
    await expectNote(page, 'The model is ready');
    expect(await page.evaluate(() => window.firstEpoch)).toBeGreaterThan(1);
  });

  test('if it turns out to take over an hour, it offers faster ways', async ({ page }) => {
    const folder = await importWithBert(page, lighthouses().files);
    await page.evaluate(() => {
      const now = performance.now.bind(performance);
      performance.now = () => now() * 1e5;
    });
    await stallTraining(page, { folder });
    await button(page, 'Faster ways').click();
    await expect(page.getByRole('dialog')).toContainText('--encoder path/to/bert --depth heads');
  });

  test('Cancel waits for the checkpoint, and training again goes on from that very step', async ({
    page,
  }) => {
    const folder = await importWithBert(page, ferries());
    const goOn = await stallTraining(page, { folder, depth: 'top 1 layer' });
    await button(page, 'Cancel').click();
    // Longer than other jobs are given to stop.
    await page.waitForTimeout(1000);
    await expect(page.getByText('Saving and stopping')).toBeVisible();
    await goOn();
    await expectNote(page, 'cancelled');

    await page.reload();
    await train(page, { folder, depth: 'top 1 layer' });
    expect(await page.evaluate(() => window.firstEpoch)).toBeGreaterThanOrEqual(GATE_EPOCH);
  });
});

test('what will not fit is refused up front, and Best takes the layers that do', async ({
  page,
}) => {
  await beforeWorkers(page, `Object.defineProperty(navigator, 'deviceMemory', { value: 4 });`);
  const bert = tinyBert({ hiddenSize: 128, layers: 1 });
  const config = {
    ...JSON.parse(await bert.files.get('config.json').text()),
    num_hidden_layers: 400,
  };
  bert.files.set('config.json', new Blob([JSON.stringify(config)]));
  const folder = await importWithBert(page, lighthouses().files, bert);

  const dialog = await chooseTraining(page, { folder, depth: 'whole encoder' });
  await expect(dialog).toContainText(
    /will not fit: it needs about [\d.]+ GB, and the browser can use 2.6 GB/,
  );
  await expect(button(dialog, 'Start training')).toBeDisabled();
  await expect(dialog.getByText('WASM · int8')).toBeVisible();
  await dialog.getByRole('radio', { name: /^Best bert · top \d{2,3} layers/ }).check();
  await expect(button(dialog, 'Start training')).toBeEnabled();
});

test('a training of over an hour comes with a faster model and the terminal command', async ({
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await beforeWorkers(
    page,
    `{ const now = performance.now.bind(performance); performance.now = () => now() * 1e5; }`,
  );
  const folder = await importWithBert(page, lighthouses().files);
  const dialog = await chooseTraining(page, { folder, depth: 'top 2 layers' });
  await expect(dialog).toContainText('This would take over an hour here');
  await button(dialog, 'Copy').click();
  await expect(button(dialog, 'Copied')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(
    'train path/to/data --category Lighthouse --encoder path/to/bert --depth 2 --out',
  );
  await button(dialog, 'Switch to Quick').click();
  await expect(dialog.getByRole('radio', { name: /^Quick/ })).toBeChecked();
});
