import { HtmlWriter, type Element } from './html-writer.ts';
import { attributesIn, writeInline } from './inline.ts';
import { GAP } from './markup.ts';

/** An open list, by the character that marks its items. */
interface Level {
  readonly mark: string;
  readonly list?: Element;
  item?: Element;
}

const LIST_TAGS: Record<string, string> = { '*': 'ul', '#': 'ol', ':': 'dl' };
const LIST_MARKS = /^[*#:;]{1,20}/;
const TABLE_START = /^[:\s]*\{\|/;
/** The rest of a table that a template was to open. */
const STRAY_TABLE_MARKUP = /^\|(?:-.*|\}|[^|<]*\||)/;
/** Attributes whose pipe was to come from a template that we left out. */
const LEADING_ATTRIBUTES =
  /^(?:\s*(?:(?:col|row)span|style|class|v?align|bgcolor|width|scope)\s*=\s*(?:"[^"]*"|[\w#%]+))+/i;

/** Turns expanded wikitext into HTML, line by line. */
export function renderBlocks(text: string): string {
  const writer = new HtmlWriter();
  /** The tables that `{|` opened. */
  const tables: Element[] = [];
  /** By the number of tables around them, since an item can hold a table with lists of its own. */
  const lists: Level[][] = [];

  function setLists(marks: string): void {
    while (lists.length > writer.tables + 1) lists.pop();
    const levels = (lists[writer.tables] ??= []);
    const kinds = marks.replaceAll(';', ':');
    let shared = 0;
    while (levels[shared]?.mark === kinds[shared] && writer.isOpen(levels[shared]?.list)) shared++;
    for (const level of levels.splice(shared)) writer.end(level.list);
    for (let depth = Math.min(shared, marks.length - 1); marks && depth < marks.length; depth++) {
      const mark = kinds[depth];
      const level = (levels[depth] ??= { mark, list: writer.open(LIST_TAGS[mark]) });
      writer.end(level.item);
      level.item = writer.open(mark !== ':' ? 'li' : marks[depth] === ';' ? 'dt' : 'dd');
    }
  }

  function writeItem(marks: string, content: string): void {
    const colon = marks.endsWith(';') ? content.search(/:(?![^<>]{0,200}>|\/\/)/) : -1;
    writeInline(writer, colon < 0 ? content : content.slice(0, colon));
    if (colon < 0) return;
    setLists(`${marks.slice(0, -1)}:`);
    writeInline(writer, content.slice(colon + 1));
  }

  function writeTableLine(line: string, table: Element): void {
    if (line.startsWith('|}')) {
      writer.end(tables.pop());
      return writeInline(writer, line.slice(2));
    }
    writer.endTablesIn(table);
    if (line.startsWith('|-')) return void writer.open('tr', attributesIn(line));
    const tag = line.startsWith('|+') ? 'caption' : line[0] === '!' ? 'th' : 'td';
    for (const cell of line
      .slice(tag === 'caption' ? 2 : 1)
      .split(tag === 'th' ? /!!|\|\|/ : '||')) {
      const attributes = /^[^|<]*\|/.exec(cell)?.[0] ?? LEADING_ATTRIBUTES.exec(cell)?.[0] ?? '';
      writer.open(tag, attributesIn(attributes));
      writeInline(writer, cell.slice(attributes.length).trim());
    }
  }

  function writeHeading(line: string, level: number): void {
    // A tag that was left open must not swallow the rest of the article.
    if (tables.length === 0 && level <= 2) writer.endAll();
    const heading = writer.open(`h${level}`);
    writeInline(writer, line.slice(level, -level).trim());
    writer.end(heading);
  }

  for (const gapped of text.split('\n')) {
    // Only in a table's line does a gap still matter: it keeps two pipes apart.
    const raw = /^\s*[|!]/.test(gapped) ? gapped : gapped.replaceAll(GAP, '');
    const line = raw.trim();
    while (tables.length > 0 && !writer.isOpen(tables.at(-1))) tables.pop();
    const tableStart = TABLE_START.exec(raw)?.[0];
    const marks = tableStart ? '' : (LIST_MARKS.exec(raw)?.[0] ?? '');
    const level = raw[0] === '=' ? headingLevel(line) : 0;
    setLists(marks);
    if (tableStart) {
      const table = writer.open('table', attributesIn(raw.slice(tableStart.length)));
      if (table) tables.push(table);
    } else if (marks) writeItem(marks, raw.slice(marks.length));
    else if (tables.length > 0 && /^[|!]/.test(line)) writeTableLine(line, tables.at(-1)!);
    else if (level > 0) writeHeading(line, level);
    else if (line === '' || /^-{4,}$/.test(line)) writer.endParagraph();
    else writeInline(writer, line.replace(STRAY_TABLE_MARKUP, ''));
    writer.endLine();
  }
  return writer.finish();
}

function headingLevel(line: string): number {
  let level = 0;
  const most = Math.min(6, Math.floor((line.length - 1) / 2));
  while (level < most && line[level] === '=' && line.at(-1 - level) === '=') level++;
  return level;
}
