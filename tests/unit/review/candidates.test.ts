import { expect, test } from 'vitest';
import { openPage } from '../../../src/corpus/page.ts';
import { matchingAttributes } from '../../../src/review/attribute-filter.ts';
import {
  attributeScores,
  completions,
  doubtfulMarks,
  placeCandidates,
} from '../../../src/review/candidates.ts';
import { quote, span } from './notation.ts';

const TEXT = '東京都の東海道';
const page = openPage('1', { plain: TEXT });
const candidate = (source, confidence) => ({ ...span(source), confidence });
const CANDIDATES = [
  candidate('[東京都|市]の東海道', 0.6),
  candidate('[東京|市]都の東海道', 0.1),
  candidate('[東京|名]都の東海道', 0.15),
  candidate('東京都の[東海道|道]', 0.2),
  candidate('東京都の[東海|名]道', 0.001),
];

test('doubtful spans leave out what is shown, decided, answered, finished or far-fetched', () => {
  const none = { labels: [], decisions: [], suggestions: CANDIDATES.slice(0, 1) };
  const doubtful = (changes) => quote(TEXT, doubtfulMarks({ ...none, ...changes }, CANDIDATES));
  expect(doubtful({})).toEqual(['東海道|道', '東京|名', '東京|市']);
  expect(doubtful({ labels: [CANDIDATES[0]], finished: ['道'] })).toEqual(['東京|名']);
  const rejected = { ...CANDIDATES[2], verdict: 'rejected', origin: 'suggested' };
  expect(doubtful({ decisions: [rejected] })).toEqual(['東海道|道', '東京|市']);
});

test('text is completed to the likeliest ranges that begin with it, over all attributes', () => {
  const matches = [0, 4].map((start) => ({ start, end: start + 1 }));
  const ranges = completions(placeCandidates(page, CANDIDATES), matches);
  expect(ranges.map((range) => page.text.slice(range))).toEqual([
    '東京都',
    '東京',
    '東海道',
    '東海',
  ]);
});

test('an attribute suits a range by the candidates that fit it, even roughly', () => {
  const scores = attributeScores(placeCandidates(page, CANDIDATES), { start: 4, end: 6 });
  expect([...scores].sort((a, b) => b[1] - a[1]).map(([name]) => name)).toEqual(['道', '名']);
});

test('attributes are matched by number, then name, beginning and part, whatever the width', () => {
  const listed = ['旧IATA', 'IATA番号', 'IATA'].map((label, nth) => ({ label, number: nth + 1 }));
  const labels = (query) => matchingAttributes(listed, query).map(({ label }) => label);
  expect(labels('ｉａｔａ')).toEqual(['IATA', 'IATA番号', '旧IATA']);
  expect(labels('２')).toEqual(['IATA番号']);
});
