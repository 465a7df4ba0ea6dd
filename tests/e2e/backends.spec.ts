import { expect } from '@playwright/test';
import { launchOptions, SOFTWARE_WEBGPU } from '../support/browser.ts';
import { tinyBert, writeEncoder } from '../support/tiny-bert.ts';
import {
  beforeWorkers,
  button,
  downloadSubmission,
  dropAndClose,
  expectNote,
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
const GPU_WINS = [
  { name: 'wasm', tokensPerSecond: 500 },
  { name: 'webgpu', tokensPerSecond: 9000 },
];

function keepTrial(page, speeds) {
  return page.evaluate(async (json) => {
    const cache = await caches.open('shinra-studio/device/');
    await cache.put('https://cache.invalid/?key=device%2Ftrial', new Response(json));
  }, JSON.stringify(speeds));
}

async function trainBert(page, prelude, trial?) {
  // The learner too tells what it runs on, so it must see the same GPU.
  await beforeWorkers(page, prelude, /worker-[\w-]+\.js/);
  const bert = tinyBert({ text: characters.join(''), layers: 1 });
  await openApp(page);
  if (trial) await keepTrial(page, trial);
  await dropAndClose(page, writeFiles(test.info().outputPath('data'), files));
  await startTraining(page, {
    folder: await writeEncoder(bert, test.info().outputPath('bert')),
  });
  await page.getByText('The model is ready').waitFor();
}

test('with a GPU that won the trial, BERT trains and predicts on WebGPU', async ({ page }) => {
  test.slow(); // The adapter is really software.
  await trainBert(page, AS_REAL_GPU, GPU_WINS);
  await predictTargets(page);
  await expect(page.getByText('WebGPU · fp32')).toBeVisible();
  await openSubmission(page);
  expect((await downloadSubmission(page, CATEGORY)).records).toEqual(answers);
});

/** In a worker: the first to read pages with BERT loses its device, and the next says that it came. */
function loseDevice() {
  let device, wasLost, isReading;
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = async function (...given) {
    return (device = await requestDevice.apply(this, given));
  };
  caches.has('lost').then((was) => (wasLost = was));
  const { submit } = GPUQueue.prototype;
  GPUQueue.prototype.submit = function (work) {
    if (isReading) caches.open(wasLost ? 'went on' : 'lost');
    if (isReading && !wasLost) device.destroy();
    submit.call(this, work);
  };
  const { postMessage } = MessagePort.prototype;
  MessagePort.prototype.postMessage = function (message, ...rest) {
    const progress = message?.argumentList?.[0]?.value?.progress;
    isReading ||= progress?.stage.en === 'Reading the pages with BERT';
    postMessage.call(this, message, ...rest);
  };
}

test('after a lost GPU, training goes on in a new worker, and both workers end', async ({
  page,
}) => {
  test.slow();
  await trainBert(page, `${AS_REAL_GPU}(${loseDevice})();`, GPU_WINS);
  await expectNote(page, 'F1 1.000');
  expect(await page.evaluate(() => caches.has('went on'))).toBe(true);
  await expect
    .poll(() => page.workers().filter((one) => one.url().includes('/worker-')))
    .toEqual([]);
});

test('a GPU that is slower than the CPU loses the trial, and both can be measured', async ({
  page,
}) => {
  test.slow();
  await trainBert(page, AS_REAL_GPU);
  await expect(page.getByText('WASM · int8')).toBeVisible();
  await page.getByRole('link', { name: 'Models' }).click();
  await button(page, 'Measure this device').click();
  const speeds = page.getByRole('region', { name: 'This device' }).getByRole('group');
  await expect(speeds).toHaveText([/^WASM · int8.*\d/, /^WebGPU · fp32\d/], { timeout: 120_000 });
});

test('a software adapter is passed over, and its runtime is not fetched', async ({
  page,
  requests,
}) => {
  await trainBert(page, '');
  await expect(page.getByText('WASM · int8')).toBeVisible();
  expect(requests.filter((url) => /asyncify|webgpu/.test(url))).toEqual([]);
});

test('a worker that may download runs its script once, though it loads the runtime later', async ({
  page,
  requests,
}) => {
  await trainBert(page, `if (self.hasRun) throw new Error('Run twice'); self.hasRun = true;`);
  expect(requests.filter((url) => url.includes('downloads-from'))).not.toEqual([]);
});

test('a backend that fails is dropped for the next, and the user is told', async ({ page }) => {
  await trainBert(page, AS_REAL_GPU + NO_DEVICE);
  await expect(page.getByRole('alert')).toHaveText('WebGPU failed its check and was dropped');
  await expect(page.getByText('WASM · int8')).toBeVisible();
});
