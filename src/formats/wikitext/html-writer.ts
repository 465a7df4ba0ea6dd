import { escapeText } from 'entities/escape';
import { setOf } from './markup.ts';

const BLOCKS = setOf('div p h2 h3 h4 h5 h6 table caption tr th td ul ol li dl dt dd');
const INLINES = setOf('a b i sup sub span small rt rp');
/** Our layout has fewer kinds of element than HTML. */
const SAME_AS = new Map(
  Object.entries({
    div: 'center blockquote pre figure figcaption poem',
    h2: 'h1',
    b: 'strong',
    i: 'em',
    span: 'cite big',
  }).flatMap(([tag, others]) => others.split(' ').map((other) => [other, tag] as const)),
);
const VOIDS = setOf('area base br col embed hr img input link meta param source track wbr');
const UNREAD = setOf('head script style noscript template svg math audio video iframe button');
/** Wikipedia's own controls and notices. A `printfooter` would also end the article early. */
const UNREAD_CLASSES = setOf(
  'printfooter mw-editsection noprint metadata navbox toc sortkey reference references mw-ref ' +
    'reflist hatnote dablink sistersitebox catlinks geo-nondefault geo-multi-punct',
);
/** An element that is open is ended by the start of another of its group. */
const ENDED_BY: Record<string, ReadonlySet<string> | undefined> = Object.assign(
  Object.create(null),
  { td: setOf('td th caption'), th: setOf('td th caption'), tr: setOf('tr caption') },
  { li: setOf('li'), dt: setOf('dt dd'), dd: setOf('dt dd') },
);
const LISTS = setOf('ul ol dl');
const TABLE_PARTS = setOf('caption tr th td');
/** Well within the depth that a page's layout keeps. Deeper elements give only their text. */
const MAX_DEPTH = 80;

export interface Attributes {
  readonly class?: string;
  readonly style?: string;
  readonly colspan?: string;
  readonly rowspan?: string;
}

export interface Element {
  readonly name: string;
  /** What is written for it, if anything. */
  readonly tag: string | undefined;
  readonly hidden: boolean;
  /** The tables that it is, or is in. */
  readonly tables: number;
  readonly firstPiece: number;
  readonly textsBefore: number;
}

/**
 * Writes well-formed HTML from any sequence of tags and text. Only the elements that a page's layout
 * draws come out, with only their classes and cell spans, so whatever goes in stays text. Every
 * block ends a line, and one without text is left out.
 */
export class HtmlWriter {
  /** Finished blocks are joined at once, so that a long page leaves no heap of small strings. */
  private readonly blocks: string[] = [];
  private pieces: string[] = [];
  private readonly stack: Element[] = [];
  private texts = 0;
  private atLineStart = true;
  /** Whether a reader sees text on the current line. */
  private unbroken = false;

  get tables(): number {
    return this.stack.at(-1)?.tables ?? 0;
  }

  /** A `wrapper` is paired with its end tag, but is not written. */
  open(name: string, attributes: Attributes = {}, wrapper = false): Element | undefined {
    if (name === 'br' || name === 'hr') this.lineBreak();
    if (VOIDS.has(name) || this.stack.length >= MAX_DEPTH) return undefined;
    const known = SAME_AS.get(name) ?? name;
    if (TABLE_PARTS.has(known) && this.tables === 0) return undefined;
    if (BLOCKS.has(known)) this.endImplied(known);
    if ((known === 'td' || known === 'th') && this.innermostTag() === 'table') this.open('tr');
    const classes = attributes.class?.match(/\S+/g) ?? [];
    const hidden = this.hidden || UNREAD.has(name) || isHidden(classes, attributes.style);
    const tag = !wrapper && (BLOCKS.has(known) || INLINES.has(known)) ? known : undefined;
    if (tag && !hidden && !TABLE_PARTS.has(tag)) this.makeRoom(INLINES.has(tag));

    if (tag && !hidden && BLOCKS.has(tag)) this.endLine();

    const tables = this.tables + Number(tag === 'table');
    const element = {
      name,
      tag,
      hidden,
      tables,
      firstPiece: this.pieces.length,
      textsBefore: this.texts,
    };
    this.stack.push(element);
    if (!tag || hidden) return element;
    this.pieces.push(`<${tag}${attributeText(classes, attributes)}>`);
    if (BLOCKS.has(tag)) this.unbroken = false;
    return element;
  }

  /** Ends the innermost element of this name. Only a table's end tag reaches out of that table. */
  close(name: string): void {
    this.end(this.innermost((element) => element.name === name));
  }

  /** Ends an element and all that is open in it. It may have ended already. */
  end(element: Element | undefined): void {
    const depth = element ? this.stack.lastIndexOf(element) : -1;
    while (depth >= 0 && this.stack.length > depth) this.pop();
  }

  /** As `end`, unless that would cut short a table that has begun in it. */
  endInline(element: Element | undefined): void {
    if (element?.tables === this.tables) this.end(element);
  }

  endTablesIn(table: Element): void {
    this.end(this.stack.find(({ tables }) => tables > table.tables));
  }

  /** A blank line. Where there is no paragraph, as in a cell, it breaks the line. */
  endParagraph(): void {
    this.end(this.innermost(({ tag }) => tag === 'p'));
    this.lineBreak();
  }

  endAll(): void {
    this.end(this.stack[0]);
  }

  isOpen(element: Element | undefined): boolean {
    return element !== undefined && this.stack.includes(element);
  }

  text(text: string): void {
    if (text === '' || this.hidden) return;
    const spaced = text.replace(/[ \t\r\n]{2,}|[\t\r\n]/g, ' ');
    const shown = this.atLineStart ? spaced.trimStart() : spaced;
    if (shown === '') return;
    if (/\S/.test(shown)) {
      this.makeRoom(true);
      this.texts++;
      this.unbroken = true;
    }
    this.pieces.push(escapeText(shown));
    this.atLineStart = false;
  }

  /** A line end of the source, which a reader sees as a space at most. */
  endLine(): void {
    if (this.atLineStart || this.hidden) return;
    this.pieces.push('\n');
    this.atLineStart = true;
  }

  finish(): string {
    this.endAll();
    return withoutEmptySections(this.blocks.concat(this.pieces).join(''));
  }

  private get hidden(): boolean {
    return this.stack.at(-1)?.hidden ?? false;
  }

  private lineBreak(): void {
    if (!this.unbroken || this.hidden) return;
    this.pieces.push('<br>');
    this.unbroken = false;
    this.endLine();
  }

  private pop(): void {
    const { tag, hidden, firstPiece, textsBefore } = this.stack.pop()!;
    if (!tag || hidden) return;
    // An empty cell keeps its column in place.
    if (this.texts === textsBefore && tag !== 'td' && tag !== 'th') {
      if (BLOCKS.has(tag)) this.pieces.length = firstPiece;
      else this.pieces[firstPiece] = '';
      return;
    }
    this.pieces.push(`</${tag}>`);
    if (!BLOCKS.has(tag)) return;
    this.unbroken = false;
    this.endLine();
    if (this.stack.length > 0) return;
    this.blocks.push(this.pieces.join(''));
    this.pieces = [];
  }

  private endImplied(tag: string): void {
    this.end(this.innermost((element) => element.tag === 'p'));
    const ended = ENDED_BY[tag];
    const stops = (other: string): boolean => !TABLE_PARTS.has(tag) && LISTS.has(other);
    const found = ended && this.innermost(({ tag = '' }) => ended.has(tag) || stops(tag));
    if (found && ended.has(found.tag!)) this.end(found);
  }

  /** Text needs a paragraph at the top, and anything needs a cell in a table. */
  private makeRoom(inline: boolean): void {
    const around = this.innermostTag();
    if (around === 'table' || around === 'tr') this.open('td');
    else if (inline && around === undefined) this.open('p');
  }

  private innermostTag(): string | undefined {
    return this.stack.findLast(({ tag }) => tag)?.tag;
  }

  private innermost(test: (element: Element) => boolean): Element | undefined {
    const found = this.stack.findLast((element) => test(element) || element.tag === 'table');
    return found && test(found) ? found : undefined;
  }
}

/** A collapsed box is hidden only until it is opened. */
function isHidden(classes: readonly string[], style: string | undefined): boolean {
  if (classes.some((word) => UNREAD_CLASSES.has(word))) return true;
  if (!style || !/display\s*:\s*none/.test(style)) return false;
  return !classes.some((word) => /NavContent|collapsible/.test(word));
}

function attributeText(classes: readonly string[], { colspan, rowspan }: Attributes): string {
  if (classes.length === 0 && !colspan && !rowspan) return '';
  const names = classes.filter((word) => /^[\w-]+$/.test(word)).join(' ');
  const span = (name: string, value = ''): string =>
    parseInt(value) > 1 ? ` ${name}="${Math.min(parseInt(value), 1000)}"` : '';
  return (names && ` class="${names}"`) + span('colspan', colspan) + span('rowspan', rowspan);
}

/** Notes and sources are left out, and so are the headings over them. */
function withoutEmptySections(html: string): string {
  const parts = html.split(/(?=<h[2-6][ >])/);
  let nextLevel = 0;
  for (let nth = parts.length - 1; nth >= 0; nth--) {
    const level = Number(/^<h(\d)/.exec(parts[nth])?.[1]);
    const endTag = `</h${level}>\n`;
    const bare = parts[nth].indexOf(endTag) === parts[nth].length - endTag.length;
    if (level && bare && nextLevel <= level) parts[nth] = '';
    else nextLevel = level;
  }
  return parts.join('');
}
