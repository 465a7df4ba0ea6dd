/**
 * How long the built app takes from "Start training" to its first suggestions on a category of real
 * size, and the tab's peak memory while BERT goes on training. Memory is read on Linux only.
 *
 *   SHINRA_DATA=… node bench/first-suggestions.ts --encoder DIR [--pages 1000] [--watch 300]
 */
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { button, chooseTraining, expectNote } from '../tests/e2e/app.ts';
import { writeCategory } from './airport-copies.ts';
import { importCorpus, inBuiltApp, measure } from './built-app.ts';

const { values: options } = parseArgs({
  options: {
    encoder: { type: 'string' },
    pages: { type: 'string', default: '1000' },
    watch: { type: 'string', default: '300' },
  },
});
if (!options.encoder) throw new Error('Give --encoder, the folder of a BERT.');

await inBuiltApp(async (page, folder) => {
  await importCorpus(page, writeCategory(join(folder, 'data'), Number(options.pages)));
  // In a view with no page, so that the suggestions come from the training and not the learner.
  await page.getByRole('link', { name: 'Models' }).click();
  const dialog = await chooseTraining(page, { folder: resolve(options.encoder!) });
  const status = page.getByRole('contentinfo');
  const first = await measure(page, async () => {
    await button(dialog, 'Start training').click();
    await expectNote(page, 'First suggestions are in');
  });
  console.log(`First suggestions: ${first.seconds.toFixed(1)} s, tab ${first.tab.toFixed(0)} MB`);
  const later = await measure(page, () => page.waitForTimeout(1000 * Number(options.watch)));
  console.log(`Over the next ${options.watch} s: tab ${later.tab.toFixed(0)} MB`);
  console.log(`Status bar: ${(await status.innerText()).replace(/\s+/g, ' ')}`);
});
