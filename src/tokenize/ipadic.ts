import { builder } from '@patdx/kuromoji';
import { DICTIONARY, type DictionaryFile } from './dictionary-files.ts';

/** One reading of a word: the contexts that it joins on each side, and its own cost. */
export interface Entry {
  readonly left: number;
  readonly right: number;
  readonly cost: number;
}

/** How unknown words that start with a character are guessed: a line of MeCab's `char.def`. */
export interface Category {
  /** A bit for each category that the character belongs to. */
  readonly kinds: number;
  /** Guess even where the dictionary has a word. */
  readonly always: boolean;
  /** Guess the whole run of this kind. */
  readonly groups: boolean;
  /** Also guess each length up to this. */
  readonly maxLength: number;
  readonly entries: readonly Entry[];
}

export interface Dictionary {
  /** Calls `found` for each entry that starts at `start` and ends by `limit`, shortest first. */
  lookUp(
    text: string,
    start: number,
    limit: number,
    found: (end: number, entry: Entry) => void,
  ): void;
  category(codePoint: number): Category;
  joinCost(right: number, left: number): number;
}

const DEFAULT = 0;
const SPACE = 1;
const TRIE_ROOT = 0;
/** The byte that follows a whole word in the trie. */
const WORD_END = 0;

/** IPAdic, as kuromoji packs and reads it. */
export async function loadIpadic(dictionaryFile: DictionaryFile): Promise<Dictionary> {
  async function loadArrayBuffer(name: string): Promise<ArrayBuffer> {
    if (!DICTIONARY.files.includes(name)) return new ArrayBuffer(0);
    const file = await dictionaryFile(name);
    return new Response(file.stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
  }
  const kuromoji = await builder({ loader: { loadArrayBuffer } }).build();
  const {
    trie,
    token_info_dictionary: known,
    unknown_dictionary: unknown,
  } = kuromoji.viterbi_builder;
  const costs = kuromoji.viterbi_searcher.connection_costs;
  // The package declares getBase without its argument.
  const baseOf: (node: number) => number = trie.bc.getBase;
  const categories = new Map<number, Category>();
  const utf8 = new Uint8Array(3);
  const encoder = new TextEncoder();

  function entriesOf({ target_map: entries, dictionary }: typeof known, key: number): Entry[] {
    return entries[key].map((at) => ({
      left: dictionary.getShort(at),
      right: dictionary.getShort(at + 2),
      cost: dictionary.getShort(at + 4),
    }));
  }

  function readCategory(code: number): Category {
    const definition = unknown.character_definition!;
    const listed = definition.character_category_map[code];
    // The package files every character that has no category under SPACE.
    const id = listed === SPACE && code !== 0x20 ? DEFAULT : listed;
    const own = definition.invoke_definition_map!.getCharacterClass(id);
    return {
      kinds: (1 << id) | definition.compatible_category_map[code],
      always: Boolean(own.is_always_invoke),
      groups: Boolean(own.is_grouping),
      maxLength: own.max_length,
      entries: entriesOf(unknown, id),
    };
  }

  return {
    lookUp(text, start, limit, found) {
      let node = TRIE_ROOT;
      for (let at = start; at < limit; at++) {
        const { written } = encoder.encodeInto(text[at], utf8);
        for (let byte = 0; byte < written && node >= 0; byte++)
          node = trie.traverse(node, utf8[byte]);
        if (node < 0) return;
        const leaf = trie.traverse(node, WORD_END);
        if (leaf >= 0)
          for (const entry of entriesOf(known, -baseOf(leaf) - 1)) found(at + 1, entry);
      }
    },
    category(codePoint) {
      // MeCab's table ends at U+FFFF, and it reads the rest as U+0000.
      const code = codePoint > 0xffff ? 0 : codePoint;
      if (!categories.has(code)) categories.set(code, readCategory(code));
      return categories.get(code)!;
    },
    joinCost: (right, left) => costs.get(right, left),
  };
}
