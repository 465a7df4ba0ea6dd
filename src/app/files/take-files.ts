import { UserError } from '../../corpus/problem.ts';
import type { EncoderFiles } from '../../model/encoder-files.ts';
import { openDialog, showReport, useDialogs } from '../dialogs.ts';
import { startJob, type Run } from '../jobs/state.ts';
import { chooseEncoder, FROM_FOLDER } from '../models/train-form.ts';
import { navigate, parseRoute } from '../route.ts';
import { keepStorage, store } from '../store.ts';
import { sortFiles, type GivenFile } from './given-files.ts';

const NOTHING = { categories: [], manifests: [], problems: [], ignored: [] };

/** The one way in for whatever is dropped or picked: SHINRA's files, models or an encoder. */
export function takeFiles(list: () => Promise<GivenFile[]> | GivenFile[]): Promise<void> {
  const { category } = parseRoute(location.hash);
  keepStorage();
  useDialogs.setState({ reports: [] });
  return startJob('files', { en: 'Importing', ja: '読み込み' }, async (run) => {
    const { models, weighty, encoder, data } = sortFiles(await list());
    const isAlone = weighty.length > 0 && models.length + data.length === 0;
    if (!isAlone) await importAll(run, models, data, category);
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
      showReport({ ...NOTHING, models: [], ignored: weighty.map(({ path }) => path) });
    }
  });
}

async function importAll(
  run: Run,
  models: File[],
  files: GivenFile[],
  category: string | undefined,
): Promise<void> {
  // Models first, since they may name the category that loose pages belong to.
  const { manifests, problems } =
    models.length > 0 ? await run('importModels', { files: models, category }) : NOTHING;
  const data = files.length > 0 ? await run('importData', { files, category }) : NOTHING;
  showReport({ ...data, models: manifests, problems: [...problems, ...data.problems] });
  const names = [
    ...data.categories.map(({ name }) => name),
    ...manifests.map((model) => model.category),
  ];
  const isShown = names.some((name) => name === parseRoute(location.hash).category);
  if (names.length > 0 && !isShown) navigate({ category: names[0] });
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
