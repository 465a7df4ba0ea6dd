import { UserError } from '../../corpus/problem.ts';
import { keepStorage } from '../store.ts';
import { useDialogs, type DropReport } from '../dialogs.ts';
import { startJob, type Run } from '../jobs/state.ts';
import { navigate, parseRoute } from '../route.ts';
import { sortFiles, type GivenFile } from './given-files.ts';

const NOTHING = { categories: [], manifests: [], problems: [], ignored: [] };

/** The one way in for whatever is dropped or picked: SHINRA's files, model files or an encoder. */
export function takeFiles(list: () => Promise<GivenFile[]> | GivenFile[]): Promise<void> {
  const { category } = parseRoute(location.hash);
  keepStorage();
  useDialogs.setState({ reports: [] });
  return startJob('files', { en: 'Importing', ja: '読み込み' }, async (run) => {
    const { models, encoder, data } = sortFiles(await list());
    if (encoder) useDialogs.setState({ folder: encoder });
    if (encoder && models.length + data.length === 0) return offerTraining(category);

    const report = await importAll(run, models, data, category);
    useDialogs.setState(({ reports }) => ({ open: undefined, reports: [...reports, report] }));
    const names = [
      ...report.categories.map(({ name }) => name),
      ...report.models.map((model) => model.category),
    ];
    const isShown = names.some((name) => name === parseRoute(location.hash).category);
    if (names.length > 0 && !isShown) navigate({ category: names[0] });
  });
}

async function importAll(
  run: Run,
  models: File[],
  files: GivenFile[],
  category: string | undefined,
): Promise<DropReport> {
  // Models first, since they may name the category that loose pages belong to.
  const { manifests, problems } = models.length > 0 ? await run('importModels', models) : NOTHING;
  const data = files.length > 0 ? await run('importData', { files, category }) : NOTHING;
  return { ...data, models: manifests, problems: [...problems, ...data.problems] };
}

function offerTraining(category: string | undefined): void {
  if (category !== undefined) return useDialogs.setState({ open: 'train' });
  throw new UserError({
    en: 'This is a pretrained encoder. Open a category with labelled pages, then choose it under Train.',
    ja: 'これは事前学習済みエンコーダです。ラベル付きページのあるカテゴリを開き、「学習」で選んでください。',
  });
}
