import { BertNormalizer, BertPreTokenizer, PrecompiledNormalizer } from '@huggingface/tokenizers';
import { describeTokenizer, type TokenizerDescription } from './description.ts';
import type { DictionaryFile } from './dictionary-files.ts';
import { japaneseTokenizer } from './japanese.ts';
import { multilingualTokenizer } from './multilingual.ts';
import { unigramModel, wordPieceModel } from './subword-models.ts';
import type { Tokenizer } from './tokenizer.ts';
import { verbatimWords } from './verbatim.ts';

/** The library sets kanji apart by UTF-16 unit, and so misses these. */
const ASTRAL_KANJI = /[\u{20000}-\u{2ceaf}\u{2f800}-\u{2fa1f}]/gu;

/**
 * The tokenizer that an encoder's files describe. Only MeCab's asks for the dictionary. A model
 * that was trained elsewhere needs `theirs`: no cuts of our own, and supplied tokens as they are.
 */
export async function loadTokenizer(
  files: ReadonlyMap<string, Blob>,
  dictionaryFile: DictionaryFile,
  subwords: 'ours' | 'theirs' = 'ours',
): Promise<Tokenizer> {
  const description = await describeTokenizer(files);
  const tokenizer = await tokenizerOf(description, dictionaryFile, subwords === 'ours');
  if (subwords === 'ours' || description.kind === 'unigram') return tokenizer;
  return { ...tokenizer, suppliedWords: (tokens) => verbatimWords(tokens, description.vocabulary) };
}

async function tokenizerOf(
  description: TokenizerDescription,
  dictionaryFile: DictionaryFile,
  isOurs: boolean,
): Promise<Tokenizer> {
  const { special } = description;
  switch (description.kind) {
    case 'japanese': {
      const { loadIpadic } = await import('./ipadic.ts');
      return japaneseTokenizer(await loadIpadic(dictionaryFile), description.vocabulary, special);
    }
    case 'wordPiece': {
      const { normalization, vocabulary } = description;
      const normalizer = new BertNormalizer({ type: 'BertNormalizer', ...normalization });
      const kanji = normalization.handle_chinese_chars ? ' $& ' : '$&';
      return multilingualTokenizer({
        normalize: (character) => normalizer.normalize(character.replace(ASTRAL_KANJI, kanji)),
        chunks: new BertPreTokenizer().pattern,
        model: wordPieceModel(vocabulary),
        isOurs,
        special,
      });
    }
    case 'unigram': {
      const normalizer = new PrecompiledNormalizer({
        type: 'Precompiled',
        precompiled_charsmap: '',
      });
      return multilingualTokenizer({
        normalize: (character) => normalizer.normalize(character),
        chunks: /\S+/g,
        model: unigramModel(description.vocabulary),
        isOurs,
        special,
      });
    }
  }
}
