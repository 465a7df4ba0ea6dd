import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { liteTokenizer } from '../../../src/tokenize/lite.ts';
import { loadTokenizer } from '../../../src/tokenize/load.ts';
import { dictionaryFile } from '../../support/dictionary.ts';

const load = (files) =>
  loadTokenizer(
    new Map(
      Object.entries(files).map(([name, content]) => [
        name,
        new Blob([typeof content === 'string' ? content : JSON.stringify(content)]),
      ]),
    ),
    dictionaryFile,
  );

/** `|` in `marked` is a break. Gives each word's text, with its subwords if there is a vocabulary. */
function show(tokenizer, marked, vocabulary?) {
  const line = marked.replaceAll('|', '');
  const breaks = Array.from(marked.matchAll(/\|/g), ({ index }, nth) => index - nth);
  return tokenizer
    .words(line, breaks)
    .map(({ start, end, ids }) => {
      const subwords = vocabulary ? `=${ids.map((id) => vocabulary[id]).join('+')}` : '';
      return line.slice(start, end) + subwords;
    })
    .join(' ');
}

const PIECES =
  `[PAD] [UNK] [CLS] [SEP]  ( ) 株 年 に 空 港 空港 カナ ##ダ の ##の ##のは ##は ガ ##ガ 19 ##60
A3 A ##3 ##80 cafe constructor ## ##)`.split(/\s/);
const bertFiles = (settings, lineEnd = '\n') => ({
  'vocab.txt': PIECES.join(lineEnd) + lineEnd,
  'tokenizer_config.json': settings,
});
const UNIGRAMS =
  '<s> <pad> </s> <unk> ▁ ▁19 60 年 年に に 空港 空 港 カナ ダ ダの の ▁A3 80 ( < / s >'.split(' ');
const unigramJson = {
  added_tokens: [0, 1, 2, 3].map((id) => ({ id, special: true })),
  normalizer: { type: 'Precompiled' },
  pre_tokenizer: { type: 'Metaspace', replacement: '▁' },
  model: { type: 'Unigram', unk_id: 3, vocab: UNIGRAMS.map((piece) => [piece, -1]) },
};

const wordPiece = await load(bertFiles({ do_lower_case: false }));
const unigram = await load({ 'tokenizer.json': unigramJson });
const japanese = await load(bertFiles({ word_tokenizer_type: 'mecab' }));

describe('lite', () => {
  test.each([
    ['東京のターミナル2は1960年', '東 京 の ターミナル 2 は 1960 年'],
    [' Zürich\u3000A380、、ジョン・ｶﾞｲ\u200b', 'Zürich A 380 、 、 ジョン ・ ｶﾞｲ'],
    ['𠮷葛\u{e0100}か\u3099👨‍👩‍👧👍🏽🇯🇵🇨🇦', '𠮷 葛\u{e0100} か\u3099 👨‍👩‍👧 👍🏽 🇯🇵 🇨🇦'],
    ['|カナダ||トロント 12|34|', 'カナダ トロント 12 34'],
  ])('splits %s', (line, words) => expect(show(liteTokenizer, line)).toBe(words));
});

describe('WordPiece', () => {
  test.each([
    ['1960年に空港', '1960=19+##60 年=年 に=に 空=空 港=港'],
    ['カナダのは', 'カナダ=カナ+##ダ のは=##のは'],
    ['カナ|ダの|は', 'カナ=カナ ダ=##ダ の=##の は=##は'],
    ['A380 A380の', 'A380=A3+##80 A=A 380=##3+##80 の=##の'],
    ['ヴの𠮷の', 'ヴ=[UNK] の=##の 𠮷=[UNK] の=の'],
    ['constructor toString', 'constructor=constructor toString=[UNK]'],
  ])('splits %s', (line, words) => expect(show(wordPiece, line, PIECES)).toBe(words));

  test('an uncased vocabulary saved with CRLF still points into the source', async () => {
    const uncased = await load(bertFiles({}, '\r\n'));
    expect(show(uncased, 'CAFE\u0301 (', PIECES)).toBe('CAFE\u0301=cafe (=(');
    expect(uncased.special).toEqual({ open: 2, close: 3 });
  });
});

describe('Unigram', () => {
  test.each([
    ['１９60年に空港', '１９60=▁19+60 年=年 に=に 空港=空港'],
    ['カナダの 空|港', 'カナダ=カナ+ダ の=の+▁ 空=空 港=港'],
    ['A380 (☃☃', 'A380=▁A3+80+▁ (=( ☃☃=<unk>'],
    ['</s>', '<=< /=/ s=s >=>'],
  ])('splits %s', (line, words) => expect(show(unigram, line, UNIGRAMS)).toBe(words));
});

describe('MeCab', () => {
  test.each([
    ['カナダの空港', 'カナダ=カナ+##ダ の=の 空港=空港'],
    ['空|港 １９６０年', '空=空 港=港 １９６０=19+##60 年=年'],
    ['㈱ ｶﾞｶﾞ 🛫 の', '㈱=(+株+) ｶﾞｶﾞ=ガ+##ガ 🛫=[UNK] の=の'],
  ])('splits %s', (line, words) => expect(show(japanese, line, PIECES)).toBe(words));

  const supplied = (...tokens) =>
    japanese
      .suppliedWords(tokens.map(([text, start, end]) => ({ text, start, end })))
      ?.map(({ start, end, ids }) => `${start}-${end}=${ids.map((id) => PIECES[id]).join('+')}`);

  test('supplied tokens keep their ids and offsets', () => {
    const words = supplied(
      ['カナ', 0, 2],
      ['##ダ', 2, 3],
      ['[UNK]', 3, 5],
      ['(', 6, 7],
      ['株', 6, 7],
    );
    expect(words).toEqual(['0-3=カナ+##ダ', '3-5=[UNK]', '6-7=(+株']);
  });

  test('a supplied word may itself begin with ##', () => {
    expect(supplied(['A', 0, 1], ['##)', 1, 4])).toEqual(['0-1=A', '1-4=##)']);
    expect(supplied(['(', 0, 1], ['##)', 1, 2])).toEqual(['0-2=(+##)']);
  });

  test("another tokenizer's tokens are not used", () => {
    expect(supplied(['カナダ', 0, 3])).toBeUndefined();
    expect(supplied(['toString', 0, 8])).toBeUndefined();
  });
});

describe.each(Object.entries({ lite: liteTokenizer, wordPiece, unigram, japanese }))(
  'any line, under %s',
  (name, tokenizer) => {
    const known = [...'空港のにカナダA3(㈱ー𠮷#▁¨ \t\0', 'ｶﾞ', 'e\u0301', '👨‍👩‍👧', '\ud800', '\u00ad'];
    const character = fc.oneof(
      fc.constantFrom(...known),
      fc.string({ unit: 'binary', maxLength: 1 }),
    );

    test('words are in order, cross no break and leave out no letter or digit', async () => {
      const property = fc.property(fc.array(fc.string({ unit: character })), (sections) => {
        const line = sections.join('');
        let at = 0;
        const breaks = sections.map((section) => (at += section.length));
        let covered = 0;
        for (const { start, end, ids } of tokenizer.words(line, breaks)) {
          expect(start >= covered && end > start && end <= line.length).toBe(true);
          expect(line.slice(covered, start)).not.toMatch(/[\p{L}\p{N}]/u);
          expect(breaks.filter((index) => index > start && index < end)).toEqual([]);
          expect(ids.length > 0 && ids.every(Number.isInteger)).toBe(name !== 'lite');
          covered = end;
        }
        expect(line.slice(covered)).not.toMatch(/[\p{L}\p{N}]/u);
      });
      await fc.assert(property, { numRuns: 300 });
    });

    test.each(['ア', 'の', 'a', ' ', '\u0301'])(
      'a very long run of %j is read to its end',
      (unit) => {
        const line = `${unit.repeat(50_000)}港`;
        expect(tokenizer.words(line).at(-1).end).toBe(line.length);
      },
    );
  },
);

test.each([
  ['WordPiece', wordPiece, PIECES, 'NFC'],
  ['Unigram', unigram, UNIGRAMS, 'NFKC'],
  ['MeCab', japanese, PIECES, 'NFKC'],
])(
  'under %s, each word’s slice of the source normalises to its tokens',
  async (_, tokenizer, vocabulary, form) => {
    const parts = [
      '空港',
      'カナダ',
      'の',
      '1960',
      '１９６０',
      '年',
      'ｶﾞ',
      '㈱',
      'A380',
      '(',
      '𠮷',
      '👨‍👩‍👧',
      ' ',
      '\u3000',
    ];
    let checked = 0;
    const property = fc.property(fc.array(fc.constantFrom(...parts)), (chosen) => {
      const line = chosen.join('');
      for (const { start, end, ids } of tokenizer.words(line)) {
        const tokens = ids.map((id) => vocabulary[id]).join('');
        if (/unk/i.test(tokens)) continue;
        expect(tokens.replace(/##|▁/g, '')).toBe(line.slice(start, end).normalize(form));
        checked++;
      }
    });
    await fc.assert(property, { numRuns: 300 });
    expect(checked).toBeGreaterThan(100);
  },
);

test.each([
  ['T5Tokenizer', bertFiles({ tokenizer_class: 'T5Tokenizer' })],
  [
    'RoFormerTokenizer',
    { ...bertFiles({}), 'config.json': { tokenizer_class: 'RoFormerTokenizer' } },
  ],
  [
    'unidic_lite',
    bertFiles({ word_tokenizer_type: 'mecab', mecab_kwargs: { mecab_dic: 'unidic_lite' } }),
  ],
  ['sudachi', bertFiles({ word_tokenizer_type: 'sudachi' })],
  ['character', bertFiles({ word_tokenizer_type: 'mecab', subword_tokenizer_type: 'character' })],
  ['BPE', { 'tokenizer.json': { model: { type: 'BPE' } } }],
  ['pre_tokenizer', { 'tokenizer.json': { ...unigramJson, pre_tokenizer: { type: 'ByteLevel' } } }],
  ['[BOS]', bertFiles({ cls_token: '[BOS]' })],
  ['not valid JSON', { 'tokenizer.json': '{' }],
])('a tokenizer that we would not reproduce is refused: %s', async (cause, files) => {
  await expect(load(files)).rejects.toThrow(cause);
});
