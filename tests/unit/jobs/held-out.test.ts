import { expect, test } from 'vitest';
import { scorePages } from '../../../src/extract/score.ts';
import { predictPages } from '../../../src/jobs/predict.ts';
import { heldOutCandidates, withThreshold } from '../../../src/jobs/training/held-out.ts';
import { trainModel } from '../../../src/jobs/training/train.ts';
import { openModel } from '../../../src/model/model-file.ts';
import { markedCorpus, markedPage, towerArticles } from '../../support/marked-corpus.ts';
import { control } from '../../support/shinra-files.ts';

// Every third page lacks a label, so that the model makes errors.
const train = async (pages) => {
  const corpus = markedCorpus(towerArticles(pages), (known, id) => ({
    ...known,
    spans: known.spans.slice(id % 3 ? 0 : 1),
  }));
  return { corpus, model: await trainModel(corpus, { encoder: 'lite' }, {}, control) };
};

test.each([12, 60])('the candidates kept from %i pages give the stored scores', async (pages) => {
  const { corpus, model } = await train(pages);
  const results = [...(await heldOutCandidates(await openModel(model.file)))].map(
    async ([id, candidates]) => ({
      answers: (await corpus.knowledge(id)).spans,
      predicted: candidates.filter(({ suggested }) => suggested),
    }),
  );
  expect(scorePages(await Promise.all(results))).toEqual(model.manifest.heldOut.scores);
});

test('a copy with another threshold is a whole model that suggests by it', async () => {
  const { model } = await train(12);
  const { page } = markedPage('x', towerArticles(1, 99)[0]);
  const confidences = async (one) =>
    (await predictPages(one, [page], {}, control).next()).value.suggestions.map(
      (s) => s.confidence,
    );
  const [low, high] = (await confidences(model)).sort();
  const copy = await openModel((await withThreshold(model, (low + high) / 2)).file);
  expect(await confidences(copy)).toEqual([high]);
  expect(copy.manifest.id).not.toBe(model.manifest.id);
});
