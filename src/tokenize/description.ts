// Reads Hugging Face's tokenizer files, and refuses whatever we would not reproduce exactly.
import * as v from 'valibot';
import { UserError } from '../corpus/problem.ts';
import {
  CONTINUATION,
  type UnigramVocabulary,
  type WordPieceVocabulary,
} from './subword-models.ts';
import type { Tokenizer } from './tokenizer.ts';

/** All that `loadTokenizer` may read. `config.json` can name the tokenizer's class. */
export const TOKENIZER_FILES = [
  'config.json',
  'tokenizer_config.json',
  'tokenizer.json',
  'vocab.txt',
];

interface BertNormalization<Unset = undefined> {
  readonly clean_text: boolean;
  readonly handle_chinese_chars: boolean;
  readonly lowercase: boolean;
  readonly strip_accents?: boolean | Unset;
}

export type TokenizerDescription = { readonly special: Tokenizer['special'] } & (
  | { kind: 'japanese'; vocabulary: WordPieceVocabulary }
  | { kind: 'wordPiece'; vocabulary: WordPieceVocabulary; normalization: BertNormalization }
  | { kind: 'unigram'; vocabulary: UnigramVocabulary }
);

const BERT_CLASS = /^(?:Bert|DistilBert|Electra)Tokenizer(?:Fast)?$/;
const JSON_CLASS = /^(?:PreTrainedTokenizerFast|TokenizersBackend|XLMRobertaTokenizer(?:Fast)?)$/;
const MAX_WORD_LENGTH = 100;

const tokenName = v.nullish(
  v.union([
    v.string(),
    v.pipe(
      v.object({ content: v.string() }),
      v.transform((t) => t.content),
    ),
  ]),
);
const classConfig = v.object({ tokenizer_class: v.nullish(v.string()) });
const settingsSchema = v.looseObject({
  ...classConfig.entries,
  do_lower_case: v.nullish(v.boolean()),
  strip_accents: v.nullish(v.boolean()),
  tokenize_chinese_chars: v.nullish(v.boolean()),
  do_basic_tokenize: v.nullish(v.literal(true)),
  unk_token: tokenName,
  cls_token: tokenName,
  sep_token: tokenName,
});
type Settings = v.InferOutput<typeof settingsSchema>;

const japaneseSettings = v.object({
  word_tokenizer_type: v.literal('mecab'),
  subword_tokenizer_type: v.nullish(v.literal('wordpiece')),
  do_lower_case: v.nullish(v.literal(false)),
  do_word_tokenize: v.nullish(v.literal(true)),
  do_subword_tokenize: v.nullish(v.literal(true)),
  // The models that name no dictionary date from when IPAdic was the only one.
  mecab_kwargs: v.nullish(
    v.strictObject({
      mecab_dic: v.optional(v.literal('ipadic')),
      normalize_text: v.optional(v.literal(true)),
    }),
  ),
});

const step = (type: string): v.GenericSchema => v.object({ type: v.literal(type) });
const addedTokens = v.array(v.object({ id: v.number(), special: v.literal(true) }));
const bertNormalizer = v.object({
  type: v.literal('BertNormalizer'),
  clean_text: v.boolean(),
  handle_chinese_chars: v.boolean(),
  lowercase: v.boolean(),
  strip_accents: v.nullish(v.boolean()),
});
const wordPieceJson = v.object({
  model: v.object({
    type: v.optional(v.literal('WordPiece')),
    // Not v.record, which would drop the words "constructor" and "prototype".
    vocab: v.custom<Record<string, number>>((value) => value instanceof Object),
    unk_token: v.string(),
    continuing_subword_prefix: v.literal(CONTINUATION),
    max_input_chars_per_word: v.number(),
  }),
  normalizer: bertNormalizer,
  pre_tokenizer: step('BertPreTokenizer'),
  added_tokens: addedTokens,
});

const metaspace = v.object({
  type: v.literal('Metaspace'),
  replacement: v.literal('▁'),
  add_prefix_space: v.optional(v.literal(true)),
  prepend_scheme: v.optional(v.picklist(['always', 'first'])),
});
/** Steps that only trim and merge spaces, which splitting at spaces does anyway. */
const spaceStep = v.union([
  step('Strip'),
  v.object({ pattern: v.object({ Regex: v.literal(' {2,}') }), content: v.picklist([' ', '▁']) }),
]);
const unigramJson = v.object({
  model: v.object({
    type: v.optional(v.literal('Unigram')),
    vocab: v.array(v.tuple([v.string(), v.number()])),
    unk_id: v.number(),
    byte_fallback: v.optional(v.literal(false)),
  }),
  normalizer: v.union([
    step('Precompiled'),
    v.object({ normalizers: v.tupleWithRest([step('Precompiled')], spaceStep) }),
  ]),
  pre_tokenizer: v.union([
    metaspace,
    v.object({ pretokenizers: v.strictTuple([step('WhitespaceSplit'), metaspace]) }),
  ]),
  added_tokens: addedTokens,
});

export async function describeTokenizer(
  files: ReadonlyMap<string, Blob>,
): Promise<TokenizerDescription> {
  const settings = accept(settingsSchema, (await readJson(files, 'tokenizer_config.json')) ?? {});
  const name =
    settings.tokenizer_class ??
    accept(classConfig, (await readJson(files, 'config.json')) ?? {}).tokenizer_class;

  if (name === 'BertJapaneseTokenizer' || (!name && 'word_tokenizer_type' in settings)) {
    const vocabulary = await readVocabulary(files, settings);
    accept(japaneseSettings, settings);
    return { kind: 'japanese', vocabulary, special: bertSpecial(vocabulary, settings) };
  }
  if (name && !BERT_CLASS.test(name) && !JSON_CLASS.test(name)) throw unsupported(name);

  const json = await readJson(files, 'tokenizer.json');
  if (json === undefined && name && JSON_CLASS.test(name)) throw missing('tokenizer.json');
  if (json === undefined) {
    const defaults = { clean_text: true, handle_chinese_chars: true, lowercase: true };
    return describeWordPiece(await readVocabulary(files, settings), defaults, settings);
  }
  if (v.is(v.object({ model: v.object({ unk_id: v.number() }) }), json)) {
    return describeUnigram(accept(unigramJson, json), settings);
  }
  const { model, normalizer } = accept(wordPieceJson, json);
  const { vocab: ids, unk_token: unknown, max_input_chars_per_word: maxWordLength } = model;
  return describeWordPiece({ ids, unknown, maxWordLength }, normalizer, settings);
}

/** As in transformers, `tokenizer_config.json` overrides `tokenizer.json`. */
function describeWordPiece(
  vocabulary: WordPieceVocabulary,
  defaults: BertNormalization<null>,
  settings: Settings,
): TokenizerDescription {
  const normalization = {
    clean_text: defaults.clean_text,
    handle_chinese_chars: settings.tokenize_chinese_chars ?? defaults.handle_chinese_chars,
    lowercase: settings.do_lower_case ?? defaults.lowercase,
    strip_accents: settings.strip_accents ?? defaults.strip_accents ?? undefined,
  };
  const special = bertSpecial(vocabulary, settings);
  return { kind: 'wordPiece', vocabulary, normalization, special };
}

function describeUnigram(
  { model, added_tokens: added }: v.InferOutput<typeof unigramJson>,
  settings: Settings,
): TokenizerDescription {
  const idOf = (token: string): number =>
    known(
      token,
      model.vocab.findIndex(([piece]) => piece === token),
    );
  const specialIds = new Set(added.map(({ id }) => id));
  return {
    kind: 'unigram',
    vocabulary: { scores: model.vocab, unknownId: model.unk_id, specialIds },
    special: {
      open: idOf(settings.cls_token ?? '<s>'),
      close: idOf(settings.sep_token ?? '</s>'),
    },
  };
}

function bertSpecial(
  { ids, unknown }: WordPieceVocabulary,
  settings: Settings,
): Tokenizer['special'] {
  const idOf = (token: string): number => known(token, ids[token]);
  idOf(unknown);
  return {
    open: idOf(settings.cls_token ?? '[CLS]'),
    close: idOf(settings.sep_token ?? '[SEP]'),
  };
}

async function readVocabulary(
  files: ReadonlyMap<string, Blob>,
  settings: Settings,
): Promise<WordPieceVocabulary> {
  const file = files.get('vocab.txt');
  if (!file) throw missing('vocab.txt');
  // Nothing else says whether the vocabulary is cased.
  if (!files.has('tokenizer_config.json')) throw missing('tokenizer_config.json');
  // An empty line has an id too.
  const tokens = (await file.text()).replace(/\r?\n$/, '').split(/\r?\n/);
  const ids = Object.fromEntries(tokens.map((token, id) => [token, id]));
  return { ids, unknown: settings.unk_token ?? '[UNK]', maxWordLength: MAX_WORD_LENGTH };
}

/** Undefined when there is no such file. */
export async function readJson(files: ReadonlyMap<string, Blob>, name: string): Promise<unknown> {
  const text = await files.get(name)?.text();
  try {
    return text === undefined ? undefined : JSON.parse(text);
  } catch {
    throw new UserError({
      en: `The encoder's ${name} is not valid JSON.`,
      ja: `エンコーダーの ${name} が正しい JSON ではありません。`,
    });
  }
}

function accept<Output>(schema: v.GenericSchema<unknown, Output>, value: unknown): Output {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw unsupported(`${v.getDotPath(issue) ?? 'JSON'} = ${issue.received}`);
}

function known(token: string, id: number): number {
  if (id >= 0) return id;
  throw new UserError({
    en: `The encoder's vocabulary lacks the token ${token}.`,
    ja: `エンコーダーの語彙にトークン ${token} がありません。`,
  });
}

function unsupported(what: string): UserError {
  return new UserError({
    en: `This encoder's tokenizer is not supported (${what}). Those supported are BERT's WordPiece, XLM-R's Unigram, and MeCab with IPAdic and WordPiece.`,
    ja: `このエンコーダーのトークナイザーには対応していません（${what}）。対応しているのは BERT の WordPiece、XLM-R の Unigram、MeCab（IPAdic）と WordPiece の組み合わせです。`,
  });
}

function missing(name: string): UserError {
  return new UserError({
    en: `The encoder's tokenizer needs ${name}, which is missing.`,
    ja: `エンコーダーのトークナイザーに必要な ${name} がありません。`,
  });
}
