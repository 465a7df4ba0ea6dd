import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SAMPLE_FOLDER, sampleFiles } from '../../../sample/files.ts';

const read = (path) => readFileSync(new URL(path, SAMPLE_FOLDER), 'utf8');

test('public/sample is what sample/articles.txt gives', () => {
  const paths = readdirSync(SAMPLE_FOLDER, { recursive: true }).filter((path) => /\./.test(path));
  const stored = new Map(paths.map((path) => [path.replaceAll('\\', '/'), read(path)]));
  expect(stored).toEqual(sampleFiles());
});

test('every label of the sample quotes its page, and no markup is left in the text', () => {
  const lines = read('annotation/SampleAirport_dist.json').trim().split('\n');
  const records = lines.map((line) => JSON.parse(line));
  expect(new Set(records.map((record) => record.page_id)).size).toBe(8);
  expect(new Set(records.map((record) => record.attribute)).size).toBe(12);
  for (const { page_id, text_offset } of records) {
    const page = read(`plain/SampleAirport/${page_id}.txt`);
    const { start, end, text } = text_offset;
    const characters = Array.from(page.split('\n')[start.line_id]);
    expect(characters.slice(start.offset, end.offset).join('')).toBe(text);
    expect(page).not.toMatch(/[[\]{}|*]/);
  }
});
