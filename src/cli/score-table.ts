import type { Score, Scores } from '../extract/score.ts';
import type { Intervals } from '../jobs/score.ts';
import { printTable } from './table.ts';

export function printScores(
  heading: string,
  { attributes, macro, micro }: Scores,
  intervals?: Intervals,
): void {
  const row = (name: string, { precision, recall, f1 }: Score, support?: number): string[] => [
    name,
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
  printTable(rows);
}
