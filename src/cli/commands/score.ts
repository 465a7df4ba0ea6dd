import { Command } from 'commander';
import { officialShape, scoreFiles } from '../../jobs/score.ts';
import { namedFile } from '../input.ts';
import { printScores } from '../score-table.ts';
import { print, warn, warnProblems } from '../terminal.ts';

export const scoreCommand = new Command('score')
  .description('score a result by the official scorer’s rules')
  .argument('<answers>', 'the gold records')
  .argument('<result>', 'the records to score')
  .option('--json', 'print JSON in the official scorer’s shape')
  .action(score);

async function score(answers: string, result: string, { json }: { json?: true }): Promise<void> {
  const scores = await scoreFiles(await namedFile(answers), await namedFile(result), {
    withIntervals: !json,
  });
  const { html, text, intervals, ignoredPages, ignoredAttributes, problems } = scores;
  if (ignoredPages > 0) warn(`Pages ignored because the answers lack them: ${ignoredPages}.`);
  if (ignoredAttributes.length > 0) {
    warn(`Attributes ignored because the answers lack them: ${ignoredAttributes.join(', ')}.`);
  }

  if (json) JSON.stringify(officialShape(scores), null, 1).split('\n').forEach(print);
  else {
    if (html) printScores('html_offset', html, intervals.html);
    if (html && text) print('');
    if (text) printScores('text_offset', text, intervals.text);
  }
  warnProblems(problems);
  if (problems.length > 0) throw new Error('These scores leave out the records named above.');
}
