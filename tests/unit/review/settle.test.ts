import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  addPage,
  agreementOf,
  choiceOf,
  noAgreement,
  pairSets,
  rulingFor,
} from '../../../src/review/agreement.ts';
import { DoubtCollector } from '../../../src/review/doubts.ts';
import { applyEdit, invert } from '../../../src/review/edit.ts';
import { shownMarks, trainingSpans } from '../../../src/review/merge.ts';
import { settle, verdictsOf } from '../../../src/review/settle.ts';
import { quote, span, spans } from './notation.ts';

const TEXT = '東京都港区の塔と橋';

function settled(labels, decisions, ruling) {
  const marks = shownMarks({ labels, decisions, suggestions: [] });
  const edit = settle({ decisions, marks }, ruling);
  const after = applyEdit(decisions, edit);
  return { edit, after, values: quote(TEXT, trainingSpans({ labels, decisions: after }).spans) };
}

describe('settling', () => {
  const labels = spans('[東京都|所在地]港区の[塔|種類]と橋');

  test('a new value replaces the label that it overlaps, and keeps its origin', () => {
    const { values, after } = settled(labels, [], { keep: [span('[東京都港区|所在地]の塔と橋')] });
    expect(values).toEqual(['東京都港区|所在地', '塔|種類']);
    expect(after.find(({ verdict }) => verdict === 'accepted')).toMatchObject({
      origin: 'imported',
      original: labels[0],
    });
  });

  test('keeping a label changes no value, but answers the question once', () => {
    const { values, after } = settled(labels, [], { keep: [labels[1]] });
    expect(values).toEqual(['東京都|所在地', '塔|種類']);
    expect(verdictsOf(after)(labels[1])).toBe(true);
    expect(settled(labels, after, { keep: [labels[1]] }).edit).toEqual([]);
  });

  test('two values side by side both replace the one that covered them', () => {
    const whole = spans('[東京都港区|所在地]の塔と橋');
    const keep = spans('[東京都|所在地][港区|所在地]の塔と橋');
    expect(settled(whole, [], { keep, drop: whole }).values).toEqual([
      '東京都|所在地',
      '港区|所在地',
    ]);
  });

  test('the last choice stands whatever came before it, and each can be undone', async () => {
    const other = spans('[東京都港区|所在地]の[塔|別名]と[橋|種類]');
    const pairs = pairSets({ spans: labels }, { spans: other });
    const outcomes = {
      a: ['東京都|所在地', '塔|種類'],
      b: ['東京都港区|所在地', '塔|別名', '橋|種類'],
      neither: [],
    };
    const choices = fc.array(fc.constantFrom('a', 'b', 'neither'), { minLength: 1 });
    await fc.assert(
      fc.property(choices, (made) => {
        let decisions = [];
        for (const choice of made) {
          const { edit, after, values } = settled(labels, decisions, rulingFor(pairs, choice));
          expect(values).toEqual(outcomes[choice]);
          expect(choiceOf(pairs[0], verdictsOf(after))).toBe(choice);
          expect(new Set(applyEdit(after, invert(edit)))).toEqual(new Set(decisions));
          decisions = after;
        }
      }),
    );
  });
});

describe('agreement', () => {
  const a = { spans: spans('[東京都|所在地]港区の[塔|種類]と[橋|種類]') };
  const b = { spans: spans('[東京都港区|所在地]の[塔|種類][と|別名]橋') };
  const measure = (only?, decisions = []) => {
    const agreement = noAgreement();
    addPage(agreement, { id: '1', pairs: pairSets(a, b), isKept: verdictsOf(decisions) }, only);
    return agreement;
  };

  test('it is counted overall, by kind, by attribute and by page', () => {
    const { overall, kinds, attributes, pages } = measure();
    expect(agreementOf(overall)).toBeCloseTo(1 / 3);
    expect(kinds).toEqual({ missed: 1, spurious: 1, boundary: 1, attribute: 0 });
    expect(attributes.get('種類')).toEqual({ a: 2, b: 1, same: 1 });
    expect(pages).toEqual([{ id: '1', a: 3, b: 3, same: 1, differences: 3, unsettled: 3 }]);
  });

  test('one attribute narrows the page, and dropping a lone span settles for the other set', () => {
    const { after } = settled([], [], { drop: [a.spans[2]] });
    expect(measure('種類', after).pages[0]).toMatchObject({ a: 2, differences: 1, unsettled: 0 });
    expect(choiceOf({ kind: 'missed', answer: a.spans[2] }, verdictsOf(after))).toBe('b');
  });

  test('an attribute that one set was never reviewed for is no difference', () => {
    const kinds = pairSets({ ...a, silentOn: ['別名'] }, b).map(({ kind }) => kind);
    expect(kinds).toEqual(['boundary', 'match', 'missed']);
  });
});

describe('doubts', () => {
  const tower = span('東京都港区の[塔|種類]と橋');

  test('the least confident are kept, in order, however many pages there are', async () => {
    const confidences = fc.array(fc.double({ min: 0, max: 1, noNaN: true }), {
      minLength: 1,
      size: 'large',
    });
    await fc.assert(
      fc.property(confidences, (all) => {
        const collector = new DoubtCollector(3);
        all.forEach((confidence, id) =>
          collector.add(`${id}`, {
            labels: [],
            decisions: [],
            suggestions: [{ ...tower, confidence }],
          }),
        );
        const { count, first } = collector.byAttribute().get('種類');
        expect(count).toBe(all.length);
        expect(first.map(({ confidence }) => confidence)).toEqual(
          all.toSorted((x, y) => x - y).slice(0, 3),
        );
      }),
    );
  });

  test('a suggestion that a label, a decision or a finished page answers is no doubt', () => {
    const collector = new DoubtCollector(9);
    const page = { labels: [], decisions: [], suggestions: [{ ...tower, confidence: 0.4 }] };
    collector.add('1', { ...page, labels: [tower] });
    collector.add('2', { ...page, decisions: [{ ...tower, verdict: 'rejected' }] });
    collector.add('3', { ...page, finished: ['種類'] });
    collector.add('4', { ...page, finished: ['所在地'] });
    expect(
      collector
        .byAttribute()
        .get('種類')
        .first.map(({ pageId }) => pageId),
    ).toEqual(['4']);
  });
});
