import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compareSpans, spanKey } from '../../../src/corpus/span.ts';
import { accept, add, applyEdit, fits, invert, move, reject } from '../../../src/review/edit.ts';
import { shownMarks, submittedSpans, trainingSpans } from '../../../src/review/merge.ts';
import { quote, span, spans } from './notation.ts';

const TEXT = '東京都港区の空港';
const suggest = (list) => list.map((span) => ({ ...span, confidence: 0.8 }));
const page = (labels, suggested) => ({
  labels: spans(labels),
  suggestions: suggest(spans(suggested)),
  decisions: [],
});
const view = (page) => ({ decisions: page.decisions, marks: shownMarks(page) });
const applied = (page, edit) => ({ ...page, decisions: applyEdit(page.decisions, edit) });
const edited = (page, ...steps) => steps.reduce((at, step) => applied(at, step(view(at))), page);
const shown = (page) => shownMarks(page).map((mark) => `${quote(TEXT, [mark])} ${mark.status}`);
const moveFirst = (to) => (seen) => move(seen, seen.marks[0], span(to));
const rejectFirst = (seen) => reject(seen, [seen.marks[0]]);
const acceptFirst = (seen) => accept(seen, [seen.marks[0]]);

describe('merging', () => {
  test('a repeated label and a suggestion of the same span are one imported mark', () => {
    expect(shown(page('[[東京都|県]|県]', '[東京都|県]'))).toEqual(['東京都|県 imported']);
  });

  test('a label answers the suggestions that overlap it, for its attribute only', () => {
    expect(shown(page('[東京都|県]', '[[東京|県]都|市][港区|県]'))).toEqual([
      '東京都|市 suggested',
      '東京都|県 imported',
      '港区|県 suggested',
    ]);
  });

  test('a long label answers a suggestion beyond a short label inside it', () => {
    expect(shown(page('[東[京|県]都港区|県]', '東京都[港|県]'))).toHaveLength(2);
  });

  test('a submission tells people’s spans from suggestions, and leaves out the rejected', () => {
    const start = page('東京都港区の[空港|種]', '[東京都|県][港区|県][の|市]');
    const result = submittedSpans(edited(start, rejectFirst, (v) => accept(v, [v.marks[1]])));
    expect(quote(TEXT, result.people)).toEqual(['港区|県', '空港|種']);
    expect(result.suggested).toEqual(suggest(spans('東京都港区[の|市]')));
  });

  test('training takes people’s spans and what they refused, and no suggestion', () => {
    const start = page('[東京|県]', '東京都[港区|市]');
    const result = trainingSpans(edited(start, moveFirst('[東京都|県]')));
    expect(result).toEqual({ spans: spans('[東京都|県]'), rejected: spans('[東京|県]') });
  });

  test('a correction overrides its label, and outlives it', () => {
    const corrected = edited(page('[東京|県]', ''), moveFirst('[東京|市]'));
    expect(shown(corrected)).toEqual(['東京|市 accepted']);
    expect(shown({ ...corrected, labels: [] })).toEqual(['東京|市 accepted']);
  });

  test('no prediction brings back an attribute that a span has been relabelled from', () => {
    const twice = edited(page('', '[東京|県]'), moveFirst('[東京|市]'), moveFirst('[東京|国]'));
    const suggestions = suggest(spans('[[東京|県]|市]'));
    expect(shown({ ...twice, suggestions })).toEqual(['東京|国 accepted']);
  });

  test('decisions as the first release stored them still open', () => {
    const decisions = JSON.parse(`[
      {"attribute":"県","start":{"line":0,"offset":0},"end":{"line":0,"offset":2},"verdict":"replaced","origin":"imported"},
      {"attribute":"県","start":{"line":0,"offset":0},"end":{"line":0,"offset":3},"verdict":"accepted","origin":"imported",
       "original":{"attribute":"県","start":{"line":0,"offset":0},"end":{"line":0,"offset":2}}},
      {"attribute":"市","start":{"line":0,"offset":3},"end":{"line":0,"offset":5},"verdict":"rejected","origin":"suggested","confidence":0.5}]`);
    const stored = { ...page('[東京|県]', '東京都[港区|市]'), decisions };
    expect(shown(stored)).toEqual(['東京都|県 accepted', '港区|市 rejected']);
  });
});

describe('edits', () => {
  test('moving a boundary keeps the origin and the span that it began as', () => {
    const moved = edited(page('', '[東京|県]'), moveFirst('[東京都|県]'), moveFirst('東[京都|県]'));
    expect(shownMarks(moved)).toMatchObject([
      { status: 'accepted', origin: 'suggested', confidence: 0.8, original: span('[東京|県]') },
    ]);
    expect(shownMarks(edited(moved, moveFirst('[東京|県]')))[0].original).toBeUndefined();
  });

  test('adding a suggested span accepts it, and adding it again changes nothing', () => {
    const added = edited(page('', '[東京|県]'), (seen) => add(seen, span('[東京|県]')));
    expect(shownMarks(added)).toMatchObject([{ status: 'accepted', origin: 'suggested' }]);
    expect(add(view(added), span('[東京|県]'))).toEqual([]);
  });

  test('a rejected label can be restored', () => {
    const restored = edited(page('[東京|県]', ''), rejectFirst, acceptFirst);
    expect(shownMarks(restored)).toMatchObject([{ status: 'accepted', origin: 'imported' }]);
  });

  test('an undo does not fit once its span has been decided otherwise', () => {
    const start = page('', '[東京|県]');
    const undo = invert(acceptFirst(view(start)));
    expect(fits(edited(start, acceptFirst).decisions, undo)).toBe(true);
    expect(fits(edited(start, acceptFirst, rejectFirst).decisions, undo)).toBe(false);
  });
});

describe('laws', () => {
  const at = (offset) => ({ line: 0, offset });
  const anySpan = fc
    .tuple(fc.constantFrom('県', '__proto__'), fc.nat(4), fc.nat(2))
    .map(([attribute, from, more]) => ({ attribute, start: at(from), end: at(from + more + 1) }));
  const anySpans = fc.array(anySpan, { maxLength: 8 });
  const anyStep = fc.tuple(fc.nat(3), fc.nat(20), anySpan).map(([kind, nth, to]) => (seen) => {
    const mark = seen.marks[nth % seen.marks.length];
    if (kind === 0 || !mark) return add(seen, to);
    if (kind === 1) return move(seen, mark, to);
    return (kind === 2 ? accept : reject)(seen, [mark]);
  });
  const anyPage = fc
    .tuple(anySpans, anySpans, fc.array(anyStep))
    .map(([labels, suggested, steps]) =>
      edited({ labels, suggestions: suggest(suggested), decisions: [] }, ...steps),
    );
  const holds = (...law) => fc.assert(fc.property(...law), { seed: 1, numRuns: 500 });

  test('an edit’s inverse fits after it and restores the decisions', () =>
    holds(anyPage, anyStep, (before, step) => {
      const edit = step(view(before));
      const after = applied(before, edit);
      expect(fits(before.decisions, edit) && fits(after.decisions, invert(edit))).toBe(true);
      const undone = applied(after, invert(edit)).decisions;
      expect(undone.toSorted(compareSpans)).toEqual(before.decisions.toSorted(compareSpans));
    }));

  test('no prediction or import changes what was decided', () =>
    holds(anyPage, anySpans, anySpans, ({ decisions }, labels, suggested) => {
      const result = submittedSpans({ decisions, labels, suggestions: suggest(suggested) });
      const submitted = [...result.people, ...result.suggested].map(spanKey);
      expect(new Set(submitted).size).toBe(submitted.length);
      for (const decision of decisions) {
        expect(submitted.includes(spanKey(decision))).toBe(decision.verdict === 'accepted');
      }
    }));

  test('no span trains both as a value and as rejected', () =>
    holds(anyPage, (page) => {
      const { spans, rejected } = trainingSpans(page);
      const values = new Set(spans.map(spanKey));
      expect(rejected.filter((span) => values.has(spanKey(span)))).toEqual([]);
    }));
});
