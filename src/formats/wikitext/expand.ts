import { renderLink } from './links.ts';
import { GAP, literal } from './markup.ts';

/** The parts of `{{name|a|key=b}}` between its pipes, with what was inside them expanded. */
export interface Part {
  text: string;
  /** What came before the part's first `=`. */
  key?: string;
}

interface Frame {
  readonly opener: '' | '[[' | '{{' | '{{{';
  readonly parts: Part[];
}

const VERBATIM = 'nowiki|pre|syntaxhighlight|source|math|chem|ce';
const UNREAD =
  'ref|references|gallery|timeline|imagemap|score|graph|hiero|mapframe|maplink|templatedata|' +
  'templatestyles|includeonly|indicator|inputbox|categorytree|section|charinsert';
const TOKEN = new RegExp(
  String.raw`<!--|<(${VERBATIM}|${UNREAD})(?=[\s/>])[^<>]*>|\{\{\{(?![{!])|\{\{(?!\{!)|\}\}|\[\[(?!\[)|\]\]|[|=]`,
  'gi',
);
const IS_VERBATIM = new RegExp(`^(?:${VERBATIM})$`);
/** MediaWiki stops at the same depth. It bounds how often any text is copied. */
const MAX_DEPTH = 40;

/**
 * Replaces comments, extension tags, links and templates in one pass, innermost first. What is
 * left is lines of lists, tables, headings and text with HTML tags.
 */
export function expand(wikitext: string, template: (parts: readonly Part[]) => string): string {
  const stack: Frame[] = [{ opener: '', parts: [{ text: '' }] }];
  const top = (): Frame => stack[stack.length - 1];
  const part = (): Part => top().parts[top().parts.length - 1];
  const add = (text: string): void => void (part().text += text);
  /** What is never closed is text. */
  const giveUp = (): void => {
    const { opener, parts } = stack.pop()!;
    add(opener + parts.map(wholeOf).join('|'));
  };
  const tokens = new RegExp(TOKEN);
  const neverClosed = new Set<string>();
  let at = 0;
  /** The `=` of a heading inside a template does not name a parameter. */
  let headingEnd = 0;

  function skipComment(start: number): void {
    const end = wikitext.indexOf('-->', at);
    at = end < 0 ? wikitext.length : end + 3;
    // On a line of its own it must not end the list or paragraph around it.
    if (wikitext[start - 1] === '\n' && wikitext[at] === '\n') at++;
  }

  function takeTag(name: string, token: string): void {
    const endTag = new RegExp(`</${name}\\s*>`, 'gi');
    endTag.lastIndex = at;
    const empty = token.endsWith('/>') || neverClosed.has(name);
    const end = empty ? null : endTag.exec(wikitext);
    if (!empty && !end) neverClosed.add(name);
    if (!end) return add(GAP);
    const content = wikitext.slice(at, end.index);
    at = endTag.lastIndex;
    // As a template, a formula that cannot be shown is counted.
    if (name === 'math') add(template([{ text: '#math:' }, { text: content }]));
    else add(IS_VERBATIM.test(name) ? verbatim(name, content) : GAP);
  }

  function closeBraces(): void {
    if (!stack.some(({ opener }) => opener.startsWith('{'))) return add('}}');
    while (top().opener === '[[') giveUp();
    const { opener, parts } = stack.pop()!;
    if (opener === '{{') return add(template(parts));
    // A template's parameter, copied into an article, shows its default.
    if (wikitext[at] === '}') at++;
    add(parts[1] ? wholeOf(parts[1]) : GAP);
  }

  function closeBrackets(): void {
    if (top().opener !== '[[') return add(']]');
    // The first of three ends an external link in a caption.
    if (wikitext[at] === ']' && part().text.includes('[')) {
      add(']');
      at++;
    }
    add(renderLink(stack.pop()!.parts.map(wholeOf)));
  }

  for (let match; (match = tokens.exec(wikitext)); tokens.lastIndex = at) {
    const [token, tag] = match;
    const before = wikitext.slice(at, match.index);
    if (top().opener === '[[' && top().parts.length === 1 && before.includes('\n')) giveUp();
    add(before);
    at = tokens.lastIndex;
    if (token === '=' && wikitext.startsWith('\n==', at - 2)) {
      headingEnd = wikitext.indexOf('\n', at);
    }
    const { opener, parts } = top();
    const takesKey = opener === '{{' && parts.length > 1 && at > headingEnd;
    if (tag) takeTag(tag.toLowerCase(), token);
    else if (token === '<!--') skipComment(match.index);
    else if (token === '}}') closeBraces();
    else if (token === ']]') closeBrackets();
    else if (token === '|' && opener) parts.push({ text: '' });
    else if (token === '=' && takesKey && part().key === undefined) {
      parts[parts.length - 1] = { key: part().text, text: '' };
    } else if (token.length > 1 && stack.length <= MAX_DEPTH) {
      stack.push({ opener: token as Frame['opener'], parts: [{ text: '' }] });
    } else add(token);
  }
  add(wikitext.slice(at));
  while (stack.length > 1) giveUp();
  return part().text;
}

export function wholeOf({ key, text }: Part): string {
  return key === undefined ? text : `${key}=${text}`;
}

function verbatim(tag: string, content: string): string {
  const text = literal(content);
  if (tag === 'nowiki') return text;
  const lines = text.trim().split('\n');
  return lines.length > 1 ? `<pre>${lines.join('<br>')}</pre>` : lines[0];
}
