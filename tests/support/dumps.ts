import { escapeUTF8 } from 'entities/escape';
import { sniffDump } from '../../src/formats/dump/sniff.ts';
import type { Dump } from '../../src/jobs/dumps/pages.ts';

export interface WikiPage {
  readonly id: number;
  readonly title: string;
  readonly text: string;
  readonly namespace?: number;
}

const artist = (name: string, born: string): string =>
  `{{Infobox 漫画家\n|名前 = ${name}\n|生年 = {{生年月日と年齢|${born}}}\n|国籍 = {{JPN}}\n}}\n` +
  `'''${name}'''は[[漫画家]]。{{${name}の作品}}\n[[Category:架空の漫画家]]`;

/** Three invented articles, a redirect and a project page. */
export const PAGES: readonly WikiPage[] = [
  { id: 11, title: '霧野はるか', text: artist('霧野はるか', '1970|4|2') },
  { id: 12, title: 'はるか', text: '#転送 [[霧野はるか]]' },
  { id: 13, title: 'Wikipedia:案内', text: '案内。', namespace: 4 },
  {
    id: 14,
    title: 'A&B空港',
    text: '{{infobox_airport\n|IATA = QKG\n}}\nInfobox 漫画家 とは無関係の[[空港]]。\n[[カテゴリ:架空の空港|えー]]',
  },
  { id: 15, title: '𠮷田かなた', text: artist('𠮷田かなた', '1988|12|31') },
];

export function revision(text: string, time = '2022-01-01T00:00:00Z'): string {
  return `<revision><id>900</id><timestamp>${time}</timestamp>
<contributor><id>901</id></contributor><text bytes="1" xml:space="preserve">${escapeUTF8(text)}</text></revision>`;
}

export function xmlPage(
  { id, title, text, namespace = 0 }: WikiPage,
  revisions = revision(text),
): string {
  return `<page>\n<title>${escapeUTF8(title)}</title>\n<ns>${namespace}</ns>\n<id>${id}</id>\n${text.startsWith('#') ? '<redirect />' : ''}${revisions}\n</page>\n`;
}

export function xmlDump(pages: readonly (WikiPage | string)[] = PAGES): string {
  const body = pages.map((page) => (typeof page === 'string' ? page : xmlPage(page))).join('');
  return `<mediawiki xml:lang="ja">\n<siteinfo><sitename>Wikipedia</sitename></siteinfo>\n${body}</mediawiki>\n`;
}

/** A file as import hands it over, in chunks of this many bytes. */
export function dumpOf(content: string | Uint8Array, path = 'dump', chunkBytes = 50): Dump {
  const all = typeof content === 'string' ? new TextEncoder().encode(content) : content;
  const format = sniffDump(path, all);
  if (!format) throw new Error('This is not taken for a dump.');
  let at = 0;
  async function* chunks(): AsyncGenerator<Uint8Array> {
    while (at < all.length) yield all.subarray(at, (at += chunkBytes));
  }
  return { path, format, bytes: chunks(), share: () => Math.min(at / all.length, 1) };
}
