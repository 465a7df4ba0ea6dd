import AxeBuilder from '@axe-core/playwright';
import { expect, test as base } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

// What a user does in the app, for the tests to string together.

/** Every test fails on an uncaught error or a breach of the policy, and can see the requests of the page and its workers. */
export const test = base.extend({
  requests: [
    async ({ context }, use) => {
      const [requests, errors] = [[], []];
      context.on('request', (request) => requests.push(request.url()));
      context.on('weberror', (webError) => errors.push(webError.error().message));
      context.on('console', (message) => {
        if (/Content.Security.Policy/.test(message.text())) errors.push(message.text());
      });
      await use(requests);
      // A worker may be starting just as the test ends.
      await context.unrouteAll({ behavior: 'ignoreErrors' });
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
export const figure = (scope, name) =>
  scope.getByRole('group', { name, exact: true }).locator('dd');
export const pageList = (page) => page.getByRole('navigation', { name: 'Page list' });
export const modelCard = (page, name) => page.getByRole('article', { name });
export const values = (page, attribute) =>
  page.getByRole('complementary', { name: 'Values' }).getByRole('list', { name: attribute });

/** What axe finds serious on the screen, as lines to compare with none. */
export async function seriousViolations(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id} at ${html.slice(0, 160)}`));
}

export async function expectAccessible(page) {
  expect(await seriousViolations(page)).toEqual([]);
}

export async function openApp(page) {
  await page.goto('./');
  await expect(page.getByRole('heading', { name: 'Drop SHINRA files here' })).toBeVisible();
}

/** Drags files or folders from the disk into the window. Gives the dialog that answers. */
export async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', { type, x: 400, y: 300, data });
  }
  await session.detach();
  return page.getByRole('dialog');
}

export async function dropAndClose(page, ...files) {
  await button(await drop(page, ...files), 'Close').click();
}

export async function pick(page, name, files) {
  const chooser = page.waitForEvent('filechooser');
  await button(page, name).click();
  await (await chooser).setFiles(files);
}

/** Opens the Train dialog, and gives it. With no `folder`, or `name` and `mirror`, it chooses `lite`. */
export async function chooseTraining(page, { folder, name, mirror, depth } = {}) {
  await button(page, 'Train').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('radio', { name: folder || name ? /^Balanced/ : /^Quick/ }).check();
  if (!folder && !name) return dialog;
  const select = (name) => dialog.getByRole('combobox', { name });
  if (!(await select('Encoder').isVisible())) await dialog.getByText('More options').click();
  await select('Encoder').selectOption(folder ? 'A BERT in a folder' : 'Another BERT, by name');
  if (folder) await pick(page, 'Choose the folder', folder);
  if (depth) await select('Depth').selectOption(depth);
  if (name) {
    // The mirror first, so that the name is never asked of the real hub.
    await page.getByLabel('Mirror URL').fill(mirror);
    await page.getByLabel('Name on the hub').fill(name);
  }
  return dialog;
}

export async function startTraining(page, choices) {
  await button(await chooseTraining(page, choices), 'Start training').click();
}

/** `prelude` runs in each worker before the app's own code. */
export function beforeWorkers(page, prelude, scripts = /\/worker-[\w-]+\.js/) {
  return page.context().route(scripts, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: prelude + (await response.text()) });
  });
}

/** Waits for a job's last word, and fails at once if that is an error. */
export async function expectNote(page, words) {
  const bar = page.getByRole('contentinfo');
  const ended = bar.getByText(words).or(bar.getByRole('alert'));
  await ended.waitFor();
  expect(await ended.textContent()).toContain(words);
}

export async function train(page, choices) {
  await startTraining(page, choices);
  await expectNote(page, 'The model is ready');
}

export async function predictTargets(page) {
  await button(page, 'Predict all targets').click();
  await expectNote(page, 'Review the suggestions');
}

export async function openSubmission(page) {
  await button(page, 'Submission').click();
  return page.getByRole('dialog');
}

export async function download(page, trigger) {
  const [file] = await Promise.all([page.waitForEvent('download'), trigger.click()]);
  const path = test.info().outputPath('downloads', file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

/** From the open dialog. */
export async function downloadSubmission(page, category) {
  const path = await download(page, button(page, `Download ${category}.json`));
  expect(path.endsWith(`${category}.json`)).toBe(true);
  return { path, records: readRecords(path) };
}

export function readRecords(path) {
  return readFileSync(path, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}

export function cli(...args) {
  return execFileSync(process.execPath, ['dist/cli/main.js', ...args], {
    encoding: 'utf8',
    stdio: 'pipe',
  });
}
