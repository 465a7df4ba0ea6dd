import { UserError } from '../../corpus/problem.ts';
import type { InputFile } from '../../formats/input-file.ts';
import { runImport } from '../../jobs/import/import.ts';
import { planImport } from '../../jobs/import/plan.ts';
import { previewImport, type ImportPreview } from '../../jobs/import/preview.ts';
import type { ImportChoices, ImportReport, ImportRequest } from '../../jobs/import/report.ts';
import { isOutOfSpace } from '../../storage/database.ts';
import { outdateBackup } from '../../storage/project.ts';
import type { TaskContext } from './context.ts';

export interface DataRequest extends Pick<ImportRequest, 'category' | 'sample' | 'results'> {
  readonly files: readonly InputFile[];
  /** What was picked before an import stopped, when it is resumed. */
  readonly choices?: ImportChoices;
  /**
   * The name of a `BroadcastChannel` on which to offer a preview and hear the choices. Asking from
   * within the task spares a second look through the files.
   */
  readonly channel?: string;
}

/** Smaller imports take a few seconds, and need no asking. */
const LARGE = { pages: 1500, bytes: 100e6, categories: 4 };
const WAITING = { en: 'Waiting for your choices', ja: '選択を待っています' };
const NO_SPACE = {
  en: 'The browser’s storage is full. What was imported is safe. Free some disk space or delete a category, then resume.',
  ja: 'ブラウザの保存領域がいっぱいです。読み込み済みの分は無事です。ディスクの空きを増やすかカテゴリを削除してから、再開してください。',
};

/** Undefined if the user turns the preview down. */
export async function importData(
  request: DataRequest,
  { store, control }: TaskContext,
): Promise<ImportReport | undefined> {
  const plan = await planImport(store, request, control);
  let choices: ImportChoices | undefined = request.choices ?? {};
  if (request.channel && !request.choices) {
    const preview = await previewImport(store, plan, control.signal);
    if (needsChoices(preview)) {
      control.report({ stage: WAITING, done: 0, total: 1 });
      choices = await ask(request.channel, preview);
    }
  }
  try {
    if (!choices) return undefined;
    await outdateBackup(store.db);
    return await runImport(store, plan, choices, control);
  } catch (error) {
    throw isOutOfSpace(error) ? new UserError(NO_SPACE) : error;
  }
}

function needsChoices({ categories, dumps, definitions }: ImportPreview): boolean {
  const total = (size: 'pages' | 'sourceBytes'): number =>
    categories.reduce((sum, category) => sum + category[size], 0);
  return (
    dumps.length > 0 ||
    (definitions.length > 0 && categories.length === 0) ||
    categories.length >= LARGE.categories ||
    total('pages') >= LARGE.pages ||
    total('sourceBytes') >= LARGE.bytes
  );
}

async function ask(name: string, preview: ImportPreview): Promise<ImportChoices | undefined> {
  const channel = new BroadcastChannel(name);
  channel.postMessage(preview);
  const { data } = await new Promise<MessageEvent<ImportChoices | null>>((heard) => {
    channel.onmessage = heard;
  });
  channel.close();
  return data ?? undefined;
}
