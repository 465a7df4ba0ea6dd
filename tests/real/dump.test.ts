import { openAsBlob } from 'node:fs';
import { expect, test } from 'vitest';
import { openPage } from '../../src/corpus/page.ts';
import { bunzip2 } from '../../src/formats/archive/decompress.ts';
import { readChunks } from '../../src/formats/input-file.ts';
import { importDump } from '../../src/jobs/dumps/import.ts';
import { realData } from '../support/real-data.ts';
import { emptyStore } from '../support/test-store.ts';

const MARKUP =
  /\{\{|\}\}|\[\[|\]\]|'''|<\/?[a-z]+[ >]|^\{?\|[-}]|==|(?:style|class|span)=|&\w+;|\[http|\|thumb/m;

test('the head of a real dump gives 204 readable articles, and a note that it ends early', async () => {
  const store = emptyStore();
  const bytes = bunzip2(readChunks(await openAsBlob(realData('dumps/jawiki-2022-head.xml.bz2'))));
  const report = await importDump(
    store,
    { path: 'head', format: 'xml', bytes },
    { category: 'All', filter: {} },
    { signal: new AbortController().signal, report: () => {} },
  );
  expect(report).toMatchObject({ newPages: 204, skipped: { redirect: 19, namespace: 39 } });
  expect(report.problems.map(({ cause }) => cause.en)).toEqual([
    expect.stringContaining('ends early'),
  ]);

  const texts = new Map<string, string>();
  for (const { id, title } of await store.summaries('All')) {
    const { text, body } = openPage(id, { html: (await store.sources('All', id)).html });
    texts.set(title, text.slice(body));
  }
  expect(texts.get('士郎正宗')).toMatch(/生誕\n1961年11月23日\n[^]*国籍\n日本\n/);
  const leftovers = [...texts].flatMap(
    ([title, text]) => MARKUP.exec(text)?.map((found) => `${title}: ${found}`) ?? [],
  );
  expect(leftovers).toEqual([]);
});
