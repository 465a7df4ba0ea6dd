import { join } from 'node:path';
import { Command, Option } from 'commander';
import { iob2Files, shinraFiles, type OutputFile } from '../../jobs/convert.ts';
import { categoriesOf, DATA_HELP, isAsked, openData } from '../input.ts';
import { prepareOutputs, writeWhole } from '../output.ts';
import { terminalControl, warn } from '../terminal.ts';

const WRITERS = { shinra: shinraFiles, iob2: iob2Files };
const WRITING = { en: 'Writing files', ja: 'ファイルを書き出しています' };

interface Options {
  readonly to: keyof typeof WRITERS;
  readonly out: string;
  readonly category?: string;
}

export const convertCommand = new Command('convert')
  .description('write a corpus in another format')
  .argument('<data...>', DATA_HELP)
  .addOption(
    new Option('--to <format>', 'the format').choices(Object.keys(WRITERS)).makeOptionMandatory(),
  )
  .requiredOption('--out <dir>', 'the folder to write into')
  .option('--category <name>', 'only this category')
  .action(convert);

async function convert(data: string[], { to, out, category: asked }: Options): Promise<void> {
  const { store, inputs } = await openData(data, {
    category: asked,
    wanted: (name) => isAsked(name, asked),
  });
  let files: OutputFile[] = [];
  for (const category of await categoriesOf(store, asked)) {
    files = files.concat(await WRITERS[to](store, category, ({ en }) => warn(en)));
  }
  if (files.length === 0) throw new Error('DATA has no labelled pages to write.');
  await prepareOutputs(
    files.map(({ path }) => join(out, path)),
    inputs,
  );

  const control = terminalControl();
  for (const [done, { path, content }] of files.entries()) {
    control.report({ stage: WRITING, done, total: files.length });
    await writeWhole(join(out, path), content());
  }
  warn(`Files written to ${out}: ${files.length}.`);
}
