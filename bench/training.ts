// Full fine-tuning beside PyTorch, from the same weights and batches: the losses, then the speed.
// With --fixture it rewrites the losses that the tests expect of the tiny BERT.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { writeSafetensors } from '../src/formats/safetensors.ts';
import { openEncoder } from '../src/jobs/open-encoder.ts';
import { tinyBert, writeEncoder } from '../tests/support/tiny-bert.ts';
import { batchesOf, firstHeads, runSteps, TINY_STEPS } from '../tests/support/training-steps.ts';
import { benchControl, benchHost, ENCODERS } from './harness.ts';
import { median, runPeer, spread } from './peers.ts';

const { values } = parseArgs({
  options: {
    encoder: { type: 'string', default: 'mbert' },
    fixture: { type: 'boolean', default: false },
  },
});
const host = benchHost();
const files = values.fixture
  ? tinyBert()
  : await host.encoder(ENCODERS[values.encoder] ?? values.encoder, undefined, benchControl());
const bert = (await openEncoder(files, host)).bert!;
const folder = await writeEncoder(files, await mkdtemp(join(tmpdir(), 'shinra-bench-')));
await writeFile(join(folder, 'heads.safetensors'), writeSafetensors(firstHeads(bert)).stream());

async function inPyTorch(job: typeof TINY_STEPS): Promise<{ losses: number[]; seconds: number[] }> {
  await writeFile(join(folder, 'job.json'), JSON.stringify({ ...job, batches: batchesOf(job) }));
  return runPeer('steps.py', folder);
}

if (values.fixture) {
  const { losses } = await inPyTorch(TINY_STEPS);
  await writeFile('tests/fixtures/training-losses.json', `${JSON.stringify(losses, null, 2)}\n`);
} else {
  const exact = { ...TINY_STEPS, steps: 6, rate: 5e-5 };
  const ours = (await runSteps(await host.runtime(), bert, exact)).losses;
  const theirs = (await inPyTorch(exact)).losses;
  console.table(
    ours.map((loss, step) => ({ ours: loss.toFixed(6), PyTorch: theirs[step].toFixed(6) })),
  );

  const timed = { steps: 5, lengths: Array(16).fill(128), ids: 6000, rate: 5e-5, dropout: 0.1 };
  // The first step pays for allocation on both sides.
  const paces = [await runSteps(await host.runtime(), bert, timed, 8), await inPyTorch(timed)].map(
    ({ seconds }) => seconds.slice(1).map((taken: number) => 2048 / taken),
  );
  console.log(
    `Tokens a second at 2,048 a step: ours ${spread(paces[0], 0)}, PyTorch ${spread(paces[1], 0)}`,
  );
  console.log(`Ratio: ${(median(paces[0]) / median(paces[1])).toFixed(2)}`);
}
await rm(folder, { recursive: true });
