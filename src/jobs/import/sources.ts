import { openPage, type Page, type PageSources } from '../../corpus/page.ts';
import { UserError, type Message, type Problem } from '../../corpus/problem.ts';
import { problemWith, readFilledText, type InputFile } from '../../formats/input-file.ts';
import { MAX_PAGE_BYTES } from '../../formats/limits.ts';
import { fitsText, fitsVocabulary, looksLikeTokens, readTokens } from '../../formats/tokens.ts';
import { SOURCE_KINDS, type NewSource, type SourceKind, type SourceTexts } from '../store.ts';

export interface PageFile {
  readonly file: InputFile;
  /** `text` is plain text or tokens. */
  readonly kind: SourceKind | 'text';
  /** What a doccano file says of the page besides its records. */
  readonly details?: { readonly title?: string; readonly isLabelled: boolean };
}

export interface ReadSource extends NewSource {
  readonly path: string;
}

export interface Opened {
  readonly page?: Page;
  /** Why the token file is not in use, though there is a vocabulary. */
  readonly tokenFault?: unknown;
}

const WRONG_VOCABULARY: Message = {
  en: 'The tokens do not fit vocab.txt. Add the vocab.txt that came with this tokens folder, not a model’s.',
  ja: 'トークンが vocab.txt と合いません。モデルのものではなく、この tokens フォルダに付属の vocab.txt を追加してください。',
};
export const HTML_DIFFERS: Message = {
  en: 'The page’s HTML does not give its plain text. The plain text is used, without layout or html_offset.',
  ja: 'このページの HTML とプレーンテキストが一致しません。レイアウトと html_offset なしで、プレーンテキストを使います。',
};
const TOKENS_DIFFER: Message = {
  en: 'The tokens do not fit the page’s text, and are not used. They may be from another snapshot or vocabulary.',
  ja: 'トークンがページの本文と合わないため使いません。ページの版か語彙が異なる可能性があります。',
};

/** At most one source of each kind, in the order of `SOURCE_KINDS`. */
export async function readSources(
  id: string,
  files: readonly PageFile[],
  problems: Problem[],
): Promise<ReadSource[]> {
  const sources = new Map<SourceKind, ReadSource>();
  for (const { file, kind: named } of files) {
    try {
      const text = await readFilledText(file, MAX_PAGE_BYTES);
      const kind = named !== 'text' ? named : looksLikeTokens(text) ? 'tokens' : 'plain';
      if (kind === 'tokens') readTokens(text);
      const first = sources.get(kind);
      if (!first)
        sources.set(kind, {
          kind,
          text,
          path: file.path,
          file: file.sequential ? undefined : file,
        });
      else if (first.text !== text) throw new UserError(secondCopy(first.path, id));
    } catch (error) {
      problems.push(problemWith(file.path, error));
    }
  }
  return SOURCE_KINDS.flatMap((kind) => sources.get(kind) ?? []);
}

export function secondCopy(firstPath: string, id: string): Message {
  return {
    en: `Not loaded: ${firstPath} is page ${id} too, with other content.`,
    ja: `読み込みませんでした。${firstPath} も同じページ ${id} で、内容が異なります。`,
  };
}

/** The page that these texts give. Tokens join it only if they fit the vocabulary and the text. */
export function openTexts(
  id: string,
  { html, plain, tokens }: SourceTexts,
  vocabulary: readonly string[] | undefined,
  title: string | undefined,
): Opened {
  const page = (html ?? plain) === undefined ? undefined : openPage(id, { html, plain }, title);
  if (tokens === undefined || !vocabulary) return { page };
  let lines: NonNullable<PageSources['tokens']>;
  try {
    lines = readTokens(tokens, vocabulary);
  } catch (tokenFault) {
    return { page, tokenFault };
  }
  if (!fitsVocabulary(lines)) return { page, tokenFault: new UserError(WRONG_VOCABULARY) };
  if (!page) return { page: openPage(id, { tokens: lines }, title) };
  if (!fitsText(lines, page.text)) return { page, tokenFault: new UserError(TOKENS_DIFFER) };
  return { page: { ...page, tokens: lines } };
}
