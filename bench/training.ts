// Full fine-tuning beside PyTorch, from the same weights and batches: the losses, then the speed.
// With --fixture it rewrites the losses that the tests expect of the tiny BERT.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { writeSafetensors } from '../src/formats/safetensors.ts';
import { openEncoder } from '../src/jobs/open-encoder.ts';
import { isOnGpu } from '../src/runtime/runtime.ts';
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
  const device = isOnGpu(await host.runtime()) ? 'cuda' : 'cpu';
  const written = { ...job, device, batches: batchesOf(job) };
  await writeFile(join(folder, 'job.json'), JSON.stringify(written));
  return runPeer('steps.py', folder);
}

if (values.fixture) {
  const { losses } = await inPyTorch(TINY_STEPS);
  await writeFile('tests/fixtures/training-losses.json', `${JSON.stringify(losses, null, 2)}\n`);
} else {
  const exact = { ...TINY_STEPS, steps: 6, rate: 5e-5 };
  const runtime = await host.runtime();
  // Two passes of 1,024 tokens, as in the product.
  const perPass = ({ lengths }: typeof TINY_STEPS): number => Math.min(lengths.length, 8);
  const sides: Record<string, typeof inPyTorch> = {
    ...(!isOnGpu(runtime) && { int8: (job) => runSteps(runtime, bert, job, perPass(job)) }),
    fp32: (job) => runSteps({ ...runtime, precision: 'fp32' }, bert, job, perPass(job)),
    PyTorch: inPyTorch,
  };
  for (const [name, run] of Object.entries(sides)) {
    console.log(`Losses | ${name} | ${(await run(exact)).losses.map((loss) => loss.toFixed(6))}`);
  }

  const timed = { steps: 8, lengths: Array(16).fill(128), ids: 6000, rate: 5e-5, dropout: 0.1 };
  const paces: Record<string, number[]> = {};
  for (const [name, run] of Object.entries(sides)) {
    // The first steps pay for allocation on every side.
    paces[name] = (await run(timed)).seconds.slice(3).map((taken) => 2048 / taken);
  }
  for (const [name, pace] of Object.entries(paces)) {
    const ratio = (median(pace) / median(paces.PyTorch)).toFixed(2);
    console.log(`Tokens a second at 2,048 a step | ${name} | ${spread(pace, 0)} | ${ratio} times`);
  }
}
await rm(folder, { recursive: true });
