import { Command } from 'commander';
import type { DumpFilter } from '../../formats/dump/filter.ts';
import { summed, type Counts } from '../../jobs/dumps/counts.ts';
import { estimateDumps } from '../../jobs/dumps/estimate.ts';
import { dumpNotes } from '../../jobs/dumps/notes.ts';
import type { DumpPreview } from '../../jobs/dumps/preview.ts';
import { planImport } from '../../jobs/import/plan.ts';
import { previewImport } from '../../jobs/import/preview.ts';
import { dumpFilter, withDumpOptions, type DataOptions } from '../data-options.ts';
import { diskFiles } from '../disk-files.ts';
import { FileStore } from '../file-store.ts';
import { DATA_HELP, isAsked } from '../input.ts';
import { printTable } from '../table.ts';
import { print, terminalControl, warnProblems } from '../terminal.ts';

const SHOWN = 10;

export const previewCommand = withDumpOptions(
  new Command('preview')
    .description('show what DATA holds, and write nothing')
    .argument('<data...>', DATA_HELP)
    .option('--category <name>', 'only this category, which also takes loose pages'),
).action(preview);

async function preview(data: string[], options: DataOptions): Promise<void> {
  const [store, control, { category }] = [new FileStore(), terminalControl(), options];
  const plan = await planImport(store, { files: diskFiles(data), category }, control);
  const filter = await dumpFilter(options, plan.dumps.length);
  const found = await previewImport(store, plan, control.signal);
  const { dumps, results, listedPages, problems } = found;
  const { definitions, ignored } = plan.survey;
  const categories = found.categories.filter(
    ({ name, pages, labelledPages }) => pages + labelledPages > 0 && isAsked(name, category),
  );
  warnProblems([...problems, ...dumps.flatMap((dump) => dump.problems)]);
  if (listedPages === 0 && [categories, dumps, results, definitions].flat().length === 0) {
    throw new Error(
      `DATA has no pages or labels${category ? ` of the category ${category}` : ''}.`,
    );
  }

  const rows = categories.map(({ name, pages, labelledPages, sourceBytes }) => [
    name,
    ...[pages, labelledPages, (sourceBytes / 1e6).toFixed(1)].map(String),
  ]);
  if (rows.length > 0) printTable([['category', 'pages', 'labelled', 'MB'], ...rows]);
  for (const { name, records } of results) print(`Records in the result ${name}: ${records}.`);
  if (definitions.length > 0) print(`ENE definitions: ${definitions.length}.`);
  if (listedPages > 0) print(`Pages in the target list: ${listedPages}.`);
  if (dumps.length > 0) printDumps(dumps, filter);
  if (ignored.length > 0) print(`Files of no known kind: ${ignored.length} (${firstOf(ignored)}).`);
}

function printDumps(dumps: readonly DumpPreview[], filter: DumpFilter): void {
  const { matches, pages, exact } = estimateDumps(dumps, filter);
  const read = dumps.reduce((sum, { articles }) => sum + articles.length, 0);
  print(`Dump: ${firstOf(dumps.map(({ path }) => path))}`);
  print(
    exact
      ? `Articles: ${pages} of ${read}.`
      : `Articles: about ${pages}, going by ${matches.length} of the first ${read}.`,
  );
  if (matches.length > 0) print(`Titles: ${firstOf(matches.map(({ title }) => title))}`);
  printCounts('Infoboxes', summed(dumps.map(({ infoboxes }) => infoboxes)));
  printCounts('Wiki categories', summed(dumps.map(({ wikiCategories }) => wikiCategories)));
  for (const { en } of dumpNotes(dumps)) print(en);
}

function printCounts(heading: string, counts: Counts): void {
  if (counts.length > 0)
    print(`${heading}: ${firstOf(counts.map(([name, n]) => `${name} (${n})`))}`);
}

function firstOf(names: readonly string[]): string {
  return names.slice(0, SHOWN).join(', ') + (names.length > SHOWN ? ', …' : '');
}
