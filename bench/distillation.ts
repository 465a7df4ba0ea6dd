// Whether a fast student gains from pages that a teacher has labelled. A third of `leads` keeps its
// labels, and the rest stands for a user's unlabelled pages.
//   node bench/distillation.ts [--teacher '{"depth":3}']
import { parseArgs } from 'node:util';
import type { Knowledge } from '../src/extract/examples.ts';
import type { Corpus } from '../src/jobs/corpus.ts';
import { predictPages } from '../src/jobs/predict.ts';
import { trainModel, type TrainRequest } from '../src/jobs/training/train.ts';
import { benchControl, benchHost, ENCODERS, foldsOf, predictFold, printRow } from './harness.ts';

const { values } = parseArgs({ options: { teacher: { type: 'string', default: '{}' } } });
const [host, control] = [benchHost(), benchControl()];
const [fold] = await foldsOf('leads');
const ids = await fold.corpus.trainingIds();
const labelled = ids.filter((_, nth) => nth % 3 === 0);
const few: Corpus = { ...fold.corpus, trainingIds: async () => labelled };

async function tryOut(name: string, corpus: Corpus, request: TrainRequest) {
  const model = await trainModel(corpus, request, host, control);
  printRow(name, await predictFold(model, fold, host));
  return model;
}

const teacher = await tryOut('Teacher', few, {
  encoder: ENCODERS.mbert,
  depth: 'heads',
  ...JSON.parse(values.teacher),
});
const unlabelled = await Promise.all(
  ids.filter((id) => !labelled.includes(id)).map((id) => few.page(id)),
);
const taught = new Map<string, Knowledge>();
for await (const { page, suggestions } of predictPages(teacher, unlabelled, host, control)) {
  taught.set(page.id, { spans: suggestions, rejected: [], complete: true });
}
const all: Corpus = {
  ...fold.corpus,
  knowledge: async (id) => taught.get(id) ?? few.knowledge(id),
};
await tryOut('lite alone', few, { encoder: 'lite' });
await tryOut('lite, distilled', all, { encoder: 'lite' });
