import { openAsBlob, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openPage } from '../../src/corpus/page.ts';
import { readTokens, readVocabulary } from '../../src/formats/tokens.ts';
import { loadTokenizer } from '../../src/tokenize/load.ts';
import { dictionaryFile } from '../support/dictionary.ts';
import { realData } from '../support/real-data.ts';

const read = (...path) => readFileSync(realData(...path), 'utf8');
const TOKENIZED = 'airport-tokenized/tohoku_bert/JP-5/Airport';
const modelVocabulary = readVocabulary(read('bert-base-japanese/vocab.txt'));
const tokenizer = await loadTokenizer(
  new Map([
    ['vocab.txt', await openAsBlob(realData('bert-base-japanese/vocab.txt'))],
    ['tokenizer_config.json', new Blob(['{"word_tokenizer_type":"mecab"}'])],
  ]),
  dictionaryFile,
);

/** The lines of the articles' bodies that are not blank, each with the tokens that SHINRA gives. */
const lines = readdirSync(realData(TOKENIZED, 'tokens')).flatMap((file) => {
  const id = file.replace('.txt', '');
  const supplied = readTokens(
    read(TOKENIZED, 'tokens', file),
    readVocabulary(read(TOKENIZED, 'vocab.txt')),
  );
  const { text, body } = openPage(id, { html: read(`airport/JP-5/html/Airport/${id}.html`) });
  return supplied
    .slice(0, text.count)
    .map((tokens, nth) => ({ line: text.slice(text.line(nth)), tokens }))
    .slice(text.lineAt(body.start), text.lineAt(body.end) + 1)
    .filter(({ line }) => line.trim());
});

const inCodePoints = (line, { start, end }) => ({
  start: [...line.slice(0, start)].length,
  end: [...line.slice(0, end)].length,
});

function shareAgreeing(what, ours, theirs) {
  const differing = lines.filter(
    (line) => JSON.stringify(ours(line)) !== JSON.stringify(theirs(line)),
  );
  console.log(`${what}: ${lines.length - differing.length} of ${lines.length} lines agree`);
  return 1 - differing.length / lines.length;
}

test("the Japanese tokenizer gives the token files' tokens and offsets", () => {
  const ours = ({ line }) =>
    tokenizer
      .subwords(line)
      .map((subword) => ({ text: modelVocabulary[subword.id], ...inCodePoints(line, subword) }));
  expect(lines.length).toBeGreaterThan(300);
  expect(shareAgreeing('Tokens', ours, ({ tokens }) => tokens)).toBeGreaterThanOrEqual(0.97);
});

test('supplied tokens make the same words as the text does', () => {
  const ours = ({ line }) =>
    tokenizer.words(line).map((word) => ({ ...inCodePoints(line, word), ids: word.ids }));
  const supplied = ({ tokens }) => tokenizer.suppliedWords(tokens);
  expect(lines.map(supplied)).not.toContain(undefined);
  expect(shareAgreeing('Words', ours, supplied)).toBeGreaterThanOrEqual(0.97);
});

test("each word's slice of the source normalises to its subwords", () => {
  for (const { line } of lines) {
    for (const { start, end, ids } of tokenizer.words(line)) {
      const subwords = ids.map((id) => modelVocabulary[id].replace(/^##/, ''));
      if (subwords.includes('[UNK]')) continue;
      expect(line.slice(start, end).normalize('NFKC').replaceAll(' ', '')).toBe(subwords.join(''));
    }
  }
});
