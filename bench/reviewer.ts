/**
 * How many actions a simulated reviewer needs to reach the gold labels in the built app, with a
 * model's suggestions and with no model. Run `npm run build` first.
 *
 *   SHINRA_DATA=… node bench/reviewer.ts [leads] [airport] [--encoder lite] [--depth heads]
 *                                           [--models DIR] [--pages N]
 *   SHINRA_DATA=… node bench/reviewer.ts leads --model FILE
 *
 * The pages are a sixth of the labelled leads, and each Airport page in turn, under a model trained
 * on the others. `--models` keeps those models for the next run. `--model` takes one that was trained
 * on the labelled leads, and reviews the targets against their answers. Learning is off.
 *
 * An action is one key, with or without modifiers, or one typed character. A Japanese character
 * counts as one, though an input method takes more: that favours the arm with no model, which types
 * more. Reading is free in both arms. The reviewer knows the answers, makes no slips, and adds each
 * span by the fewest keys that a search finds. Every page must end done, with exactly its answers.
 */
import type { Page as Tab } from '@playwright/test';
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { spanKey } from '../src/corpus/span.ts';
import { trainModel, type TrainRequest } from '../src/jobs/training/train.ts';
import { button, dropAndClose } from '../tests/e2e/app.ts';
import { switchLearning } from '../tests/e2e/learning-page.ts';
import { jsonLines, writeFiles } from '../tests/e2e/lighthouses.ts';
import { readRows, whenReady } from '../tests/e2e/review-page.ts';
import { inBuiltApp } from './built-app.ts';
import { benchControl, benchEncoder, benchHost, foldsOf, type Fold } from './harness.ts';
import { Reviewer } from './reviewer/reviewer.ts';
import { Screen } from './reviewer/screen.ts';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    encoder: { type: 'string', default: 'lite' },
    depth: { type: 'string' },
    models: { type: 'string', default: '.cache/reviewer' },
    model: { type: 'string' },
    pages: { type: 'string', default: 'Infinity' },
  },
});
if (options.model && positionals.join() !== 'leads') {
  throw new Error('--model is for leads alone: a model of Airport has seen its pages.');
}

async function modelFor(name: string, { corpus }: Fold): Promise<string> {
  if (options.model) return resolve(options.model);
  const recipe = [name, options.encoder, options.depth ?? []].flat().join('-');
  const path = resolve(options.models, `${recipe.replace(/\W/g, '-')}.shinra-model`);
  if (existsSync(path)) return path;
  const host = benchHost();
  const depth = (Number(options.depth) || options.depth) as TrainRequest['depth'];
  const request = { encoder: await benchEncoder(options.encoder, host), depth };
  const model = await trainModel(corpus, request, host, benchControl());
  await mkdir(options.models, { recursive: true });
  await writeFile(path, model.file.stream());
  return path;
}

/** The pages with no labels. Records of a page that never comes give the category its attributes. */
function filesOf({ corpus: { category, attributes }, pages }: Fold): Record<string, string> {
  const place = (offset: number) => ({ line_id: 0, offset });
  const records = attributes.map((attribute) => ({
    page_id: '0',
    attribute,
    text_offset: { start: place(0), end: place(1), text: '零' },
  }));
  const sources = pages.map(({ page: { id, html, text } }) =>
    html
      ? [`html/${category}/${id}.html`, html.lines.source]
      : [`plain/${category}/${id}.txt`, text.source],
  );
  return {
    ...Object.fromEntries(sources),
    [`annotation/${category}_dist.json`]: jsonLines(records),
  };
}

async function review(tab: Tab, folder: string, fold: Fold, model?: string): Promise<Screen> {
  await dropAndClose(
    tab,
    writeFiles(join(folder, 'data'), filesOf(fold)),
    ...(model ? [model] : []),
  );
  await switchLearning(tab, false);
  const screen = new Screen(tab);
  if (model) {
    await button(tab, 'Predict all targets').click();
    await tab.getByText('Review the suggestions').waitFor();
  }
  await tab.reload();
  await whenReady(tab);
  if (model) await screen.act('doubtful', ['m']);

  const idOnScreen = (): string => /pages\/([^?]+)/.exec(tab.url())![1];
  for (let left = fold.pages.length; left > 0; left--) {
    const { page, answers } = fold.pages.find(({ page }) => page.id === idOnScreen())!;
    await new Reviewer(screen, page, answers).review();
    await screen.act('done', ['d']);
    console.error(`Reviewed page ${page.id} ${model ? 'with' : 'without'} suggestions`);
    if (left > 1) await tab.waitForURL(() => idOnScreen() !== page.id);
    else await tab.getByText('No other page is waiting').waitFor();
    await screen.settled();
    await whenReady(tab);
  }

  const [decisions, finished] = [await readRows(tab, 'decisions'), await readRows(tab, 'finished')];
  for (const { page, answers } of fold.pages) {
    const accepted = decisions.filter(
      ({ id, decision }) => id === page.id && decision.verdict === 'accepted',
    );
    const isRight = isDeepStrictEqual(
      new Set(accepted.map(({ key }) => key)),
      new Set(answers.map(spanKey)),
    );
    if (!isRight || !finished.some(({ id }) => id === page.id)) {
      throw new Error(`Page ${page.id} did not end done with its answers.`);
    }
  }
  return screen;
}

for (const name of positionals.length > 0 ? positionals : ['leads', 'airport']) {
  const arms = { with: new Map<string, number>(), without: new Map<string, number>() };
  let [pages, spans] = [0, 0];
  for (const [nth, whole] of (await foldsOf(name, !options.model)).entries()) {
    const fold = { ...whole, pages: whole.pages.slice(0, Number(options.pages) - pages) };
    if (fold.pages.length === 0) break;
    pages += fold.pages.length;
    for (const { answers } of fold.pages) spans += new Set(answers.map(spanKey)).size;
    const model = await modelFor(`${name}-${nth}`, fold);
    for (const [arm, totals] of Object.entries(arms)) {
      const { counts } = await inBuiltApp((tab, folder) =>
        review(tab, folder, fold, arm === 'with' ? model : undefined),
      );
      for (const [purpose, count] of counts)
        totals.set(purpose, (totals.get(purpose) ?? 0) + count);
    }
  }

  console.log(`${name}: ${pages} pages, ${spans} spans`);
  const [helped, alone] = Object.entries(arms).map(([arm, totals]) => {
    const total = [...totals.values()].reduce((sum, count) => sum + count);
    const parts = [...totals].flatMap(([purpose, count]) => (count ? `${purpose} ${count}` : []));
    console.log(
      `  ${arm} suggestions: ${total} actions, ${(total / spans).toFixed(2)} a span (${parts.join(', ')})`,
    );
    return total;
  });
  console.log(`  ratio: ${(helped / alone).toFixed(3)}`);
}
