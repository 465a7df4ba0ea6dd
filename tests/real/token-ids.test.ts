import { describe, expect, test } from 'vitest';
import { loadTokenizer } from '../../src/tokenize/load.ts';
// transformers wrote these: see bench/peers/token_ids.py.
import expected from '../fixtures/token-ids.json';
import { dictionaryFile } from '../support/dictionary.ts';
import { realEncoder } from '../support/real-models.ts';

describe.each(Object.entries(expected))('%s', async (name, sentences) => {
  const tokenizer = await loadTokenizer((await realEncoder(name)).files, dictionaryFile);
  const { open, close } = tokenizer.special;

  test.each(Object.entries(sentences))("gives transformers' ids for %s", (sentence, ids) => {
    expect([open, ...tokenizer.words(sentence).flatMap((word) => word.ids), close]).toEqual(ids);
  });

  test('ends words where the script changes', () => {
    const line = '1960年にカナダのA380型機（約3,000m）。';
    const words = tokenizer.words(line).map(({ start, end }) => line.slice(start, end));
    expect(words.slice(0, 7)).toEqual(['1960', '年', 'に', 'カナダ', 'の', 'A', '380']);
    expect(words.slice(-2)).toEqual(['）', '。']);
  });
});
