import type { Range } from '../corpus/offsets.ts';

export type Script = 'space' | 'kanji' | 'hiragana' | 'katakana' | 'letter' | 'digit' | 'mark';

/** What a reader takes for one character, with its accents, selectors and joined emoji. */
export interface Character extends Range<number> {
  readonly script: Script;
  readonly afterBreak: boolean;
  /** It follows a character of its own script with no break between. Marks make no runs. */
  readonly continuesRun: boolean;
}

/** The first that matches. Anything else is a mark. */
const SCRIPTS: readonly (readonly [Script, RegExp])[] = [
  ['space', /[\s\p{Cc}\p{Cf}]/u],
  ['kanji', /[\p{Script=Han}〆]/u],
  ['hiragana', /\p{Script=Hiragana}/u],
  ['katakana', /[ーｰ]|(?=\p{L})\p{Script=Katakana}/u],
  ['letter', /\p{L}/u],
  ['digit', /\p{Nd}/u],
];
const scripts = new Map<number, Script>();

// Written out, because engines differ in what Intl.Segmenter does and it is many times slower.
// After the marks come joiners, half-width voicing marks, Hangul vowels and finals, and flag tags.
const CHARACTER =
  /(?:\p{RI}{2}|[^])(?:\u200d\p{Extended_Pictographic}|\p{M}|\p{Emoji_Modifier}|\u200c|\u200d|[\uff9e\uff9f\u1160-\u11ff\u{e0020}-\u{e007f}])*/uy;

function scriptOf(codePoint: number): Script {
  let script = scripts.get(codePoint);
  if (!script) {
    const text = String.fromCodePoint(codePoint);
    script = SCRIPTS.find(([, pattern]) => pattern.test(text))?.[0] ?? 'mark';
    scripts.set(codePoint, script);
  }
  return script;
}

/** Every character of `line`, spaces included. None crosses an index in `breaks` (ascending). */
export function charactersOf(line: string, breaks: readonly number[] = []): Character[] {
  const characters: Character[] = [];
  let previous: Script | undefined;
  let nextBreak = 0;
  for (let start = 0, end; start < line.length; start = end) {
    const afterBreak = breaks[nextBreak] <= start;
    while (breaks[nextBreak] <= start) nextBreak++;
    const codePoint = line.codePointAt(start)!;
    const script = scriptOf(codePoint);
    end = start + (codePoint > 0xffff ? 2 : 1);
    if (script !== 'space') {
      CHARACTER.lastIndex = start;
      CHARACTER.test(line);
      end = Math.max(end, Math.min(CHARACTER.lastIndex, breaks[nextBreak] ?? Infinity));
    }
    const continuesRun = script === previous && script !== 'mark' && !afterBreak;
    characters.push({ start, end, script, afterBreak, continuesRun });
    previous = script;
  }
  return characters;
}

/** A run of katakana, letters or digits is one word. Runs of kanji or hiragana hold many. */
export function continuesWord({ continuesRun, script }: Character): boolean {
  return continuesRun && script !== 'kanji' && script !== 'hiragana';
}
