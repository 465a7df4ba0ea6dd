import type { Message } from '../../corpus/problem.ts';
import type { SkipReason } from '../../formats/dump/article.ts';
import { summed, type Counts } from './counts.ts';
import type { DumpReport } from './import.ts';

type Told = Pick<DumpReport, 'skipped'> & Partial<Pick<DumpReport, 'dropped' | 'keptPages'>>;

const SKIPPED: Record<SkipReason, Message> = {
  redirect: { en: 'redirects', ja: 'リダイレクト' },
  namespace: { en: 'other namespaces', ja: '記事以外のページ' },
  empty: { en: 'empty pages', ja: '本文のないページ' },
  filtered: { en: 'outside the filter', ja: '条件に合わないページ' },
};
const NAMED_TEMPLATES = 10;

/** What was left out of some dumps and why, in a few sentences. */
export function dumpNotes(reports: readonly Told[]): Message[] {
  const sum = (count: (report: Told) => number | undefined): number =>
    reports.reduce((total, report) => total + (count(report) ?? 0), 0);
  const skipped = Object.entries(SKIPPED)
    .map(([reason, name]) => [name, sum((report) => report.skipped[reason as SkipReason])] as const)
    .filter(([, count]) => count > 0);
  const kept = sum((report) => report.keptPages);
  const dropped = summed(reports.map((report) => report.dropped ?? []));

  const notes: Message[] = [];
  if (skipped.length > 0) {
    notes.push({
      en: `Skipped: ${skipped.map(([name, count]) => `${name.en} (${figure(count)})`).join(', ')}.`,
      ja: `対象外: ${skipped.map(([name, count]) => `${name.ja} ${figure(count)} 件`).join('、')}。`,
    });
  }
  if (kept > 0) {
    notes.push({
      en: `Left as they were, since they have labels or corrections or are not from a dump: ${figure(kept)} of the pages.`,
      ja: `${figure(kept)} ページは、ラベルや修正があるか、ダンプ以外から読み込んだものなので、置き換えませんでした。`,
    });
  }
  return dropped.length > 0 ? [...notes, droppedNote(dropped)] : notes;
}

function droppedNote(dropped: Counts): Message {
  const uses = figure(dropped.reduce((sum, [, count]) => sum + count, 0));
  const most = dropped
    .slice(0, NAMED_TEMPLATES)
    .map(([name, count]) => `${name} (${figure(count)})`);
  return {
    en: `Uses of templates that cannot be shown, and are missing from the text: ${uses}. Most often: ${most.join(', ')}.`,
    ja: `表示できないテンプレートを ${uses} か所で省きました。多い順: ${most.join('、')}。`,
  };
}

function figure(count: number): string {
  return count.toLocaleString('en');
}
