import { expect } from '@playwright/test';
import { launchOptions, SOFTWARE_WEBGPU } from '../support/browser.ts';
import { tinyBert, writeEncoder } from '../support/tiny-bert.ts';
import {
  beforeWorkers,
  downloadSubmission,
  dropAndClose,
  openApp,
  openSubmission,
  predictTargets,
  startTraining,
  test,
} from './app.ts';
import { CATEGORY, lighthouses, writeFiles } from './lighthouses.ts';

test.use({ launchOptions: launchOptions(SOFTWARE_WEBGPU) });

const { files, answers, characters } = lighthouses(1);
const AS_REAL_GPU = `Object.defineProperty(GPUAdapterInfo.prototype, 'isFallbackAdapter', { value: false });`;
const NO_DEVICE = `GPUAdapter.prototype.requestDevice = () => Promise.reject(new Error('No device'));`;

async function trainBert(page, prelude) {
  await beforeWorkers(page, prelude);
  const bert = tinyBert({ text: characters.join(''), layers: 1 });
  await openApp(page);
  await dropAndClose(page, writeFiles(test.info().outputPath('data'), files));
  await startTraining(page, { folder: await writeEncoder(bert, test.info().outputPath('bert')) });
  await page.getByText('The model is ready').waitFor();
}

test('with a real adapter, BERT trains and predicts on WebGPU', async ({ page }) => {
  test.slow(); // The adapter is really software.
  await trainBert(page, AS_REAL_GPU);
  await predictTargets(page);
  await expect(page.getByText('WebGPU · fp32')).toBeVisible();
  await openSubmission(page);
  expect((await downloadSubmission(page, CATEGORY)).records).toEqual(answers);
});

test('a software adapter is passed over, and its runtime is not fetched', async ({
  page,
  requests,
}) => {
  await trainBert(page, '');
  await expect(page.getByText('WASM · int8')).toBeVisible();
  expect(requests.filter((url) => /asyncify|webgpu/.test(url))).toEqual([]);
});

test('a backend that fails is dropped for the next, and the user is told', async ({ page }) => {
  await trainBert(page, AS_REAL_GPU + NO_DEVICE);
  await expect(page.getByRole('alert')).toHaveText('WebGPU failed its check and was dropped');
  await expect(page.getByText('WASM · int8')).toBeVisible();
});
