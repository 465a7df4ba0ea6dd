import { decodeXML } from 'entities/decode';
import { decodeText } from '../input-file.ts';
import { ENDS_EARLY, NO_TITLE, type Entry, type FormatReader } from './article.ts';
import { wikitextArticle } from './articles.ts';
import { searchFor } from './byte-search.ts';
import type { Sieve } from './filter.ts';
import { cutAfter } from './records.ts';

const findRevision = searchFor('<revision');
const findTimestamp = searchFor('<timestamp>');
const TITLE = /<title>([^<]*)/;
const NAMESPACE = /<ns>([^<]*)/;
const ID = /<id>\s*(\d+)/;
const TEXT = /<text(?:\s[^<>]*)?(?<!\/)>([^<]*)/;
const TIMESTAMP_BYTES = '<timestamp>2001-01-15T00:00:00'.length;

/** A page whose revisions are still coming, or what is already known to become of it. */
type OpenPage = { id: string; title: string; newest: Uint8Array } | { outcome?: Entry };

/**
 * MediaWiki's export format. A record ends with a revision, since one page's history can run to
 * gigabytes. Only the few tags before it are decoded until the page is known to be wanted: `<` is
 * always escaped in text, so they can be found without an XML parser reading every byte.
 */
export function xmlReader(sieve: Sieve): FormatReader {
  let page: OpenPage = {};

  function open(head: string, revision: Uint8Array): OpenPage {
    const [escaped, id] = [TITLE.exec(head)?.[1], ID.exec(head)?.[1]];
    if (!escaped || !id) return { outcome: NO_TITLE };
    if (Number(NAMESPACE.exec(head)?.[1] ?? 0) !== 0) return { outcome: 'namespace' };
    if (head.includes('<redirect')) return { outcome: 'redirect' };
    const title = decodeXML(escaped);
    if (sieve.id?.(id) === false || sieve.title?.(title) === false) return { outcome: 'filtered' };
    return { id, title, newest: revision };
  }

  function close(done: OpenPage): Entry | undefined {
    if (!('newest' in done)) return done.outcome;
    if (!sieve.mayPass(done.newest)) return 'filtered';
    const text = TEXT.exec(decodeText(done.newest))?.[1] ?? '';
    return wikitextArticle(done.id, done.title, decodeXML(text));
  }

  return {
    cut: cutAfter('</revision>'),
    read(record) {
      const start = Math.max(findRevision(record), 0);
      const [head, revision] = [decodeText(record.subarray(0, start)), record.subarray(start)];
      const pageStart = head.lastIndexOf('<page');
      if (pageStart < 0) {
        if ('newest' in page && timeOf(revision) >= timeOf(page.newest)) page.newest = revision;
        return undefined;
      }
      const done = page;
      page = open(head.slice(pageStart), revision);
      return close(done);
    },
    end(rest) {
      const has = (tag: string): boolean => searchFor(tag)(rest) >= 0;
      // Without its end tag, a page may lack its newest revision.
      return [
        has('</page>') ? close(page) : undefined,
        has('</mediawiki>') ? undefined : ENDS_EARLY,
      ];
    },
  };
}

/** Special:Export lists revisions in either order. */
function timeOf(revision: Uint8Array): string {
  const at = findTimestamp(revision);
  return at < 0 ? '' : String.fromCharCode(...revision.subarray(at, at + TIMESTAMP_BYTES));
}
