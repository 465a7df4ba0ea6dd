import type { Problem } from '../corpus/problem.ts';
import type { InputFile } from '../formats/input-file.ts';

export interface ImportRequest {
  readonly files: readonly InputFile[];
  /** Where pages go when neither their paths nor any labels name a category. */
  readonly category?: string;
  /** Marks the categories as the built-in sample. */
  readonly sample?: boolean;
  /** Lets a command leave unread the pages that it will not use. */
  readonly wanted?: (category: string, labelled: boolean) => boolean;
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

export interface ImportReport {
  readonly categories: readonly CategoryReport[];
  readonly problems: readonly Problem[];
  /** The paths of files that are none of SHINRA's, such as a README. */
  readonly ignored: readonly string[];
}
