import { decodeXML } from 'entities/decode';
import { decodeText } from '../input-file.ts';
import { ENDS_EARLY, NO_TITLE, type FormatReader } from './article.ts';
import { extractedArticle } from './articles.ts';
import { searchFor } from './byte-search.ts';
import type { Sieve } from './filter.ts';
import { cutAfter } from './records.ts';

const findStart = searchFor('<doc ');
const findHeadEnd = searchFor('">');
/** wikiextractor leaves quotes in a title as they are. */
const HEAD =
  /^<doc id="([^"]+)"(?: (?:url|revid)="[^"]*")* title="(.+?)"(?: (?:language|revision)="[^"]*")*>$/;
const END_TAG = '</doc>';

/** wikiextractor's own form: `<doc id="…" url="…" title="…">`, the text, and `</doc>`. */
export function docsReader(sieve: Sieve): FormatReader {
  return {
    cut: cutAfter(END_TAG),
    read(record) {
      const start = Math.max(findStart(record), 0);
      const end = findHeadEnd(record, start) + 2;
      const [, id, escaped] = HEAD.exec(decodeText(record.subarray(start, end))) ?? [];
      if (!id) return NO_TITLE;
      const title = decodeXML(escaped);
      if (sieve.id?.(id) === false || sieve.title?.(title) === false) return 'filtered';
      return extractedArticle(id, title, decodeText(record.subarray(end, -END_TAG.length)));
    },
    end: (rest) => [findStart(rest) < 0 ? undefined : ENDS_EARLY],
  };
}
