import { expect, test } from 'vitest';
import { checkLabels } from '../../../src/jobs/audit/check-labels.ts';
import { fitsPage } from '../../../src/jobs/audit/page-finding.ts';
import { shownMarks } from '../../../src/review/merge.ts';
import { markedCorpus, markedPage, towerArticles } from '../../support/marked-corpus.ts';

const SPOILT = {
  omission: 'ア塔\nこの塔はカサタ市にある。[1950年|完成年]に完成した。',
  needless:
    'カ塔\nこの塔は[ナハマ市|所在地]にある。[1951年|完成年]に完成した。\n1960年にはアカサ市から[客|完成年]が来た。',
  boundary: 'サ塔\nこの塔は[ヤラア市に|所在地]ある。[1952年|完成年]に完成した。',
  attribute: 'タ塔\nこの塔は[マヤラ市|所在地]にある。[1953年|所在地]に完成した。',
};
const texts = [...Object.values(SPOILT), ...towerArticles(36)];

async function check(corpus, report = () => {}, signal = new AbortController().signal) {
  return checkLabels(corpus, await corpus.trainingIds(), {}, { signal, report });
}

test('one error of each kind comes first, with its fix', async () => {
  const { findings, pages } = await check(markedCorpus(texts));
  const top = findings
    .slice(0, 4)
    .sort((a, b) => a.pageId - b.pageId)
    .map(({ kind, snippet, proposed, proposal }) => [
      kind,
      snippet.quote,
      proposed,
      proposal?.attribute,
    ]);
  expect(pages).toBe(40);
  expect(top).toEqual([
    ['omission', 'カサタ市', 'カサタ市', '所在地'],
    ['needless', '客', undefined, undefined],
    ['boundary', 'ヤラア市に', 'ヤラア市', '所在地'],
    ['attribute', '1953年', '1953年', '完成年'],
  ]);
});

test('nothing is omitted on a page that was never reviewed for the attribute', async () => {
  const corpus = markedCorpus(texts, (known, id) =>
    id === '0' ? { ...known, unreviewed: ['所在地'] } : known,
  );
  const { findings } = await check(corpus);
  expect(findings.filter(({ pageId }) => pageId === '0')).toEqual([]);
});

test('a finding no longer fits once its text, its label or its attribute is gone', async () => {
  const finding = (await check(markedCorpus(texts))).findings.find(({ pageId }) => pageId === '2');
  const fits = (marked, attributes = [{ name: '所在地' }]) => {
    const { page, spans } = markedPage('2', marked);
    const marks = shownMarks({ labels: spans, decisions: [], suggestions: [] });
    return fitsPage(finding, { attributes }, page, { marks, decisions: [] });
  };
  expect(fits(SPOILT.boundary)).toBe(true);
  expect(fits(SPOILT.boundary.replace('ヤラア', 'アアア'))).toBe(false);
  expect(fits(SPOILT.boundary.replace('に|所在地]', '|所在地]に'))).toBe(false);
  expect(fits(SPOILT.boundary, [{ name: '所在地', mergedInto: '住所' }])).toBe(false);
});

test('it stops when cancelled, and refuses a single page', async () => {
  const controller = new AbortController();
  const cancel = ({ curve }) => curve && controller.abort();
  await expect(check(markedCorpus(texts), cancel, controller.signal)).rejects.toThrow(/abort/);
  await expect(check(markedCorpus(texts.slice(0, 1)))).rejects.toThrow(/two labelled pages/);
});
