// A few steps of full fine-tuning on made-up batches, which bench/peers/steps.py repeats in PyTorch.
import { step } from '../../src/extract/fit.ts';
import { ReferenceDecoder } from '../../src/extract/reference.ts';
import { firstTwoLayerHeads } from '../../src/extract/student.ts';
import { Trunk } from '../../src/extract/trunk.ts';
import { headsOf } from '../../src/model/heads.ts';
import { seededRandom } from '../../src/model/random.ts';
import { overlay, weightsInMemory } from '../../src/model/weight-views.ts';

const ATTRIBUTES = 2;

/** The steps of tests/fixtures/training-losses.json, for the tiny BERT. Lengths differ, so some are padded. */
export const TINY_STEPS = { steps: 8, lengths: [24, 20, 9, 17], ids: 200, rate: 2e-3, dropout: 0 };

/** For each step, its sequences. Every seventh word starts a span of two words. */
export function batchesOf({ steps, lengths, ids }) {
  const random = seededRandom();
  return Array.from({ length: steps }, () =>
    lengths.map((length) => {
      const spans = [];
      for (let start = 1; start + 2 < length; start += 7) {
        spans.push({ attribute: Math.floor(random() * ATTRIBUTES), start, end: start + 2 });
      }
      return { ids: Array.from({ length }, () => 5 + Math.floor(random() * ids)), spans };
    }),
  );
}

export const firstHeads = (bert) => firstTwoLayerHeads(ATTRIBUTES, bert.config.width, 0);

/** Gives each step's loss and seconds. A step is one pass, or several of `perPass` sequences. */
export async function runSteps(backend, bert, job, perPass = job.lengths.length) {
  const batches = batchesOf(job).map((batch) =>
    batch.map(({ ids, spans }) => ({
      ids: Int32Array.from(ids),
      firstSubwords: Int32Array.from(ids.keys()),
      gaps: new Uint8Array(ids.length),
      labels: { spans, rejected: [], complete: true },
    })),
  );
  const weights = overlay(bert.weights, weightsInMemory(firstHeads(bert)));
  const plan = { bert: { ...bert, weights }, heads: headsOf(weights), dropout: job.dropout };
  const trunk = await Trunk.open(backend, plan, batches.flat());
  const student = { trunk, learner: new ReferenceDecoder(ATTRIBUTES) };
  const schedule = { seed: 0, encoderRate: job.rate, headsRate: job.rate, warmUp: false };
  const results = { losses: [], seconds: [] };
  for (const [index, batch] of batches.entries()) {
    const passes = Array.from({ length: batch.length / perPass }, (_, pass) =>
      batch.slice(pass * perPass, (pass + 1) * perPass),
    );
    const startedAt = performance.now();
    const { loss, words } = await step(student, passes, schedule, index + 1, 0);
    results.seconds.push((performance.now() - startedAt) / 1000);
    results.losses.push(loss / words);
  }
  await trunk.release();
  return results;
}
