import type { Range, CodePoints } from '../corpus/offsets.ts';
import type { Token } from '../corpus/page.ts';

/** The unit that gets a tag. A span starts and ends at the edges of words. */
export interface Word<Offset extends number = number> extends Range<Offset> {
  /** The encoder's subword ids: at least one, except under `lite`, which has none. */
  readonly ids: readonly number[];
}

export interface Tokenizer {
  /**
   * The words of one line, in order, without overlap, as UTF-16 ranges of `line`. No word crosses
   * an index in `breaks` (ascending), which are the edges of cells, links and other elements.
   */
  words(line: string, breaks?: readonly number[]): Word[];
  /**
   * One line of SHINRA's supplied tokens as words, unchanged. Undefined when they are not this
   * tokenizer's own, and absent when they never are.
   */
  suppliedWords?(tokens: readonly Token[]): Word<CodePoints>[] | undefined;
  /** The ids that open a sequence, and that part and close it. */
  readonly special: { readonly open: number; readonly close: number };
}
