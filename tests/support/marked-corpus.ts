import { openPage } from '../../src/corpus/page.ts';
import { seededRandom } from '../../src/model/random.ts';

/** A plain page and its spans, from text such as `[東京都|所在地]の`. */
export function markedPage(id: string, marked: string) {
  const ranges = [];
  let removed = 0;
  const plain = marked.replace(/\[([^|\]]*)\|([^\]]*)\]/g, (whole, text, attribute, at) => {
    ranges.push({ attribute, start: at - removed, end: at - removed + text.length });
    removed += whole.length - text.length;
    return text;
  });
  const page = openPage(id, { plain });
  const spans = ranges.map((range) => ({
    attribute: range.attribute,
    ...page.text.positions(range),
  }));
  return { page, spans };
}

/** The spans as `text|attribute`. */
export function quoted(page, spans) {
  return spans.map((span) => `${page.text.slice(page.text.indexes(span))}|${span.attribute}`);
}

/** A corpus of marked texts. `knowledge` may change what is known of each page. */
export function markedCorpus(texts: string[], knowledge = (known) => known) {
  const pages = texts.map((text, id) => markedPage(String(id), text));
  return {
    category: 'Tower',
    attributes: [...new Set(pages.flatMap(({ spans }) => spans.map((span) => span.attribute)))],
    trainingIds: async () => pages.map(({ page }) => page.id),
    page: async (id) => pages[id].page,
    knowledge: async (id) =>
      knowledge({ spans: pages[id].spans, rejected: [], complete: true }, id),
  };
}

/** Invented articles, where only the words around a value tell its attribute. */
export function towerArticles(count: number, seed = 0) {
  const random = seededRandom(seed);
  const name = () =>
    Array.from({ length: 3 }, () => 'アカサタナハマヤラ'[Math.floor(random() * 9)]).join('');
  const year = () => 1900 + Math.floor(random() * 100);
  return Array.from(
    { length: count },
    () =>
      `${name()}塔\nこの塔は[${name()}市|所在地]にある。[${year()}年|完成年]に完成した。\n` +
      `${year()}年には${name()}市から客が来た。`,
  );
}

export function memoryCache() {
  const blobs = new Map<string, Blob>();
  return {
    blobs,
    get: async (key) => blobs.get(key),
    put: async (key, blob) => void blobs.set(key, blob),
    async clear(prefix) {
      for (const key of blobs.keys()) if (key.startsWith(prefix)) blobs.delete(key);
    },
  };
}
