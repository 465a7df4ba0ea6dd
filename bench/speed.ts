// Us beside the peers, from files to finished records, on the same six real Airport pages and cores:
//   npm run build && npm run bench -- [--rounds 3] [--only browser,terminal] [--keep DIR]
// With --keep, the models and the peers' ONNX files stay in DIR for the next run.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { median, spread } from './peers.ts';
import { inBrowser } from './speed/browser.ts';
import { ourEpoch, referenceEpoch } from './speed/epoch.ts';
import { inOnnxRuntime, inPyTorch, inTransformersJs, runReference } from './speed/others.ts';
import { prepareContest, type Contest, type Timing } from './speed/contest.ts';
import { inTerminal, shareOutsideModel } from './speed/terminal.ts';

const RUNNERS: Record<string, (contest: Contest) => Promise<Timing>> = {
  reference: (contest) => inPyTorch(contest, 'page'),
  'reference-article': (contest) => inPyTorch(contest, 'article'),
  onnxruntime: inOnnxRuntime,
  'transformers.js': inTransformersJs,
  browser: (contest) => inBrowser(contest, 'base'),
  'browser-fast': (contest) => inBrowser(contest, 'fast'),
  terminal: (contest) => inTerminal(contest, 'base'),
  'terminal-fast': (contest) => inTerminal(contest, 'fast'),
  'reference-epoch': referenceEpoch,
  epoch: ourEpoch,
};
/** These run only if they are named. */
const ON_GPU: typeof RUNNERS = {
  'reference-cuda': async () => runReference('predict', '--device', 'cuda'),
  'browser-webgpu': (contest) => inBrowser(contest, 'base', 'WebGPU'),
  'terminal-webgpu': (contest) => inTerminal(contest, 'base', '--device', 'webgpu'),
};
const COMPARISONS = [
  ['browser', 'reference', 7],
  ['terminal', 'reference', 50],
  ['browser-fast', 'reference', 25],
  ['terminal-fast', 'reference', 150],
  ['browser-fast', 'transformers.js', 4],
  ['terminal-fast', 'onnxruntime', 2],
  ['epoch', 'reference-epoch', 10],
  ['browser-webgpu', 'reference-cuda', 2],
  ['terminal-webgpu', 'reference-cuda', 2],
] as const;

const { values } = parseArgs({
  options: {
    rounds: { type: 'string', default: '3' },
    only: { type: 'string', default: Object.keys(RUNNERS).join() },
    keep: { type: 'string' },
  },
});
const folder = values.keep ?? mkdtempSync(join(tmpdir(), 'shinra-speed-'));
mkdirSync(folder, { recursive: true });
try {
  const contest = await prepareContest(folder);
  const timings = new Map<string, Timing[]>(values.only.split(',').map((name) => [name, []]));
  // Each round runs everyone, so that a machine's slow spell falls on all alike.
  for (let round = 0; round < Number(values.rounds); round++) {
    for (const [name, rounds] of timings) {
      rounds.push(await { ...RUNNERS, ...ON_GPU }[name](contest));
      console.error(name, JSON.stringify(rounds.at(-1)));
    }
  }
  const paces = (name: string): number[] => timings.get(name)!.map((one) => one.secondsPerPage);
  for (const [name, rounds] of timings) {
    const loading = median(rounds.map(({ loadSeconds }) => loadSeconds)).toFixed(1);
    const peak = (Math.max(...rounds.map((one) => one.peakMemoryBytes)) / 1e9).toFixed(2);
    console.log(`${name} | ${spread(paces(name), 3)} s a page | loading ${loading} s | ${peak} GB`);
    const cold = rounds.flatMap(({ coldSeconds }) => coldSeconds ?? []);
    if (cold.length > 0) console.log(`${name} | loading with an empty cache ${spread(cold, 1)} s`);
  }
  for (const [ours, theirs, target] of COMPARISONS) {
    if (!timings.has(ours) || !timings.has(theirs)) continue;
    const ratio = median(paces(theirs)) / median(paces(ours));
    console.log(`${ours} against ${theirs} | ${ratio.toFixed(1)} times | target ${target}`);
  }
  if (timings.has('terminal')) {
    console.log(`Outside the model | ${(100 * (await shareOutsideModel(contest))).toFixed(1)}%`);
  }
} finally {
  if (!values.keep) rmSync(folder, { recursive: true });
}
