/** What a file is, as far as its path tells, in any edition of SHINRA's layout. */
export type FileRole =
  | { readonly kind: 'labels'; readonly category: string; readonly forView: boolean }
  | ({ readonly kind: 'vocabulary' } & Whereabouts)
  | ({
      /** `text` is plain text or tokens: only its content tells. */
      readonly kind: 'html' | 'plain' | 'tokens' | 'text';
      readonly id: string;
    } & Whereabouts)
  /** `records` are JSON that is not a `_dist` file; `litter` is what systems leave in folders. */
  | { readonly kind: 'records' | 'archive' | 'dump' | 'litter' | 'other' };

export interface Whereabouts {
  /** Where the layout has a folder for it, as in `html/<Cat>/`. */
  readonly category?: string;
  /** The name of the folder that holds the file, or its `tokens/`. It may be a category's. */
  readonly folder?: string;
}

const LITTER = /(?:^|\/)(?:__MACOSX\/|(?:\.[^/]*|Thumbs\.db|desktop\.ini)$)/i;
/** What browsers, Finder and Explorer add to the name of a second copy. */
const COPY_MARK = /(?: ?\(\d+\)| - (?:copy|コピー)| copy(?: \d+)?| ?のコピー ?\d*)+$/i;
const NOTES = /^(?:readme|licen[sc]e)/i;

export function roleOf(path: string): FileRole {
  if (LITTER.test(path)) return { kind: 'litter' };
  const parts = path.normalize('NFC').split('/');
  const [, base, extension = ''] = /^(.*?)(?:\.([^.]*))?$/s.exec(parts.pop()!)!;
  const stem = base.replace(COPY_MARK, '');
  const [parent, grandparent] = parts
    .filter((part) => !/^\.*$/.test(part))
    .reverse()
    .map((part) => part.replace(COPY_MARK, '')) as (string | undefined)[];
  const is = (name: string | undefined, expected: string): boolean =>
    name?.toLowerCase() === expected;

  if (/^(?:zip|tar|t?gz|bz2|xz|7z|rar|zst)$/i.test(extension)) return { kind: 'archive' };
  if (is(extension, 'xml')) return { kind: 'dump' };
  if (/^(?:jsonl?|ndjson)$/i.test(extension)) {
    const [, category, view] = /^(.+)_dist(_for_view)?$/i.exec(stem) ?? [];
    return category ? { kind: 'labels', category, forView: !!view } : { kind: 'records' };
  }

  const isText = is(extension, 'txt');
  if (!(isText || /^html?$/i.test(extension)) || NOTES.test(stem)) return { kind: 'other' };
  if (isText && is(stem, 'vocab')) return { kind: 'vocabulary', folder: parent };
  if (isText && is(parent, 'tokens')) return { kind: 'tokens', id: stem, folder: grandparent };
  const kind = isText ? 'plain' : 'html';
  if (is(grandparent, kind) && !is(parent, kind)) return { kind, id: stem, category: parent };
  if (is(parent, kind)) return { kind, id: stem };
  // Outside SHINRA's folders, only a page id for a name makes a file a page.
  if (!/^\d+$/.test(stem)) return { kind: 'other' };
  return { kind: isText ? 'text' : 'html', id: stem, folder: parent };
}

/** A path without the marks of a second copy, which browsers put even inside `.tar (1).gz`. */
export function withoutCopyMarks(path: string): string {
  return path.replace(/ ?\(\d+\)(?=\.|$)/g, '');
}

export function isLitter(path: string): boolean {
  return LITTER.test(path);
}

/** A page id or category as one part of a path, which can lead nowhere else. */
export function safeName(name: string): string {
  return name.replace(
    /[\p{Cc}/\\:*?"<>|]|^\.|[. ]$/gu,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
  );
}
