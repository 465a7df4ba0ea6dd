import { UserError } from '../../corpus/problem.ts';
import { isBackup } from '../../formats/backup.ts';
import type { ResultSet } from '../../jobs/store.ts';
import type { EncoderFiles } from '../../model/encoder-files.ts';
import { openDialog, showReport, useDialogs } from '../dialogs.ts';
import { startJob, type Run } from '../jobs/state.ts';
import { chooseEncoder, FROM_FOLDER } from '../models/train-form.ts';
import { parseRoute } from '../route.ts';
import { keepStorage, store } from '../store.ts';
import { sortFiles, withCheckpointsNamed, type GivenFile } from './given-files.ts';
import { IMPORTING, runImport, useImport } from './run-import.ts';

/** The one way in for whatever is dropped or picked: SHINRA's files, models, an encoder or a backup. */
export function takeFiles(list: () => Promise<GivenFile[]> | GivenFile[]): Promise<void> {
  const startedAt = location.hash;
  keepStorage();
  useDialogs.setState({ reports: [] });
  useImport.setState({ stopped: undefined });
  return startJob('files', IMPORTING, async (run) => {
    const files = await list();
    if (files.length === 1 && (await isBackup(files[0]))) {
      // A job of its own, which starts when this one has left the lane.
      return void (await import('../backup/jobs.ts')).takeBackup(files[0].blob);
    }
    const { models, weighty, encoder, data } = sortFiles(await withCheckpointsNamed(files));
    const isAlone = weighty.length > 0 && models.length + data.length === 0;
    if (!isAlone) await importAll(run, models, data, startedAt);
    if (weighty.length === 0) return;

    const foreign = await run(
      'findForeign',
      new Map(weighty.map(({ path, blob }) => [path, blob])),
    );
    if (foreign) {
      await requireCategory();
      useDialogs.setState({ open: 'import-model', foreign });
    } else if (encoder) {
      await takeEncoder(encoder, isAlone);
    } else if (isAlone) {
      showReport({ models: [], ignored: weighty.map(({ path }) => path) });
    }
  });
}

/** Brings record files in as result sets of a category, even those that are named as labels. */
export async function takeResults(files: GivenFile[], category: string): Promise<ResultSet[]> {
  let sets: ResultSet[] = [];
  await startJob('files', IMPORTING, async (run) => {
    const report = (await run('importData', { files, category, results: 'all' }))!;
    sets = report.results.flatMap((result) => result.sets);
    const waits = report.results.some(({ awaitedPages }) => awaitedPages > 0);
    if (sets.length === 0 || waits || report.problems.length > 0)
      showReport({ ...report, models: [] });
  });
  return sets;
}

async function importAll(
  run: Run,
  models: File[],
  files: GivenFile[],
  startedAt: string,
): Promise<void> {
  const { category } = parseRoute(startedAt);
  // Models first, since they may name the category that loose pages belong to.
  const before =
    models.length > 0 ? await run('importModels', { files: models, category }) : undefined;
  await runImport(run, { files, category }, startedAt, before);
}

async function takeEncoder(folder: EncoderFiles, isAlone: boolean): Promise<void> {
  chooseEncoder({ source: FROM_FOLDER, folder });
  if (!isAlone) return;
  if (await isCategoryOpen()) return openDialog('train');
  throw new UserError({
    en: 'This is a pretrained encoder. Open a category with labelled pages, then press Train.',
    ja: 'これは事前学習済みエンコーダです。ラベル付きページのあるカテゴリを開き、「学習」を押してください。',
  });
}

async function requireCategory(): Promise<void> {
  if (await isCategoryOpen()) return;
  throw new UserError({
    en: 'This model does not say which category it is for. Open the category, then drop the model again.',
    ja: 'このモデルにはカテゴリの情報がありません。カテゴリを開いてから、もう一度ドロップしてください。',
  });
}

async function isCategoryOpen(): Promise<boolean> {
  const { category } = parseRoute(location.hash);
  return category !== undefined && (await store.category(category)) !== undefined;
}
