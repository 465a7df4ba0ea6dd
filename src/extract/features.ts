/**
 * Each word has the same number of features, each a hash of a template and what it saw there.
 * Saved models hold weights for these hashes: changing a template needs a new model format.
 */
import type { LayoutNode } from '../corpus/layout.ts';
import type { TextRange } from '../corpus/offsets.ts';
import type { Page } from '../corpus/page.ts';
import { mix } from '../model/random.ts';
import { Gap, type PageWord } from './reading.ts';
import { hashOf, Spelling } from './spelling.ts';
import type { Surroundings } from './surroundings.ts';

export const TEXT_FEATURES = 42;
/** These come last, and are 0 for a page without layout. */
const LAYOUT_FEATURES = 18;
export const FEATURES = TEXT_FEATURES + LAYOUT_FEATURES;
/** Hashes lie from 1 to this, exclusive: few collisions, and exact as fp32 in a model file. */
export const HASHES = 1 << 22;

/** [words, FEATURES]. */
export function wordFeatures(page: Page, words: readonly PageWord[]): Int32Array {
  const features = new Int32Array(words.length * FEATURES);
  const spelling = new Spelling(page, words);
  const layout = new LayoutHashes(words);
  for (let index = 0; index < words.length; index++) {
    const { surroundings } = words[index];
    const at = index * FEATURES;
    putHashes(features, at, 0, textTemplates(spelling, words[index], index));
    if (surroundings)
      putHashes(
        features,
        at,
        TEXT_FEATURES,
        layoutTemplates(spelling, layout, surroundings, index),
      );
  }
  return features;
}

/** Hashes what a word's templates saw, from its template `first` on. */
function putHashes(features: Int32Array, at: number, first: number, seen: readonly number[]): void {
  for (let nth = 0; nth < seen.length; nth++) {
    const hash = mix(seen[nth], first + nth) >>> 0;
    features[at + first + nth] = 1 + (hash % ((HASHES - 1) >>> 0));
  }
}

function textTemplates(spelling: Spelling, { start, end, gap }: PageWord, at: number): number[] {
  const { words, shapes } = spelling;
  const word = words[at];
  const before = valueAt(words, at - 1);
  const after = valueAt(words, at + 1);
  const farBefore = valueAt(words, at - 2);
  const farAfter = valueAt(words, at + 2);
  const shape = shapes[at];
  const shapeBefore = valueAt(shapes, at - 1);
  const shapeAfter = valueAt(shapes, at + 1);
  const term = spelling.terms[at];
  const { line, sentence, bracket } = spelling.contexts[at];
  const place = term.place(at);
  const script = spelling.scripts[at];
  return [
    0,
    word,
    before,
    after,
    farBefore,
    farAfter,
    mix(before, word),
    mix(word, after),
    mix(farBefore, before),
    mix(after, farAfter),
    mix(mix(before, word), after),
    spelling.hash(start, Math.min(end, start + 2)),
    spelling.hash(Math.max(start, end - 2), end),
    mix(shape, gap),
    mix(mix(shapeBefore, shape), shapeAfter),
    mix(mix(valueAt(shapes, at - 2), shapeBefore), shape),
    mix(mix(shape, shapeAfter), valueAt(shapes, at + 2)),
    mix(before, script),
    mix(after, script),

    mix(term.text, place),
    mix(term.pattern, place),
    mix(term.head, place),
    mix(term.lastCharacter, place),
    mix(term.tail, place),
    mix(mix(term.before[0], term.after[0]), place),
    mix(term.before[1], place),
    mix(term.before[2], place),
    mix(term.after[1], place),
    mix(term.after[2], place),
    mix(term.nextTerm, place),
    mix(mix(term.lastCharacter, term.after[0]), place),
    mix(mix(term.likeTitle, term.after[0]), place),
    mix(mix(term.lastCharacter, sentence.rank), place),
    mix(term.firstLabel, place),

    mix(sentence.rank, script),
    mix(sentence.ending, script),
    mix(mix(sentence.subject, bracket), script),
    mix(spelling.inTitle[at], script),
    // Without layout, an infobox row's header is the end of the line before its value.
    mix(line.label, Number(gap === Gap.line)),
    mix(line.label, shape),
    mix(line.shortLabel, mix(script, Math.min(term.rankInLine, 3))),
    mix(line.label, before),
  ];
}

/** 0 beyond the page's ends. Reading past an array's end would slow every later read. */
function valueAt(values: readonly number[], at: number): number {
  return at >= 0 && at < values.length ? values[at] : 0;
}

function layoutTemplates(
  spelling: Spelling,
  layout: LayoutHashes,
  surroundings: Surroundings,
  at: number,
): number[] {
  const { box, section, chapter, row, column, outer, kind, emphasis, style } =
    layout.of(surroundings);
  const shape = spelling.shapes[at];
  const script = spelling.scripts[at];
  const inBlock = layout.edges(surroundings.block, at);
  const inLink = layout.edges(surroundings.link, at);
  const term = spelling.terms[at];
  return [
    mix(box, kind),
    mix(mix(box, kind), mix(inBlock, script)),
    row,
    mix(row, inBlock),
    mix(row, shape),
    mix(row, inLink),
    mix(row, spelling.words[at]),
    mix(row, valueAt(spelling.words, at - 1)),
    mix(mix(column, kind), inBlock),
    mix(mix(column, kind), script),
    mix(mix(outer, surroundings.column), mix(inBlock, script)),
    mix(section, kind),
    mix(mix(chapter, kind), mix(box, inLink)),
    mix(inLink, script),
    mix(inLink, term.lastCharacter),
    mix(emphasis, layout.edges(surroundings.emphasis, at)),
    mix(style, layout.edges(surroundings.styled, at)),
    mix(layout.rowOfTerm(term.text, row), term.place(at)),
  ];
}

type Hashed = Record<
  'box' | 'section' | 'chapter' | 'row' | 'column' | 'outer' | 'kind' | 'emphasis' | 'style',
  number
>;

/** Hashes each stretch's surroundings once, for words that come in order. */
class LayoutHashes {
  private readonly words: readonly TextRange[];
  private readonly rows = new Map<number, number>();
  private last?: { surroundings: Surroundings; hashed: Hashed };

  constructor(words: readonly TextRange[]) {
    this.words = words;
  }

  of(surroundings: Surroundings): Hashed {
    if (this.last?.surroundings === surroundings) return this.last.hashed;
    const hashed = {
      box: hashOf(surroundings.box),
      section: hashOf(surroundings.section),
      chapter: hashOf(surroundings.chapter),
      row: hashOf(surroundings.rowHeader),
      column: hashOf(surroundings.columnHeader),
      outer: hashOf(surroundings.outerHeader),
      kind: hashOf(surroundings.block?.kind ?? ''),
      emphasis: hashOf(surroundings.emphasis?.kind ?? ''),
      style: hashOf(surroundings.styled?.classes[0] ?? ''),
    };
    this.last = { surroundings, hashed };
    return hashed;
  }

  /** Whether a word is outside an element, or its first word, its last, both or neither. */
  edges(node: LayoutNode | undefined, at: number): number {
    if (!node) return 0;
    const isFirst = at === 0 || this.words[at - 1].end <= node.start;
    const isLast = at === this.words.length - 1 || this.words[at + 1].start >= node.end;
    return 1 + Number(isFirst) + 2 * Number(isLast);
  }

  /** The row header under which a term first stood. Prose often repeats the infobox's values. */
  rowOfTerm(term: number, row: number): number {
    const first = this.rows.get(term);
    if (first === undefined) this.rows.set(term, row);
    return first ?? 0;
  }
}
