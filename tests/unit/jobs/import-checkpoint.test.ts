// PyTorch wrote the checkpoints and their spans: see bench/peers/checkpoints.py.
import { describe, expect, test } from 'vitest';
import { spanKey } from '../../../src/corpus/span.ts';
import { convertCheckpoint } from '../../../src/jobs/exchange/import-model.ts';
import { tellHeads } from '../../../src/jobs/exchange/tell-heads.ts';
import { predictPages } from '../../../src/jobs/predict.ts';
import { findForeignModel, openCheckpoint } from '../../../src/model/foreign-files.ts';
import { openModel } from '../../../src/model/model-file.ts';
import { control, dropped, host, readCorpus } from '../../support/foreign.ts';
import { parseLines } from '../../support/shinra-files.ts';
import { tinyBert } from '../../support/tiny-bert.ts';

const FOLDER = 'tests/fixtures/checkpoints';
const files = await dropped(FOLDER);
const file = (name) => files.get(`${FOLDER}/${name}`);
const settings = ['config.json', 'tokenizer_config.json', 'vocab.txt'];
const encoder = {
  name: 'tiny',
  files: new Map(settings.map((name) => [name, file(`encoder/${name}`)])),
};
const { corpus, pages } = await readCorpus(`${FOLDER}/Bridge`);
const open = (name, list = file('attributes.txt')) => openCheckpoint(name, file(name), list);

async function ourSpans(name, heads) {
  const converted = await convertCheckpoint(await open(name), {
    category: 'Bridge',
    encoder,
    heads,
  });
  const offline = { ...host, encoder: () => Promise.reject(new Error('No download is needed.')) };
  const keys = [];
  for await (const { page, suggestions } of predictPages(
    await openModel(converted.file),
    pages,
    offline,
    control,
  )) {
    keys.push(...suggestions.map((span) => `${page.id} ${spanKey(span)}`));
  }
  return keys.sort();
}

async function torchSpans(heads) {
  const place = ({ line_id, offset }) => ({ line: line_id, offset });
  return parseLines(await file(`${heads}.jsonl`).text())
    .map(
      ({ page_id, attribute, text_offset: { start, end } }) =>
        `${page_id} ${spanKey({ attribute, start: place(start), end: place(end) })}`,
    )
    .sort();
}

describe.each([
  ['two-layer.model', 'two-layer', 'linear'],
  ['two-layer.safetensors', 'two-layer', 'linear'],
  ['linear.model', 'linear', 'two-layer'],
])('%s', (name, heads, otherHeads) => {
  test('gives PyTorch’s spans, and others when it is read as the other kind', async () => {
    const expected = await torchSpans(heads);
    expect(expected.length).toBeGreaterThan(10);
    expect(await ourSpans(name, heads)).toEqual(expected);
    expect(await ourSpans(name, otherHeads)).not.toEqual(expected);
  });

  test('shows its kind of head on labelled pages', async () => {
    expect((await tellHeads(await open(name), encoder, corpus, host, control)).heads).toBe(heads);
  });
});

test.each([
  ['in another order', '別名\n開通年\n所在地', 20],
  ['of another category', 'a\nb\nc', 0],
])('with attributes %s the kind of head is not guessed', async (_, list, labels) => {
  const checkpoint = await open('linear.model', new Blob([list]));
  expect(await tellHeads(checkpoint, encoder, corpus, host, control)).toMatchObject({
    heads: undefined,
    labels,
  });
});

test('attributes.txt may come from Windows, but must name each head once', async () => {
  const withList = (text) => open('linear.model', new Blob([text]));
  expect((await withList('\ufeffa\r\nb \r\n__proto__\r\n\r\n')).attributes).toEqual([
    'a',
    'b',
    '__proto__',
  ]);
  await expect(withList('a\nb')).rejects.toThrow('has 3 heads');
  await expect(withList('a\nb\nａ')).rejects.toThrow('2 different names');
});

test.each(['vocab_size', 'num_hidden_layers', 'hidden_size'])(
  'an encoder with another %s is refused',
  async (field) => {
    const config = { ...JSON.parse(await file('encoder/config.json').text()), [field]: 1 };
    const other = {
      name: 'other',
      files: new Map(encoder.files).set('config.json', new Blob([JSON.stringify(config)])),
    };
    const request = { category: 'Bridge', encoder: other, heads: 'linear' } as const;
    await expect(convertCheckpoint(await open('linear.model'), request)).rejects.toThrow(field);
  },
);

test('a drop is known for a checkpoint, and what it lacks is named', async () => {
  const find = (entries) => findForeignModel(new Map(Object.entries(entries)));
  const [model, list] = [file('linear.model'), file('attributes.txt')];
  const run = { 'run/best.model': model, 'run/last.model': new Blob(), 'run/attributes.txt': list };
  expect(await find(run)).toMatchObject({
    kind: 'checkpoint',
    attributes: ['開通年', '所在地', '別名'],
    encoder: undefined,
  });
  expect(await find({ ...run, 'bert/config.json': file('encoder/config.json') })).toMatchObject({
    encoder: { name: 'bert' },
  });
  await expect(find({ 'best.model': model })).rejects.toThrow('needs the attributes.txt');
  await expect(find({ ...run, 'other/best.model': model })).rejects.toThrow('only one');
  await expect(find({ 'a.pt': tinyBert().files.get('model.safetensors') })).rejects.toThrow(
    'not a checkpoint',
  );
  expect(await findForeignModel(tinyBert().files)).toBeUndefined();
  expect(await findForeignModel(await dropped(`${FOLDER}/Bridge`))).toBeUndefined();
});
