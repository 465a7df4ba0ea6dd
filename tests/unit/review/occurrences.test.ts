import { expect, test } from 'vitest';
import { readNotation } from '../../../sample/notation.ts';
import { openPage } from '../../../src/corpus/page.ts';
import { applyEdit, invert } from '../../../src/review/edit.ts';
import { shownMarks, submittedSpans } from '../../../src/review/merge.ts';
import { editOccurrences, listOccurrences } from '../../../src/review/occurrences.ts';
import { quote, spans } from './notation.ts';

/** A page whose spans are labels, except that those of `否` are rejected spans of `市`. */
function review(source) {
  const { text } = readNotation(source);
  const labels = spans(source).filter(({ attribute }) => attribute !== '否');
  const decisions = spans(source)
    .filter(({ attribute }) => attribute === '否')
    .map((span) => ({ ...span, attribute: '市', verdict: 'rejected', origin: 'added' }));
  const marks = shownMarks({ labels, decisions, suggestions: [] });
  return { text, page: openPage('1', { plain: text }), labels, decisions, marks };
}

test('labelling lists what is not labelled yet, and doubts what is probably no value', () => {
  const known = review('[パリ|市]、パリ、パリジャン、[パリ郊外|市]、[パリ|否]、[パリ|国]');
  const query = { action: 'label', quote: 'パリ', attribute: '市' };
  const found = listOccurrences(known.page, known, query);
  expect(found.map(({ span, doubt }) => [span.start.offset, doubt])).toEqual([
    [3, undefined],
    [6, 'insideWord'],
    [12, 'overlaps'],
    [17, 'turnedDown'],
    [20, undefined],
  ]);
});

test('text that is part of a character, a script or a menu is no occurrence', () => {
  const html = '<p>葛</p><div id="mw-content-text">葛\u{E0100}<script>葛</script><b>葛</b></div>葛';
  const query = { action: 'label', quote: '葛', attribute: '市' };
  const found = listOccurrences(openPage('1', { html }, '題'), { marks: [], decisions: [] }, query);
  expect(found.map(({ span }) => span.start.offset)).toEqual([4]);
});

test.each([
  ['label', ['港|市', '港|国', '港|市', '港|市', '港区|市']],
  ['relabel', ['港|町', '港|国', '港区|市']],
  ['reject', ['港|国', '港区|市']],
])('to %s every occurrence is one edit, which its inverse takes back', (action, expected) => {
  const known = review('[港|市]と[港|国]と港と[港区|市]');
  const found = listOccurrences(known.page, known, { action, quote: '港', attribute: '市' });
  const chosen = found.filter(({ doubt }) => !doubt).map(({ span }) => span);
  const edit = editOccurrences(known, action, chosen, '町');
  const decisions = applyEdit([], edit);
  const { people } = submittedSpans({ labels: known.labels, decisions, suggestions: [] });
  expect(quote(known.text, people)).toEqual(expected);
  expect(applyEdit(decisions, invert(edit))).toEqual([]);
});
