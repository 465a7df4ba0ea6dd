import { Command, Option } from 'commander';
import {
  FORMATS,
  openConversion,
  type Format,
  type OutputFile,
} from '../../jobs/convert/convert.ts';
import { concatenated, type Sequence } from '../../jobs/read-ahead.ts';
import { withDumpOptions, type DataOptions } from '../data-options.ts';
import { categoriesOf, DATA_HELP, isAsked, openData } from '../input.ts';
import { writeFolder } from '../output-folder.ts';
import { terminalControl, warn } from '../terminal.ts';

interface Options extends DataOptions {
  readonly to: Format;
  readonly out: string;
}

export const convertCommand = withDumpOptions(
  new Command('convert')
    .description('write a corpus in another format')
    .argument('<data...>', DATA_HELP)
    .addOption(new Option('--to <format>', 'the format').choices(FORMATS).makeOptionMandatory())
    .requiredOption('--out <dir>', 'the folder to write into')
    .option('--category <name>', 'only this category'),
).action(convert);

async function convert(data: string[], options: Options): Promise<void> {
  const { to: format, out, category: asked } = options;
  const { store, inputs } = await openData(data, {
    ...options,
    withResults: format === 'csv',
    wanted: (name) => isAsked(name, asked),
  });
  const control = terminalControl();
  const ofCategories: Sequence<OutputFile>[] = [];
  for (const category of await categoriesOf(store, asked)) {
    const tell = ({ en }: { en: string }): void => warn(`${category}: ${en}`);
    const { plan, files } = await openConversion(store, { category, format }, control, tell);
    [...plan.warnings, ...plan.notes].forEach(tell);
    ofCategories.push(files);
  }
  const files = concatenated(ofCategories);
  if (files.length === 0) {
    throw new Error(`DATA has no ${format === 'iob2' ? 'labelled ' : ''}pages to write.`);
  }
  await writeFolder(out, files, inputs);
  warn(`Files written to ${out}: ${files.length}.`);
}
