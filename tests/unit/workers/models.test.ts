import { expect, test } from 'vitest';
import { openCorpus } from '../../../src/jobs/stored-corpus.ts';
import { trainModel } from '../../../src/jobs/training/train.ts';
import { importModels } from '../../../src/workers/tasks/models.ts';
import { markedCorpus, towerArticles } from '../../support/marked-corpus.ts';
import { bridgeCorpus, control, drop } from '../../support/shinra-files.ts';
import { emptyStore } from '../../support/test-store.ts';

test('an attribute that only an imported model has is unreviewed on the labelled pages', async () => {
  const store = emptyStore();
  await drop(store, bridgeCorpus([1], [2]));
  const marked = towerArticles(4).map((article) => article.replaceAll('|完成年]', '|開業年]'));
  const corpus = { ...markedCorpus(marked), category: 'Bridge', attributes: ['所在地', '開業年'] };
  const { file } = await trainModel(corpus, { encoder: 'lite' }, {}, control);
  await importModels({ files: [new File([file], 'bridge.model')] }, { store });
  const known = await (await openCorpus(store, 'Bridge')).knowledge('1');
  expect(known).toMatchObject({ complete: true, unreviewed: ['開業年'] });
});
