import { messageOf, UserError, type Message, type Problem } from '../corpus/problem.ts';

/** A file that the user gave us. It is read only when needed. */
export interface InputFile {
  /** With `/` between the folders that it came in, if any. */
  readonly path: string;
  readonly blob: Pick<Blob, 'arrayBuffer'>;
}

/** A fault on one line of a file. Lines count from 1. */
export class LineError extends UserError {
  readonly line: number;

  constructor(line: number, text: Message) {
    super(text);
    this.line = line;
  }
}

/** Why a file could not be read, as something to report while the other files load. */
export function problemWith(file: string, error: unknown): Problem {
  return { file, ...(error instanceof LineError && { line: error.line }), cause: messageOf(error) };
}

const decoder = new TextDecoder('utf-8', { fatal: true });

/** A file's text, with line ends as SHINRA's tools see them in Python's text mode. */
export async function readText({ blob }: InputFile): Promise<string> {
  const bytes = await blob.arrayBuffer();
  try {
    return decoder.decode(bytes).replace(/\r\n?/g, '\n');
  } catch (cause) {
    if (!(cause instanceof TypeError)) throw cause;
    throw new UserError({
      en: 'This is not UTF-8 text. Save it as UTF-8 and try again.',
      ja: 'UTF-8 のテキストではありません。UTF-8 で保存し直してください。',
    });
  }
}

/** For files that mean nothing when empty, which is how a failed download or copy ends. */
export async function readFilledText(file: InputFile): Promise<string> {
  const text = await readText(file);
  if (/\S/.test(text)) return text;
  throw new UserError({ en: 'The file is empty.', ja: 'ファイルが空です。' });
}
