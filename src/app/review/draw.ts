import type { LayoutKind, LayoutNode } from '../../corpus/layout.ts';
import { overlaps } from '../../corpus/offsets.ts';
import type { Page } from '../../corpus/page.ts';
import { titleRange } from '../../review/article-parts.ts';
import { DrawnText } from './drawn-text.ts';

/** The only elements that a page can give rise to. None of them runs or fetches anything. */
const TAG_OF_KIND: Record<Exclude<LayoutKind, 'code' | 'heading'>, string> = {
  article: 'div',
  block: 'div',
  paragraph: 'p',
  table: 'table',
  caption: 'caption',
  row: 'tr',
  header: 'th',
  cell: 'td',
  list: 'ul',
  numberedList: 'ol',
  item: 'li',
  term: 'dt',
  definition: 'dd',
  break: 'br',
  link: 'a',
  bold: 'b',
  italic: 'i',
  superscript: 'sup',
  subscript: 'sub',
  inline: 'span',
};

/** Blocks that can join the end of the page without moving anything before them. */
const FLOWING = new Set<LayoutKind>(['block', 'paragraph', 'heading', 'table', 'item']);
/** Long runs of blocks are grouped, so that layout and paint pass over them a group at a time. */
const GROUP_SIZE = 50;
const GROUPED = new Set<LayoutKind>(['article', 'block']);

/** The article as Wikipedia lays it out, under its title. */
export function drawArticle(page: Page, layout: LayoutNode): DrawnText {
  const drawn = new DrawnText(page.text.source);
  const heading = drawn.root.appendChild(document.createElement('h1'));
  const title = titleRange(page);
  if (title) drawn.write(heading, title);
  else heading.textContent = page.title;

  const draw = (parent: HTMLElement, node: LayoutNode, inTable: boolean): void => {
    if (node.kind === 'code') return;
    const tag = node.kind === 'heading' ? `h${Math.max(node.level!, 2)}` : TAG_OF_KIND[node.kind];
    const element = parent.appendChild(document.createElement(tag));
    if (FLOWING.has(node.kind) && !inTable) drawn.addBlock(element, node.start);
    // Not `class`, or a page could dress itself in the app's own styles.
    if (node.classes.length > 0) element.dataset.wiki = node.classes.join(' ');
    if (node.colSpan! > 1) element.setAttribute('colspan', String(node.colSpan));
    if (node.rowSpan! > 1) element.setAttribute('rowspan', String(node.rowSpan));
    let start = node.start;
    const isLong = node.children.length > GROUP_SIZE && GROUPED.has(node.kind);
    let group = element;
    for (const child of node.children) {
      drawn.write(group, { start, end: child.start });
      const isFull = group === element || group.childElementCount >= GROUP_SIZE;
      if (isLong && isFull && FLOWING.has(child.kind)) {
        group = element.appendChild(document.createElement('div'));
      }
      draw(group, child, inTable || node.kind === 'table');
      start = child.end;
    }
    drawn.write(group, { start, end: node.end });
  };
  draw(drawn.root, layout, false);
  return drawn;
}

/** Every line that is not blank, under SHINRA's number for it. */
export function drawLines({ text, body }: Page): DrawnText {
  const drawn = new DrawnText(text.source);
  for (let line = 0; line < text.count; line++) {
    const range = text.line(line);
    if (!/\S/.test(text.slice(range))) continue;
    const element = drawn.root.appendChild(document.createElement('div'));
    drawn.addBlock(element, range.start);
    element.dataset.line = String(line);
    if (!overlaps(range, body)) element.dataset.outside = '';
    drawn.write(element, range);
  }
  return drawn;
}
