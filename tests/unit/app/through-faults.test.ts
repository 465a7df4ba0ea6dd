import { expect, test } from 'vitest';
import { throughFaults } from '../../../src/app/jobs/through-faults.ts';
import { WorkerFault } from '../../../src/workers/client.ts';

/** Each attempt reports its steps, such as `a1` for 1 done in stage a, and fails unless it ends in `!`. */
async function attemptsMade(attempts, fault: Error = new WorkerFault('lost')) {
  let made = 0;
  await throughFaults(async (onProgress) => {
    const attempt = attempts[made++];
    for (const [, en, done] of attempt.matchAll(/(\w)(\d)/g)) {
      onProgress({ stage: { en }, done: Number(done) });
    }
    if (!attempt.endsWith('!')) throw fault;
  }).catch((error) => expect(error).toBe(fault));
  return made;
}

test.each([
  ['goes on while it gets further', ['a1', 'a2', 'a2 b0', 'a2 b1 !'], 4],
  ['tries again after a fault at the start', ['', 'a1 !'], 2],
  ['stops where it failed before', ['a1 b3', 'a1 b3', '!'], 2],
  ['stops short of that too', ['a1 b3', 'a1 b2', '!'], 2],
])('a job %s', async (_, attempts, made) => expect(await attemptsMade(attempts)).toBe(made));

test('an error that is no fault of the worker is not tried again', async () => {
  expect(await attemptsMade(['a1', '!'], new Error('cancelled'))).toBe(1);
});
