import { UserError } from '../corpus/problem.ts';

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

/** With the `…_files` folder that a browser saves beside a page, and what a killed run left. */
const LITTER =
  / [-–—] Wikipedia[_.]files\/|(?:^|\/)(?:__MACOSX\/|\.[^/]*\.partial\/|(?:\.[^/]*|Thumbs\.db|desktop\.ini)$)/i;
/** What browsers, Finder and Explorer add to the name of a second copy. */
const COPY_MARK =
  /(?: ?\(\d{1,9}\)| - (?:copy|コピー)| copy(?: \d{1,9})?| ?のコピー(?: ?\d{1,9})?){1,9}$/i;
/** Windows keeps these names for devices, whatever follows a dot. */
const DEVICE = /^(?:con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[\d¹²³]) *(?:\.|$)/i;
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
  const decoded = name.replace(/%([0-9A-F]{2})/g, (escape, hex: string, at: number) => {
    const character = String.fromCharCode(parseInt(hex, 16));
    return at === 0 || safeName(character) === escape ? character : escape;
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
  const escape = (character: string): string =>
    `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
  const safe = name.replace(/[\p{Cc}/\\:*?"<>|]|^\.|[. ]$/gu, escape);
  return DEVICE.test(safe) ? safe.replace(/^./, escape) : safe;
}

/** The same for names that Windows, macOS or UTF-8 cannot tell apart. */
export function fileKey(name: string): string {
  return name
    .replace(/\p{Cs}/gu, '\ufffd')
    .normalize('NFC')
    .toUpperCase();
}

/** The paths of one folder or zip that we write. None leads out of it, or replaces another. */
export class OutputPaths {
  private readonly keys = new Set<string>();

  claim(path: string): string {
    if (path.split('/').some((part) => part === '' || safeName(part) !== part)) {
      throw new UserError({
        en: `“${path}” cannot be a file’s name.`,
        ja: `「${path}」はファイル名にできません。`,
      });
    }
    const key = fileKey(path);
    if (this.keys.has(key)) {
      throw new UserError({
        en: `Two categories would have the same file name, “${path}”. Write them one at a time.`,
        ja: `2 つのカテゴリのファイル名がどちらも「${path}」になります。1 つずつ書き出してください。`,
      });
    }
    this.keys.add(key);
    return path;
  }
}
