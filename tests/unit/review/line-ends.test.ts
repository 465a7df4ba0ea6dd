import { expect, test } from 'vitest';
import { readAnnotations } from '../../../src/jobs/annotations.ts';
import { openCorpus } from '../../../src/jobs/stored-corpus.ts';
import { shownMarks } from '../../../src/review/merge.ts';
import { bridge, drop, jsonLines } from '../../support/shinra-files.ts';
import { emptyStore } from '../../support/test-store.ts';

const { html, plain, records, town, year } = bridge(2);
const LINE_ENDS = { LF: ['\n'], CRLF: ['\r\n'], both: ['\r\n', '\n'] };

test.each(Object.keys(LINE_ENDS))('a page saved with %s shows the same spans', async (name) => {
  const ends = LINE_ENDS[name];
  const saved = (text) =>
    text.split('\n').reduce((all, line, nth) => all + ends[nth % ends.length] + line);
  for (const file of [
    { 'html/Bridge/2.html': saved(html) },
    { 'plain/Bridge/2.txt': saved(plain) },
  ]) {
    const store = emptyStore();
    await drop(store, { ...file, 'annotation/Bridge_dist.json': jsonLines(records) });
    const { text } = await (await openCorpus(store, 'Bridge')).page('2');
    const marks = shownMarks(await readAnnotations(store, await store.category('Bridge'), '2'));
    expect(marks.map((mark) => text.slice(text.indexes(mark)))).toEqual([town, year]);
    expect(marks.map(({ start }) => start.offset)).toEqual(
      records.map(({ text_offset }) => text_offset.start.offset),
    );
    expect(text.source).toBe(plain);
  }
});
