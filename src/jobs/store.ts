/**
 * What is kept of a project. The app stores these values as they are, and every later release must
 * open them: a new field is optional, and no field changes its meaning.
 */
import type { ArticleText } from '../corpus/article-text.ts';
import type { Message } from '../corpus/problem.ts';
import type { Span, Suggestion } from '../corpus/span.ts';
import type { Definition, TargetList } from '../formats/ene.ts';
import type { InputFile } from '../formats/input-file.ts';
import type { FiledRecord } from '../formats/record.ts';
import type { Decision } from '../review/decision.ts';

/** Holds loose pages until a category is known. The next import that names one takes them. */
export const UNSORTED = 'Unsorted';

export interface Attribute {
  /** As in the `_dist` file. Spans refer to it, and it never changes. */
  readonly name: string;
  /** What people have renamed it to. */
  readonly label?: string;
  readonly description?: string;
  /** No `_dist` file has it, so labelled pages say nothing of it. */
  readonly added?: boolean;
  /** An ENE definition or a result file added it. It gives way to a `_dist` file, unless people have used it. */
  readonly defined?: boolean;
  /** The attribute that its labels and suggestions now count as. That one is not merged itself. */
  readonly mergedInto?: string;
  /** Only an added one can be. It stays listed, so that a model's suggestions for it stay away. */
  readonly deleted?: boolean;
  /** The infobox rows that suggest its values until a model does. */
  readonly headers?: readonly string[];
}

export interface Category {
  /** It names files and never changes. */
  readonly name: string;
  /** What people have renamed it to. */
  readonly label?: string;
  readonly description?: string;
  readonly ene?: string;
  /** In the order of the `_dist` file. */
  readonly attributes: readonly Attribute[];
  /** The built-in sample, which a user's loose pages never join. */
  readonly sample?: boolean;
}

export const SOURCE_KINDS = ['html', 'plain', 'tokens'] as const;
export type SourceKind = (typeof SOURCE_KINDS)[number];

/** A page's files as text. Tokens are still ids into the category's vocabulary. */
export type SourceTexts = { readonly [Kind in SourceKind]?: string };

/** Enough to list a page. Only a page that can be opened has one. */
export interface PageSummary {
  readonly category: string;
  readonly id: string;
  readonly title: string;
  /** A page with any record in the `_dist` file is labelled, whatever people do to it later. */
  readonly role: 'labelled' | 'target';
  /** Tokens count once their vocabulary is there. */
  readonly sources: readonly SourceKind[];
  /** Whether there is HTML and it gives the page's text, so that spans have HTML offsets. */
  readonly htmlMaps: boolean;
  /** The numbers of imported labels in use and kept aside. */
  readonly labels: number;
  readonly setAside: number;
  /** We made its text from a Wikipedia dump, so its offsets do not fit SHINRA's files. */
  readonly fromDump?: boolean;
  /** It came in no category's folder, so a target list may send it elsewhere. */
  readonly loose?: boolean;
}

export interface SetAside {
  readonly record: FiledRecord;
  readonly cause: Message;
}

/** What the `_dist` files say of one page. */
export interface PageLabels {
  readonly category: string;
  readonly id: string;
  /** Every distinct record with offsets, as imported. They are checked again when a source comes. */
  readonly records: readonly FiledRecord[];
  /** The distinct spans of the records that fit the page. */
  readonly spans: readonly Span[];
  readonly setAside: readonly SetAside[];
  /** Records that wait for the page, or for the only source that their offsets point into. */
  readonly waiting: readonly FiledRecord[];
  /** Page-level flags: exported with the corpus, never submitted. */
  readonly withoutOffsets: readonly FiledRecord[];
}

/** Spans from a file of another system or a colleague. They are kept as suggestions under `id`. */
export interface ResultSet {
  readonly category: string;
  readonly id: string;
  /** The file's name. */
  readonly name: string;
}

export interface PageResult {
  readonly set: ResultSet;
  readonly suggestions: readonly Suggestion[];
}

/** A store may keep the text, or only the file to read it from again. */
export interface NewSource {
  readonly kind: SourceKind;
  readonly text: string;
  /** Present only where reading it again is cheap: not for a page in a tar or from a dump. */
  readonly file?: InputFile;
}

/** One page's share of an import. What it leaves out stays as it is. */
export interface PageWrite {
  readonly category: string;
  readonly id: string;
  readonly sources: readonly NewSource[];
  readonly summary?: PageSummary;
  readonly labels?: PageLabels;
  /** The store has nothing of this page yet. */
  readonly isNew?: boolean;
  /** The page's offsets now mean other text, so every model's suggestions for it go. */
  readonly textChanged?: boolean;
  /** Spares the table and search from parsing the page's HTML again. */
  readonly article?: ArticleText;
  /** Each result set's suggestions for the page, in place of any that it had. */
  readonly results?: readonly PageResult[];
}

/** What one result file says of a page that cannot take it yet. */
export interface WaitingResult extends Omit<ResultSet, 'category'> {
  /** Absent if any category with the page and no other ENE may take it. */
  readonly category?: string;
  readonly ene?: string;
  readonly records: readonly FiledRecord[];
}

/** What one import leaves for later ones, so that the order of dropping does not matter. */
export interface Shelf {
  definitions(): Promise<readonly Definition[]>;
  putDefinitions(definitions: readonly Definition[]): Promise<void>;
  targets(): Promise<TargetList | undefined>;
  putTargets(targets: TargetList): Promise<void>;
  /** The pages that results wait for. */
  awaitedIds(): Promise<string[]>;
  waitingResults(ids: readonly string[]): Promise<(readonly WaitingResult[])[]>;
  /** By page id, in place of what waited. */
  putWaitingResults(results: ReadonlyMap<string, readonly WaitingResult[]>): Promise<void>;
  /** Drops pages that have moved to another category, and `UNSORTED` with its last page. */
  forgetPages(category: string, ids: readonly string[]): Promise<void>;
}

/** What jobs read and write: IndexedDB in the app, memory and the user's files in the terminal. */
export interface Store {
  categories(): Promise<Category[]>;
  category(name: string): Promise<Category | undefined>;
  putCategory(category: Category): Promise<void>;
  /** The lines of the category's `vocab.txt`. */
  vocabulary(category: string): Promise<readonly string[] | undefined>;
  putVocabulary(category: string, words: readonly string[]): Promise<void>;

  /** In no promised order: `compareIds` gives the order of lists and files. */
  summaries(category: string): Promise<PageSummary[]>;
  summary(category: string, id: string): Promise<PageSummary | undefined>;
  /** A store may spare itself the kinds that are not `wanted`. */
  sources(category: string, id: string, wanted?: readonly SourceKind[]): Promise<SourceTexts>;
  /** The pages that have this source, whether or not they can be opened yet. */
  idsWithSource(category: string, kind: SourceKind): Promise<string[]>;
  labels(category: string, id: string): Promise<PageLabels | undefined>;
  /** The pages that have records, whether or not they have arrived. */
  labelledIds(category: string): Promise<string[]>;
  /** Writes all or nothing. */
  writePages(writes: readonly PageWrite[]): Promise<void>;
  /** Absent where there is only ever one import. */
  readonly shelf?: Shelf;

  decisions(category: string, id: string): Promise<Decision[]>;
  decidedIds(category: string): Promise<string[]>;
  /** The attributes that the page was reviewed for, if it has been marked done. */
  finished(category: string, id: string): Promise<readonly string[] | undefined>;
  finishedIds(category: string): Promise<string[]>;
  /** The suggestions that the reviewer sees, whoever made them. Undefined if there are none yet. */
  shownSuggestions(category: string, id: string): Promise<readonly Suggestion[] | undefined>;
  /** Undefined until the model has predicted the page; empty if it found nothing. */
  suggestions(
    category: string,
    modelId: string,
    id: string,
  ): Promise<readonly Suggestion[] | undefined>;
}

/** Page ids in numerical order. */
export function compareIds(a: string, b: string): number {
  return a.length - b.length || Number(a > b) - Number(a < b);
}
