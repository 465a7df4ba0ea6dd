import type { Token } from './page.ts';

/** Stands for a character that the tokens do not tell, as in Japanese typesetting. */
export const UNKNOWN = '〓';

/** A page's text as far as its tokens tell it. Every token keeps its offsets; gaps become spaces. */
export function rebuildText(lines: readonly (readonly Token[])[]): string {
  return lines.map(rebuildLine).join('\n');
}

function rebuildLine(tokens: readonly Token[]): string {
  const characters: string[] = [];
  for (const { text, start, end } of tokens) {
    const spelled = text === '[UNK]' ? [] : Array.from(text);
    // A word can itself begin with ##, so the prefix marks a continuation only if it is extra.
    if (text.startsWith('##') && spelled.length !== end - start) spelled.splice(0, 2);
    while (characters.length < start) characters.push(' ');
    while (characters.length < end) characters.push(spelled[characters.length - start] ?? UNKNOWN);
  }
  return characters.join('');
}
