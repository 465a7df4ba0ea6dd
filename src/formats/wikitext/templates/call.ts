import { wholeOf, type Part } from '../expand.ts';
import { bare, GAP } from '../markup.ts';
import { pageName } from '../names.ts';

/** One use of a template. Its values are expanded and trimmed, and '' if nothing is left of them. */
export interface Call {
  /** As in the report. A parser function's ends with its colon: `#if:`. */
  readonly name: string;
  /** The name in lower case, by which we know it. */
  readonly key: string;
  /** The unnamed values. A parser function's first is what follows its colon. */
  readonly values: readonly string[];
  readonly named: ReadonlyMap<string, string>;
  readonly parts: readonly Part[];
  readonly pageTitle: string;
}

/** Gives expanded wikitext: '' to show nothing, and undefined if a value is lost. */
export type Template = (call: Call) => string | undefined;

/** Templates by their names in lower case. `a|b` gives one template two names. */
export type Templates = Readonly<Record<string, Template>>;

const PREFIX = /^\s*(?:(?:safe)?subst\s*:\s*)?(?:(?:template|テンプレート)\s*:)?/i;
const FUNCTION =
  /^(?:#\w+|formatnum|lc|uc|lcfirst|ucfirst|defaultsort|displaytitle|デフォルトソート|(?:full|local)url|urlencode|padleft)\s*:/i;
const MAX_NAME_LENGTH = 100;

export function callOf(parts: readonly Part[], pageTitle: string): Call {
  const head = parts[0].text.replace(PREFIX, '');
  const prefix = FUNCTION.exec(head)?.[0];
  const name = pageName(bare(prefix ?? head).slice(0, MAX_NAME_LENGTH));
  const values = prefix ? [valueOf(head.slice(prefix.length))] : [];
  const named = new Map<string, string>();
  let position = values.length;
  for (const part of parts.slice(1)) {
    const key = part.key?.replaceAll(GAP, '').trim();
    if (prefix || key === undefined) values[position++] = valueOf(wholeOf(part));
    else if (/^[1-9]\d?$/.test(key)) values[Number(key) - 1] = valueOf(part.text);
    else named.set(key, valueOf(part.text));
  }
  const filled = Array.from(values, (value) => value ?? '');
  return { name, key: name.toLowerCase(), values: filled, named, parts, pageTitle };
}

function valueOf(text: string): string {
  return /[^\s\x7f]/.test(text) ? text.trim() : '';
}

/** The first of these parameters that has a value. */
export function oneOf({ named }: Call, ...keys: string[]): string {
  return keys.map((key) => named.get(key)).find(Boolean) ?? '';
}

export function joined(values: readonly (string | undefined)[], separator: string): string {
  return values.filter(Boolean).join(separator);
}

/** A value that starts with a list or a table needs a line of its own. */
export function asBlock(value: string): string {
  return /^(?:[*#:;]|\{\|)/.test(value) || value.includes('\n') ? `\n${value}\n` : value;
}
