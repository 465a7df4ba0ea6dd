import stringWidth from 'string-width';
import type { Score, Scores } from '../extract/score.ts';
import type { Intervals } from '../jobs/score.ts';
import { print, printable } from './terminal.ts';

export function printScores(
  heading: string,
  { attributes, macro, micro }: Scores,
  intervals?: Intervals,
): void {
  const row = (name: string, { precision, recall, f1 }: Score, support?: number): string[] => [
    printable(name),
    ...[precision, recall, f1].map((value) => value.toFixed(3)),
    String(support ?? ''),
  ];
  const interval = (mean: keyof Intervals): string[] =>
    intervals ? [`  ${intervals[mean].map((end) => end.toFixed(3)).join(' to ')}`] : [];
  const rows = [
    [heading, 'precision', 'recall', 'F1', 'answers', ...(intervals ? ['    95% interval'] : [])],
    ...attributes.map((score) => row(score.attribute, score, score.support)),
    [...row('macro average', macro), ...interval('macro')],
    [...row('micro average', micro, micro.support), ...interval('micro')],
  ];
  // Japanese characters take two columns.
  const width = Math.max(...rows.map(([name]) => stringWidth(name)));
  for (const [name, ...cells] of rows) {
    const padding = ' '.repeat(width - stringWidth(name));
    print((name + padding + cells.map((cell) => cell.padStart(11)).join('')).trimEnd());
  }
}
