import type { Problem } from '../../corpus/problem.ts';
import { problemWith, readBytes, type Bytes, type InputFile } from '../../formats/input-file.ts';
import { MAX_PAGE_BYTES } from '../../formats/limits.ts';
import type { PageRole } from '../../formats/paths.ts';
import type { PageFile } from '../../jobs/import/sources.ts';
import { compareIds } from '../../jobs/store.ts';
import { DiskFile } from '../disk-files.ts';
import { Spool } from '../spool.ts';
import type { ReadFile } from './task.ts';

/** What a doccano file says of a page besides its text. */
type Details = PageFile['details'];

/** What the files of one folder share. A file's path is `before`, its page id and `after`. */
interface Shelf {
  readonly before: string;
  readonly after: string;
  readonly role: PageRole;
  readonly from: 'disk' | 'blob' | 'spool';
}

/** A page's files, as rows of the index. */
export interface IndexedPage {
  readonly id: string;
  readonly rows: readonly number[];
  readonly details?: Details;
}

/** An id that comes back the same from a number. */
const NUMBER = /^[1-9]\d{0,14}$/;
/** In place of any other id. Such a file has a shelf to itself, with its whole path and its id. */
const NAMED = 0;

/** Where each page file is, in three numbers, so that a million of them take some megabytes. */
export class PageIndex {
  private readonly ids: number[] = [];
  private readonly shelfOfRow: Shelf[] = [];
  /** Into `blobs` or the spool. */
  private readonly places: number[] = [];
  private readonly shelves = new Map<string, Shelf>();
  private readonly details = new Map<number, Details>();
  private readonly blobs: Bytes[] = [];
  private readonly spool = new Spool();
  private readonly onProblem: (problem: Problem) => void;

  constructor(onProblem: (problem: Problem) => void) {
    this.onProblem = onProblem;
  }

  get size(): number {
    return this.ids.length;
  }

  async add(
    { path, blob, sequential }: InputFile,
    role: PageRole & { details?: Details },
  ): Promise<void> {
    const from = sequential ? 'spool' : blob instanceof DiskFile ? 'disk' : 'blob';
    if (from === 'spool') {
      const bytes = await this.tryToRead(path, blob);
      if (!bytes) return;
      this.places.push(this.spool.add(bytes));
    } else this.places.push(from === 'blob' ? this.blobs.push(blob) - 1 : 0);

    const isNumber = NUMBER.test(role.id);
    const at = isNumber ? path.lastIndexOf(role.id) : path.length;
    const [before, after] = [path.slice(0, at), path.slice(at + role.id.length)];
    // One doccano file can hold pages of several categories.
    const key = `${from}\0${before}\0${after}\0${role.category}`;
    if (!this.shelves.has(key)) this.shelves.set(key, { before, after, role, from });
    if (role.details) this.details.set(this.size, role.details);
    this.shelfOfRow.push(this.shelves.get(key)!);
    this.ids.push(isNumber ? Number(role.id) : NAMED);
  }

  role(row: number): PageRole {
    return { ...this.shelfOfRow[row].role, id: this.id(row) };
  }

  /** Sorts by page id and then by path, so that the order of listing changes nothing. */
  sort(rows: number[]): void {
    const { ids } = this;
    rows.sort(
      (a, b) =>
        (ids[a] !== NAMED && ids[b] !== NAMED
          ? ids[a] - ids[b]
          : compareIds(this.id(a), this.id(b))) ||
        Number(this.path(a) > this.path(b)) - Number(this.path(a) < this.path(b)),
    );
  }

  /** The pages of some sorted rows. */
  *pages(rows: readonly number[]): Generator<IndexedPage> {
    for (let first = 0, end = 0; first < rows.length; first = end) {
      const id = this.id(rows[first]);
      while (end < rows.length && this.id(rows[end]) === id) end++;
      const own = rows.slice(first, end);
      yield { id, rows: own, details: own.map((row) => this.details.get(row)).find(Boolean) };
    }
  }

  /** A file that cannot be read is reported and left out. */
  async read({ rows }: IndexedPage): Promise<ReadFile[]> {
    const files: ReadFile[] = [];
    for (const row of rows) {
      const [{ from, role }, path, place] = [
        this.shelfOfRow[row],
        this.path(row),
        this.places[row],
      ];
      const bytes =
        from === 'spool'
          ? this.spool.read(place)
          : await this.tryToRead(path, from === 'disk' ? new DiskFile(path) : this.blobs[place]);
      if (bytes) files.push({ path, kind: role.kind, bytes });
    }
    return files;
  }

  *diskPaths(): Generator<string> {
    for (const [row, { from }] of this.shelfOfRow.entries()) {
      if (from === 'disk') yield this.path(row);
    }
  }

  private id(row: number): string {
    return this.ids[row] === NAMED ? this.shelfOfRow[row].role.id : String(this.ids[row]);
  }

  path(row: number): string {
    const { before, after } = this.shelfOfRow[row];
    return this.ids[row] === NAMED ? before : before + this.ids[row] + after;
  }

  private async tryToRead(path: string, blob: Bytes): Promise<Uint8Array | undefined> {
    try {
      return await readBytes(blob, MAX_PAGE_BYTES);
    } catch (error) {
      this.onProblem(problemWith(path, error));
      return undefined;
    }
  }
}
