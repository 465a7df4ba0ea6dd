/**
 * What the characters alone say about a page's words, as hashes. A term is a run of words with no
 * hiragana or punctuation in it, which in Japanese is roughly a noun phrase.
 */
import type { Page } from '../corpus/page.ts';
import { mix } from '../model/random.ts';
import { Gap, type PageWord } from './reading.ts';

const Script = { mark: 0, hiragana: 1, katakana: 2, kanji: 3, digit: 4, upper: 5, lower: 6 };
const JOINERS = '・=&.,-';
const OPENING = '(「『[〈《';
const CLOSING = ')」』]〉》';
/** How many characters a term's features see on each side of it. */
const CONTEXT_LENGTHS = [1, 2, 5];

/** One width, and every digit as 0, so that pages read alike as text and as normalised tokens. */
function fold(code: number): number {
  const narrow = code > 0xff00 && code < 0xff5f ? code - 0xfee0 : code;
  if (narrow >= 0x30 && narrow <= 0x39) return 0x30;
  const isBlank = (narrow < 0x20 && narrow !== 0x0a) || narrow === 0xa0 || narrow === 0x3000;
  return isBlank ? 0x20 : narrow;
}

function scriptOf(code: number): number {
  if (code === 0x30) return Script.digit;
  if (code >= 0x41 && code <= 0x5a) return Script.upper;
  if ((code >= 0x61 && code <= 0x7a) || (code >= 0xd8 && code < 0x2000)) return Script.lower;
  if (code >= 0x3041 && code <= 0x309f) return Script.hiragana;
  if (code >= 0x30a1 && code <= 0x30ff && code !== 0x30fb) return Script.katakana;
  return (code >= 0x3400 && code < 0xfb00) || code === 0x3005 ? Script.kanji : Script.mark;
}

export function hashOf(text: string, start = 0, end = text.length): number {
  let hash = 0;
  for (let at = start; at < end; at++) hash = mix(hash, fold(text.charCodeAt(at)));
  return hash;
}

interface Term {
  readonly text: number;
  /** Its scripts in order. */
  readonly pattern: number;
  readonly head: number;
  readonly tail: number;
  readonly lastCharacter: number;
  readonly before: readonly number[];
  readonly after: readonly number[];
  /** How the next term on its line ends. */
  nextTerm: number;
  readonly likeTitle: number;
  readonly rankInLine: number;
  /** The label of the line where it first stood on the page. */
  readonly firstLabel: number;
  /** Whether a word is its first, its last, both or neither. */
  place(word: number): number;
}

interface Context {
  /** Labels are the last characters of the line before. */
  readonly line: { readonly label: number; readonly shortLabel: number };
  /** `rank` counts sentences from the top, coarsely. `subject` tells how the sentence begins. */
  readonly sentence: { readonly rank: number; readonly ending: number; readonly subject: number };
  /** The bracket that is open. */
  readonly bracket: number;
}

export class Spelling {
  readonly words: number[];
  readonly scripts: number[];
  readonly shapes: number[];
  readonly inTitle: number[];
  readonly contexts: Context[] = [];
  readonly terms: Term[] = [];
  private readonly text: string;
  private readonly title: string;
  private readonly pageWords: readonly PageWord[];

  constructor(page: Page, words: readonly PageWord[]) {
    this.text = page.text.source;
    this.title = page.title.replace(/ \(.*\)$/, '');
    this.pageWords = words;
    this.words = words.map(({ start, end }) => this.hash(start, end));
    this.scripts = words.map(({ start }) => scriptOf(this.code(start)));
    this.shapes = words.map(({ start, end }, at) => {
      const script = this.scripts[at];
      if (script <= Script.hiragana) return this.words[at];
      return mix(mix(script, scriptOf(this.code(end - 1))), Math.min(end - start, 5));
    });
    const isInTitle = words.map(({ start, end }) =>
      this.title.includes(this.text.slice(start, end)),
    );
    this.inTitle = isInTitle.map((is, at) => (is ? 1 + Number(isInTitle[at - 1] ?? false) : 0));
    this.findContexts();
    this.findTerms();
  }

  hash(start: number, end: number): number {
    return hashOf(this.text, Math.max(start, 0), Math.min(end, this.text.length));
  }

  private code(index: number): number {
    return fold(this.text.charCodeAt(index));
  }

  private character(word: number): string {
    return String.fromCharCode(this.code(this.pageWords[word].start));
  }

  private findContexts(): void {
    const words = this.pageWords;
    let line = { label: 0, shortLabel: 0 };
    let sentences = 0;
    for (let first = 0, last = 0; first < words.length; first = ++last) {
      while (words[last + 1] && words[last + 1].gap !== Gap.line && this.character(last) !== '。')
        last++;
      if (words[first].gap === Gap.line && first > 0) line = this.labelsEndingAt(first - 1);
      const isProse = this.character(last) === '。';
      const { end } = words[last];
      const sentence = {
        rank: isProse ? Math.min(32 - Math.clz32(sentences++), 5) : -1,
        ending: isProse ? this.hash(end - 5, end) : 0,
        subject: Number(this.text.startsWith(this.title, words[first].start)) + 2 * Number(isProse),
      };
      const brackets: number[] = [];
      for (let at = first; at <= last; at++) {
        if (CLOSING.includes(this.character(at))) brackets.pop();
        this.contexts.push({ line, sentence, bracket: brackets.at(-1) ?? 0 });
        if (OPENING.includes(this.character(at))) brackets.push(this.words[at]);
      }
    }
  }

  private labelsEndingAt(word: number): Context['line'] {
    const { end } = this.pageWords[word];
    return { label: this.hash(end - 2, end), shortLabel: this.hash(end - 3, end) };
  }

  private findTerms(): void {
    const words = this.pageWords;
    const isContent = (at: number): boolean => this.scripts[at] > Script.hiragana;
    const isLatin = (at: number): boolean => this.scripts[at] >= Script.upper;
    const touches = (at: number): boolean =>
      words[at]?.gap === Gap.none || (words[at]?.gap === Gap.space && isLatin(at));
    const firstLabels = new Map<number, number>();
    let rankInLine = 0;
    let waiting: Term[] = [];
    for (let first = 0, last = 0; first < words.length; first = ++last) {
      while (isContent(first) && touches(last + 1)) {
        if (isContent(last + 1)) last++;
        else if (
          JOINERS.includes(this.character(last + 1)) &&
          touches(last + 2) &&
          isContent(last + 2)
        )
          last += 2;
        else break;
      }
      if (words[first].gap === Gap.line) [rankInLine, waiting] = [0, []];
      const term = this.term(first, last, rankInLine, firstLabels);
      for (let at = first; at <= last; at++) this.terms.push(term);
      if (isContent(first)) {
        for (const earlier of waiting) earlier.nextTerm = term.tail;
        waiting = [];
        rankInLine++;
      }
      waiting.push(term);
    }
  }

  private term(
    first: number,
    last: number,
    rankInLine: number,
    firstLabels: Map<number, number>,
  ): Term {
    const [{ start }, { end }] = [this.pageWords[first], this.pageWords[last]];
    const spelled = this.text.slice(start, end);
    const text = this.hash(start, end);
    let pattern = 0;
    for (let at = first; at <= last; at++) {
      if (at === first || this.scripts[at] !== this.scripts[at - 1])
        pattern = mix(pattern, this.scripts[at]);
    }
    const firstLabel = firstLabels.get(text);
    if (firstLabel === undefined) firstLabels.set(text, this.contexts[first].line.label);
    const likeness = [
      spelled === this.title,
      this.title.includes(spelled),
      spelled.includes(this.title),
      this.title.endsWith(spelled.slice(-2)),
      this.title.startsWith(spelled.slice(0, 2)),
    ];
    return {
      text,
      pattern,
      head: this.hash(start, Math.min(end, start + 2)),
      tail: this.hash(Math.max(start, end - 2), end),
      lastCharacter: this.hash(end - 1, end),
      before: CONTEXT_LENGTHS.map((length) => this.hash(start - length, start)),
      after: CONTEXT_LENGTHS.map((length) => this.hash(end, end + length)),
      nextTerm: 0,
      likeTitle: spelled.length > 1 ? likeness.indexOf(true) : -1,
      rankInLine,
      firstLabel: firstLabel ?? 0,
      place: (word) => Number(word === first) + 2 * Number(word === last),
    };
  }
}
