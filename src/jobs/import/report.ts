import type { Problem } from '../../corpus/problem.ts';
import type { InputFile } from '../../formats/input-file.ts';
import type { PageRole } from '../../formats/paths.ts';
import type { DumpChoices, DumpReport } from '../dumps/import.ts';
import type { ResultSet } from '../store.ts';

export interface ImportRequest {
  readonly files: Iterable<InputFile> | AsyncIterable<InputFile>;
  /** Where pages go when neither their paths, nor labels, nor a target list name a category. */
  readonly category?: string;
  /** Marks the categories as the built-in sample. */
  readonly sample?: boolean;
  /** `skip` leaves result files unread. `all` takes even a `_dist` file as a result for `category`. */
  readonly results?: 'skip' | 'all';
  /** Lets a command leave unread the pages that it will not use. */
  readonly wanted?: (category: string, labelled: boolean) => boolean;
  /** Takes the pages' files, each in its turn. The import then stores only what else there is. */
  readonly onPageFile?: (file: InputFile, role: PageRole) => void | Promise<void>;
}

/** What the user picks from a preview. */
export interface ImportChoices {
  /** Only these of the categories that were found. It may also name ones that ENE defines. */
  readonly categories?: readonly string[];
  /** Without it, dumps are left out. */
  readonly dump?: DumpChoices;
}

/** What an import did to one category, and what the category still waits for. */
export interface CategoryReport {
  readonly name: string;
  readonly newPages: number;
  /** Pages that were there, and gained a source or labels. */
  readonly changedPages: number;
  readonly newLabels: number;
  /** Labels that were found not to fit their page. Each is also a problem. */
  readonly setAside: number;
  /** Pages whose records wait for their text, or for their HTML where they have no other offsets. */
  readonly awaitedPages: number;
  /** Token files that wait for `vocab.txt`. */
  readonly awaitingVocabulary: number;
}

/** What became of one result file: of this import, or one that had waited for its pages. */
export interface ResultReport {
  readonly name: string;
  /** One for each category whose pages it speaks of. */
  readonly sets: readonly ResultSet[];
  readonly suggestions: number;
  readonly awaitedPages: number;
}

export interface ImportReport {
  readonly categories: readonly CategoryReport[];
  readonly results: readonly ResultReport[];
  readonly dumps: readonly DumpReport[];
  /** The numbers of categories that ENE definitions gave, and of pages in target lists. */
  readonly definitions: number;
  readonly listedPages: number;
  readonly problems: readonly Problem[];
  /** The paths of files that are nothing that we read, such as a README. */
  readonly ignored: readonly string[];
}
