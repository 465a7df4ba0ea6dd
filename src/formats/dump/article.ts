import type { Message } from '../../corpus/problem.ts';
import type { Cutter } from './records.ts';

/** What a filter looks at. Names are without their namespace. */
export interface ArticleFacts {
  readonly id: string;
  readonly title: string;
  readonly templates: readonly string[];
  readonly wikiCategories: readonly string[];
}

/** An article of a dump, not yet rendered. It is plain data, so it can go to another thread. */
export interface Article extends ArticleFacts {
  readonly markup: 'wikitext' | 'html' | 'plain';
  readonly source: string;
}

/** In the head of every page that we render, so that an exported one is known when it comes back. */
export const GENERATOR_TAG = '<meta name="generator" content="Shinra Studio">';

export type SkipReason = 'redirect' | 'namespace' | 'filtered' | 'empty';

/** Something that cannot be read, which does not stop the rest. */
export interface Fault {
  readonly cause: Message;
  readonly line?: number;
}

export type Entry = Article | SkipReason | Fault;

/** Reads the records of one file, in order. */
export interface FormatReader {
  readonly cut: Cutter;
  read(record: Uint8Array): Entry | undefined;
  /** Takes what follows the last whole record. */
  end(rest: Uint8Array): (Entry | undefined)[];
}

export const ENDS_EARLY: Fault = {
  cause: {
    en: 'The file ends early, so it is only part of a dump. Every complete page in it is used.',
    ja: 'ファイルが途中で終わっています（ダンプの一部です）。最後まで揃っているページはすべて使えます。',
  },
};

export const NO_TITLE: Fault = {
  cause: {
    en: 'A page without a title or an id was skipped.',
    ja: 'タイトルまたは ID のないページを飛ばしました。',
  },
};
