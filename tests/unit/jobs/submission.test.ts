import { emptyStore } from '../../support/test-store.ts';
import { expect, test } from 'vitest';
import { spanKey } from '../../../src/corpus/span.ts';
import { planSubmission, writeSubmission } from '../../../src/jobs/submission.ts';
import {
  bridge,
  bridgeCorpus,
  control,
  drop,
  parseLines,
  tokenize,
} from '../../support/shinra-files.ts';

const request = { category: 'Bridge', modelId: 'm', content: 'reviewed' };
const place = ({ line_id, offset }) => ({ line: line_id, offset });
const suggestionsFor = (id) =>
  bridge(id).records.map(({ attribute, text_offset: { start, end } }) => ({
    attribute,
    start: place(start),
    end: place(end),
    confidence: 0.9,
  }));

async function written(store, choices) {
  let text = '';
  for await (const piece of writeSubmission(store, { ...request, ...choices }, control))
    text += piece;
  return parseLines(text);
}

/** Page 1 is labelled; 2 is predicted and reviewed, 3 is predicted empty, 4 is not predicted. */
async function reviewed() {
  const store = emptyStore();
  await store.chooseModel('Bridge', 'm');
  await drop(store, bridgeCorpus([1], [2, 3, 4]));
  const [town, year] = suggestionsFor(2);
  await store.putSuggestions('Bridge', 'm', '1', suggestionsFor(1));
  await store.putSuggestions('Bridge', 'm', '2', [town, year]);
  await store.putSuggestions('Bridge', 'm', '3', []);
  const decisions = [
    { ...year, verdict: 'rejected', origin: 'suggested' },
    {
      attribute: '建設者',
      start: { line: 2, offset: 0 },
      end: { line: 2, offset: 4 },
      verdict: 'accepted',
      origin: 'added',
    },
  ];
  await store.writeDecisions(
    'Bridge',
    '2',
    decisions.map((decision) => ({ key: spanKey(decision), decision })),
  );
  return store;
}

test('the plan counts both kinds of span and the three kinds of target', async () => {
  expect(await planSubmission(await reviewed(), request, control)).toEqual({
    category: 'Bridge',
    peopleSpans: 1,
    suggestedSpans: 1,
    targets: 3,
    predicted: 1,
    empty: 1,
    notPredicted: 1,
    htmlOffsets: true,
    warnings: [expect.objectContaining({ en: expect.stringMatching(/will ignore .*: 建設者/) })],
    notes: [expect.objectContaining({ en: 'Targets with no value, and so no record: 1 (3).' })],
  });
});

test('a partial submission needs an explicit choice', async () => {
  await expect(written(await reviewed())).rejects.toThrow('Page 4 of Bridge is not yet predicted');
});

test('it holds people’s spans and the suggestions that nobody rejected, on targets only', async () => {
  expect(await written(await reviewed(), { partial: true })).toMatchObject([
    bridge(2).records[0],
    {
      attribute: '建設者',
      text_offset: { text: 'A&B社' },
      html_offset: { start: { line_id: 3, offset: 3 }, text: 'A&amp;B社' },
    },
  ]);
});

test('the model’s output alone ignores every decision', async () => {
  expect(await written(await reviewed(), { partial: true, content: 'model' })).toEqual(
    bridge(2).records,
  );
});

test('one target without HTML takes html_offset from every record', async () => {
  const store = emptyStore();
  await store.chooseModel('Bridge', 'm');
  const { files, vocabulary } = tokenize(bridge(3).plain);
  await drop(store, { ...bridgeCorpus([1], [2]), '3.txt': files[0], 'vocab.txt': vocabulary });
  for (const id of [2, 3])
    await store.putSuggestions('Bridge', 'm', String(id), suggestionsFor(id));
  expect(await planSubmission(store, request, control)).toMatchObject({
    htmlOffsets: false,
    notes: [{ en: expect.stringContaining('only tokens: 1 (3)') }],
  });
  expect(await written(store)).toEqual(
    [2, 3]
      .flatMap((id) => bridge(id).records)
      .map((record) => ({ ...record, html_offset: undefined })),
  );
});
