import { Command } from 'commander';
import { readRecordFile } from '../../formats/record-reader.ts';
import { checkResult } from '../../jobs/check.ts';
import { DATA_HELP, isAsked, namedFile, openData, soleCategory } from '../input.ts';
import { describeProblem, print, terminalControl } from '../terminal.ts';

export const checkCommand = new Command('check')
  .description('would this submission be accepted, and do its offsets match?')
  .argument('<result>', 'the submission')
  .argument('<data...>', DATA_HELP)
  .option('--category <name>', 'needed when DATA has several and the result has no ENE')
  .action(check);

async function check(
  path: string,
  data: string[],
  { category: asked }: { category?: string },
): Promise<void> {
  const result = await readRecordFile(await namedFile(path));
  if (result.records.length + result.problems.length === 0)
    throw new Error(`${path} has no records.`);
  const { store } = await openData(data, {
    category: asked,
    wanted: (name) => isAsked(name, asked),
  });
  const byEne = (await store.categories()).find(({ ene }) => ene && ene === result.records[0]?.ene);
  const category = await soleCategory(store, asked ?? byEne?.name);

  const { records, pages, problems, notes } = await checkResult(
    store,
    category,
    [...result.records, ...result.problems],
    terminalControl(),
  );
  for (const problem of problems) print(describeProblem(problem));
  for (const note of notes) print(`Note: ${note.en}`);
  if (problems.length > 0)
    throw new Error(`${path} is not fit to submit. Problems: ${problems.length}.`);
  print(`${path} is a valid submission for ${category}. Records: ${records}. Pages: ${pages}.`);
}
