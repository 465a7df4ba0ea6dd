// Every damaged input gives a result or a clear error, under a cap on time and memory.
// A longer run: FUZZ_CASES=2000 FUZZ_SEED=1000 npx vitest run tests/fuzz
import { fork } from 'node:child_process';
import { afterAll, expect, test } from 'vitest';
import { TARGETS } from './targets.ts';

const CASES = Number(process.env.FUZZ_CASES ?? 60);
const FIRST_SEED = Number(process.env.FUZZ_SEED ?? 1);
/** A guard against hangs: a case takes milliseconds. */
const CASE_SECONDS = Number(process.env.FUZZ_SECONDS ?? 60);
const HEAP_MB = 512;

let child;
afterAll(() => child?.kill('SIGKILL'));

/** The child's next answer. One that dies or hangs is given up. */
function answer(seconds) {
  return new Promise((resolve) => {
    const timer = setTimeout(() => child.kill('SIGKILL'), seconds * 1000);
    const done = (message) => {
      clearTimeout(timer);
      child?.removeAllListeners();
      resolve(message);
    };
    child.on('message', done).on('exit', (code, signal) => {
      child = undefined;
      done({ fault: signal === 'SIGKILL' ? 'hung' : `died, by ${signal ?? `status ${code}`}` });
    });
  });
}

async function faultOf(target, seed) {
  if (!child) {
    const execArgv = [`--max-old-space-size=${HEAP_MB}`];
    child = fork('tests/fuzz/child.ts', { execArgv, stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
    expect(await answer(300), 'tests/fuzz/child.ts starts').toEqual({});
  }
  child.send({ target, seed });
  return (await answer(CASE_SECONDS)).fault;
}

test.for(Object.keys(TARGETS))('damaged %s', { timeout: 0 }, async (target) => {
  const seedsOf = new Map();
  for (let seed = FIRST_SEED; seed < FIRST_SEED + CASES; seed++) {
    const fault = await faultOf(target, seed);
    if (fault) seedsOf.set(fault, [...(seedsOf.get(fault) ?? []), seed]);
  }
  const faults = Array.from(seedsOf, ([fault, seeds]) => `Seeds ${seeds.join(', ')}: ${fault}`);
  expect(faults.length, `\n${faults.join('\n')}\n`).toBe(0);
});
