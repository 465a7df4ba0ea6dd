import { append } from '../corpus/lists.ts';
import { UserError, type Problem } from '../corpus/problem.ts';
import type { Span } from '../corpus/span.ts';
import { f1Intervals } from '../extract/bootstrap.ts';
import {
  countPage,
  scoreCounts,
  type PageCounts,
  type Score,
  type Scores,
} from '../extract/score.ts';
import { scorerName } from '../formats/attribute-name.ts';
import type { InputFile } from '../formats/input-file.ts';
import { readRecordFile } from '../formats/record-reader.ts';
import type { ShinraRecord } from '../formats/record.ts';

const OFFSET_KINDS = [
  ['html', 'htmlOffset'],
  ['text', 'textOffset'],
] as const;

/** 95% bootstrap intervals of F1. */
export type Intervals = ReturnType<typeof f1Intervals>;

/** One page cannot be resampled. Beyond the most, it takes long and the interval is a sliver. */
const PAGES_TO_RESAMPLE = { least: 2, most: 10_000 };

export interface ResultScores {
  /** For each kind of offset that both files have. At least one is present. */
  readonly html?: Scores;
  readonly text?: Scores;
  /** If they were asked for, and the answers' pages can be resampled. */
  readonly intervals: { readonly html?: Intervals; readonly text?: Intervals };
  /** Records that the scorer's rules leave out, because the answers lack their page or attribute. */
  readonly ignoredPages: number;
  readonly ignoredAttributes: readonly string[];
  /** Lines that could not be read or scored. The scores leave them out. */
  readonly problems: readonly Problem[];
}

/** Scores any result against any answers, by the rules of SHINRA's 2019 and 2020 scorer. */
export async function scoreFiles(
  answersFile: InputFile,
  resultFile: InputFile,
  { withIntervals = false } = {},
): Promise<ResultScores> {
  const answers = await readRecordFile(answersFile);
  const result = await readRecordFile(resultFile);
  const problems = [...answers.problems, ...result.problems];
  const ene = soleEne(answers.records, answersFile.path);

  const kinds = OFFSET_KINDS.filter(
    ([, field]) =>
      answers.records.some((record) => record[field]) &&
      (result.records.length === 0 || result.records.some((record) => record[field])),
  );
  if (kinds.length === 0 || (result.records.length === 0 && result.problems.length > 0)) {
    throw nothingToScore(problems[0]);
  }

  const answerPages = new Set(answers.records.map(({ pageId }) => pageId));
  const known = new Set(answers.records.map(({ attribute }) => scorerName(attribute, ene)));
  const counts = kinds.map(([kind, field]) => {
    const [expected, found] = [answers, result].map(({ records }) =>
      spansByPage(records, field, ene),
    );
    const lacking = result.records.find((record) => !record[field]);
    if (lacking) {
      problems.push({
        file: lacking.file,
        line: lacking.line,
        cause: {
          en: `Not every record has ${kind}_offset. The official scorer would refuse this file.`,
          ja: `${kind}_offset のないレコードがあります。公式の採点器はこのファイルを受け付けません。`,
        },
      });
    }
    const pages = [...answerPages].map((id) => ({
      answers: expected.get(id) ?? [],
      predicted: found.get(id) ?? [],
    }));
    return [kind, pages.map(countPage)] as const;
  });
  const resampled = withIntervals ? counts : [];

  const resultPages = new Set(result.records.map(({ pageId }) => pageId));
  const resultNames = new Set(result.records.map(({ attribute }) => attribute));
  return {
    ...Object.fromEntries(counts.map(([kind, pages]) => [kind, scoreCounts(pages)])),
    intervals: Object.fromEntries(resampled.map(([kind, pages]) => [kind, intervalsOf(pages)])),
    ignoredPages: [...resultPages].filter((id) => !answerPages.has(id)).length,
    ignoredAttributes: [...resultNames].filter((name) => !known.has(scorerName(name, ene))),
    problems,
  };
}

/** Undefined if the pages cannot be resampled. */
export function intervalsOf(pages: readonly PageCounts[]): Intervals | undefined {
  const { least, most } = PAGES_TO_RESAMPLE;
  return pages.length >= least && pages.length <= most ? f1Intervals(pages) : undefined;
}

/** The scores in the shape that the official scorer gives. */
export function officialShape(scores: ResultScores): object {
  const shape = ({ recall, precision, f1 }: Score): object => ({ recall, precision, F1: f1 });
  return Object.fromEntries(
    OFFSET_KINDS.flatMap(([kind]) => {
      if (!scores[kind]) return [];
      const { attributes, macro, micro } = scores[kind];
      const rows = attributes.map((score) => [score.attribute, shape(score)]);
      const table = {
        ...Object.fromEntries(rows),
        macro_ave: shape(macro),
        micro_ave: shape(micro),
      };
      return [[kind, table]];
    }),
  );
}

function spansByPage(
  records: readonly ShinraRecord[],
  field: 'htmlOffset' | 'textOffset',
  ene: string | undefined,
): Map<string, Span[]> {
  const pages = new Map<string, Span[]>();
  for (const { pageId, attribute, [field]: range } of records) {
    if (!range) continue;
    const { start, end } = range;
    append(pages, pageId, { attribute: scorerName(attribute, ene), start, end });
  }
  return pages;
}

function soleEne(answers: readonly ShinraRecord[], file: string): string | undefined {
  const enes = [...new Set(answers.flatMap(({ ene }) => ene ?? []))];
  if (enes.length <= 1) return enes[0];
  const some = enes.slice(0, 3).join(', ');
  throw new UserError({
    en: `${file} holds answers for several categories (ENE ${some}). Score one category at a time.`,
    ja: `${file} には複数のカテゴリ（ENE ${some}）の正解があります。カテゴリごとに採点してください。`,
  });
}

function nothingToScore(problem: Problem | undefined): UserError {
  if (!problem) {
    return new UserError({
      en: 'The answers and the result have no kind of offset in common, or the answers are empty.',
      ja: '正解と結果に共通する種類のオフセットがないか、正解が空です。',
    });
  }
  const place = problem.line ? `${problem.file}:${problem.line}` : problem.file;
  return new UserError({
    en: `${place}: ${problem.cause.en}`,
    ja: `${place}: ${problem.cause.ja}`,
  });
}
