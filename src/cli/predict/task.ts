/** What passes between the main thread, which reads and writes, and the workers, which predict. */
import type { Page } from '../../corpus/page.ts';
import type { Message, Problem } from '../../corpus/problem.ts';
import type { Article } from '../../formats/dump/article.ts';
import { problemWith } from '../../formats/input-file.ts';
import { HTML_DIFFERS, openTexts, readSources, type PageFile } from '../../jobs/import/sources.ts';
import type { Manifest } from '../../model/manifest.ts';
import type { Backend, Precision } from '../../runtime/runtime.ts';

/** One model, one category of DATA and one output. */
export interface Route {
  readonly modelPath: string;
  readonly manifest: Manifest;
  /** Absent for `lite`. */
  readonly precision?: Precision;
  readonly ene?: string;
  readonly vocabulary?: readonly string[];
  /** Whether records get `html_offset`. */
  readonly html: boolean;
}

export interface WorkerSetup {
  readonly hub?: string;
  readonly device?: Backend['provider'];
  readonly routes: readonly Route[];
  /** For each worker's encoder. */
  readonly threads: number;
}

export interface ReadFile {
  readonly path: string;
  readonly kind: PageFile['kind'];
  readonly bytes: Uint8Array;
}

/** A page as it was read: not yet decoded, rendered or parsed. */
export interface RawPage {
  readonly route: number;
  readonly id: string;
  readonly title?: string;
  readonly content: readonly ReadFile[] | Article;
}

export interface PageOutcome {
  readonly problems: readonly Problem[];
  /** The templates that rendering left out. */
  readonly dropped: readonly string[];
  /** Absent if the page could not be opened. */
  readonly records?: {
    readonly text: string;
    readonly count: number;
    readonly hasHtml: boolean;
    readonly isRebuilt: boolean;
  };
}

export interface OpenedPage extends Omit<PageOutcome, 'records'> {
  readonly page?: Page;
}

const NO_VOCABULARY: Message = {
  en: 'These tokens cannot be read without vocab.txt.',
  ja: 'このトークンは vocab.txt がないと読めません。',
};

export async function openRawPage(
  { id, title, content }: RawPage,
  vocabulary: Route['vocabulary'],
): Promise<OpenedPage> {
  if ('markup' in content) {
    const { renderArticle } = await import('../../formats/dump/render.ts');
    const { html, dropped } = renderArticle(content);
    return { page: openTexts(id, { html }, undefined, title).page, problems: [], dropped };
  }
  const problems: Problem[] = [];
  const files = content.map(({ path, kind, bytes }) => {
    const blob = { size: bytes.length, arrayBuffer: async () => new Uint8Array(bytes).buffer };
    return { kind, file: { path, blob } };
  });
  const sources = await readSources(id, files, problems);
  const texts = Object.fromEntries(sources.map(({ kind, text }) => [kind, text]));
  const { page, tokenFault } = openTexts(id, texts, vocabulary, title);
  for (const { kind, path } of sources) {
    if (kind === 'tokens' && tokenFault) problems.push(problemWith(path, tokenFault));
    if (kind === 'tokens' && !vocabulary) problems.push({ file: path, cause: NO_VOCABULARY });
    if (kind === 'html' && !page?.html) problems.push({ file: path, cause: HTML_DIFFERS });
  }
  return { page, problems, dropped: [] };
}
