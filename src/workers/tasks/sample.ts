import { openCorpus, pageIds } from '../../jobs/stored-corpus.ts';
import { trainModel } from '../../jobs/training/train.ts';
import { LITE } from '../../model/manifest.ts';
import { fetchAppFile } from '../host.ts';
import type { TaskContext } from './context.ts';
import { importData } from './import.ts';
import { predictTargets } from './prediction.ts';

/** Imports the sample, trains `lite` on it and predicts its targets. Gives the page to show. */
export async function prepareSample(
  _: undefined,
  context: TaskContext,
): Promise<{ category: string; pageId: string }> {
  const { store, host, control, appUrl } = context;
  const index = await fetchAppFile('sample/index.json', appUrl);
  const files = await Promise.all(
    (JSON.parse(await index.text()) as string[]).map(async (path) => ({
      path,
      blob: await fetchAppFile(`sample/${path}`, appUrl),
    })),
  );
  await importData({ files, sample: true }, context);
  const category = (await store.categories()).find(({ sample }) => sample)!.name;
  if (!(await store.currentModel(category))) {
    const corpus = await openCorpus(store, category);
    await store.putCurrentModel(
      category,
      await trainModel(corpus, { encoder: LITE }, host, control),
    );
  }
  await predictTargets(category, context);
  return { category, pageId: (await pageIds(store, category, 'targets'))[0] };
}
