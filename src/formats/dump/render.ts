import { escapeText } from 'entities/escape';
import { infoboxesIn, renderWikitext } from '../wikitext/render.ts';
import { GENERATOR_TAG, type Article } from './article.ts';
import { cleanHtml } from './clean-html.ts';

export interface RenderedArticle {
  /** A whole page of elements, classes and text alone: nothing in it runs, loads or links. */
  readonly html: string;
  /** The name of a template for each use that was left out because we cannot render it. */
  readonly dropped: readonly string[];
}

export function renderArticle(article: Article): RenderedArticle {
  const { html, dropped } = bodyOf(article);
  const title = escapeText(article.title);
  // The title and the body are marked as Wikipedia marks them, which is where `openPage` looks.
  const page = `<!DOCTYPE html>
<html lang="ja"><head><meta charset="UTF-8">${GENERATOR_TAG}<title>${title} - Wikipedia</title></head><body>
<h1 id="firstHeading">${title}</h1>
<div id="mw-content-text">${html}</div>
</body></html>
`;
  // As text that is read from a file has them, or offsets would change on the way through one.
  return { html: page.replace(/\r\n?/g, '\n').replace(/\p{Cs}/gu, '\ufffd'), dropped };
}

function bodyOf({ markup, source, title }: Article): RenderedArticle {
  if (markup === 'wikitext') return renderWikitext(source, title);
  if (markup === 'html') return { html: cleanHtml(source), dropped: [] };
  const paragraphs = source.split('\n').map((line) => `<p>${escapeText(line)}</p>\n`);
  return { html: paragraphs.join(''), dropped: [] };
}

export function infoboxesOf({ markup, source, templates }: Article): string[] {
  if (markup === 'wikitext') return infoboxesIn(source);
  return templates.filter((name) => /^(?:Infobox|基礎情報)[^/]+$/.test(name));
}
