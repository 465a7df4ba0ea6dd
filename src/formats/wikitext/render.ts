import { escapeText } from 'entities/escape';
import { namesIn } from './names.ts';

export function infoboxesIn(wikitext: string): string[] {
  return namesIn(wikitext).templates.filter((name) => /^(?:Infobox|基礎情報)/.test(name));
}

export function renderWikitext(
  wikitext: string,
  title: string,
): { html: string; dropped: string[] } {
  return { html: `<p>${escapeText(wikitext || title)}</p>`, dropped: [] };
}
