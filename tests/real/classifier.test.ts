import { expect, test } from 'vitest';
import { convertClassifier } from '../../src/jobs/exchange/import-model.ts';
import { fetchClassifier } from '../../src/model/foreign-files.ts';
import { openModel } from '../../src/model/model-file.ts';
// transformers wrote these: see bench/peers/classifier.py.
import expected from '../fixtures/ner-tags.json';
import { classify, host } from '../support/foreign.ts';
import { cache } from '../support/real-models.ts';

test('dslim/bert-base-NER gives PyTorch’s tags and entities by default', async () => {
  const classifier = await fetchClassifier('dslim/bert-base-NER', { cache });
  expect(classifier.entities).toEqual(['MISC', 'PER', 'ORG', 'LOC']);
  const { file } = await convertClassifier(classifier, { category: 'News' }, host);
  expect(await classify(await openModel(file), expected)).toMatchObject(expected);
}, 600_000);
