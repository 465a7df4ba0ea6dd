import { Command, InvalidArgumentError, Option } from 'commander';
import { withDumpOptions } from '../data-options.ts';
import { DATA_HELP } from '../input.ts';
import { repeatable, wholeNumber, withHostOptions } from '../options.ts';
import type { Shard } from '../predict/pages.ts';
import { predict } from '../predict/predict.ts';

const MAX_WORKERS = 1024;

const command = new Command('predict')
  .description('write a model’s spans as a submission')
  .argument('<data...>', DATA_HELP)
  .requiredOption('--model <model>', 'a model file, or a folder of them; repeatable', repeatable)
  .option(
    '--out <path>',
    'the file to write, or the folder for several models (default: standard output)',
  )
  .option('--category <name>', 'the category of DATA to predict (default: the model’s)')
  .addOption(
    new Option('--pages <which>', 'which pages').choices(['targets', 'all']).default('targets'),
  )
  .option('--shard <i/n>', 'do only part i of n, counting from 0', parseShard)
  .option('--workers <n>', 'how many cores to use (default: all)', wholeNumber(MAX_WORKERS, 1))
  .option('--text-offsets', 'leave out html_offset')
  .option('--restart', 'discard an unfinished run in place of resuming it');

export const predictCommand = withHostOptions(withDumpOptions(command)).action(predict);

function parseShard(text: string): Shard {
  const [index, count] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index < count) return { index, count };
  throw new InvalidArgumentError('Expected I/N with I from 0 to N-1, such as 0/4.');
}
