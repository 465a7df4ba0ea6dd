/** What a file is, as far as its path tells, in any edition of SHINRA's layout. */
export type FileRole =
  | { readonly kind: 'labels'; readonly category: string; readonly forView: boolean }
  | ({ readonly kind: 'vocabulary' } & Whereabouts)
  | ({
      /** `text` is plain text or tokens: only its content tells. */
      readonly kind: 'html' | 'plain' | 'tokens' | 'text';
      readonly id: string;
    } & Whereabouts)
  /** Only their content tells what `records` (JSON) and `other` are. `litter` is the systems'. */
  | { readonly kind: 'records' | 'archive' | 'litter' | 'other' };

export type PageRole = Extract<FileRole, { id: string }>;

export interface Whereabouts {
  /** Where the layout has a folder for it, as in `html/<Cat>/`. */
  readonly category?: string;
  /** The name of the folder that holds the file, or its `tokens/` or `html/`. It may be a category's. */
  readonly folder?: string;
}

/** With the `…_files` folder that a browser saves beside a page. */
const LITTER =
  / [-–—] Wikipedia[_.]files\/|(?:^|\/)(?:__MACOSX\/|(?:\.[^/]*|Thumbs\.db|desktop\.ini)$)/i;
/** What browsers, Finder and Explorer add to the name of a second copy. */
const COPY_MARK = /(?: ?\(\d+\)| - (?:copy|コピー)| copy(?: \d+)?| ?のコピー ?\d*)+$/i;
const ARCHIVE_AS_FOLDER = /\.(?:zip|tar)$/i;
const NOTES = /^(?:readme|licen[sc]e)/i;

export function roleOf(path: string): FileRole {
  if (LITTER.test(path)) return { kind: 'litter' };
  const parts = path.normalize('NFC').split('/');
  const [, base, extension = ''] = /^(.*?)(?:\.([^.]*))?$/s.exec(parts.pop()!)!;
  const stem = nameOf(base);
  const [parent, grandparent] = parts
    .filter((part) => !/^\.*$/.test(part))
    .slice(-4)
    .map((part) => nameOf(part.replace(ARCHIVE_AS_FOLDER, '')))
    // `Airport.zip` holds either the folder `Airport` or just its files.
    .filter((part, nth, all) => part.toLowerCase() !== all[nth + 1]?.toLowerCase())
    .reverse() as (string | undefined)[];
  const is = (name: string | undefined, expected: string): boolean =>
    name?.toLowerCase() === expected;

  if (isArchive(path)) return { kind: 'archive' };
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
  if (is(parent, kind)) return { kind, id: stem, folder: grandparent };
  // Outside SHINRA's folders, only a page id for a name makes a file a page.
  if (!/^\d+$/.test(stem)) return { kind: 'other' };
  return { kind: isText ? 'text' : 'html', id: stem, folder: parent };
}

/** A file's name without its folders, its extension and the marks of a second copy. */
export function stemOf(path: string): string {
  return nameOf(
    baseName(path)
      .replace(/\.[^.]*$/, '')
      .normalize('NFC'),
  );
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The page id or category that one part of a path stands for. It undoes `safeName`. */
function nameOf(part: string): string {
  const name = part.replace(COPY_MARK, '');
  if (!name.includes('%')) return name;
  const decoded = name.replace(/%([0-9A-F]{2})/g, (escape, hex: string) => {
    const character = String.fromCharCode(parseInt(hex, 16));
    return safeName(character) === escape ? character : escape;
  });
  return safeName(decoded) === name ? decoded : name;
}

/** A path without the marks of a second copy, which browsers put even inside `.tar (1).gz`. */
export function withoutCopyMarks(path: string): string {
  return path.replace(/ ?\(\d+\)(?=\.|$)/g, '');
}

export function isArchive(path: string): boolean {
  return /\.(?:zip|tar|t?gz|t?bz2|tbz|t?xz|7z|rar|zst|lzh)$/i.test(path);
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
