import { expect, test } from 'vitest';
import { proposalsOf, uncalibrated } from '../../../src/extract/calibration.ts';
import { examplesOf } from '../../../src/extract/examples.ts';
import { narrowedPage, wordsInFocus } from '../../../src/extract/focus.ts';
import { fitGate } from '../../../src/extract/gate.ts';
import { preparePage } from '../../../src/extract/prepare.ts';
import { seededRandom } from '../../../src/model/random.ts';
import { liteTokenizer } from '../../../src/tokenize/lite.ts';
import { markedPage } from '../../support/marked-corpus.ts';

const reader = { tokenizer: liteTokenizer, maxLength: 64, method: { kind: 'crf', context: true } };

test('the gate lets through every sentence of a value, and not only its first', () => {
  const { page, spans } = markedPage('1', `[塔。橋|名]。${'空。'.repeat(8)}`);
  const prepared = preparePage(page, reader);
  const found = { attribute: 0, start: 0, end: 3, probability: 0.9 };
  const trial = {
    answers: spans,
    proposals: proposalsOf(prepared, [found], ['名']),
    promises: new Float32Array(prepared.words.length).fill(-20).fill(2, 0, 2).fill(-5, 2, 4),
  };
  expect(fitGate(Array(50).fill(trial), uncalibrated(1))).toBe(-6);
});

test.each([
  ['an empty page', '', true, []],
  ['an unfinished page with no mark', '空は青い。', false, []],
  ['a value of two sentences', '[塔。橋|名]。', false, [[{ attribute: 0, start: 0, end: 3 }]]],
])('choosing sentences copes with %s', (_, text, complete, expected) => {
  const { page, spans } = markedPage('1', text);
  const [prepared, known] = [preparePage(page, reader), { spans, rejected: [], complete }];
  const promises = new Float32Array(prepared.words.length);
  const narrowed = narrowedPage(prepared, wordsInFocus(prepared, known, promises, seededRandom()));
  expect(examplesOf(narrowed, known, ['名']).map(({ labels }) => labels.spans)).toEqual(expected);
});
