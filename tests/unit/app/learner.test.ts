import { expect, test, vi } from 'vitest';
import { lookAt, lookAway, useLearner, whenLearnt } from '../../../src/app/learning/learner.ts';

test('a job goes on waiting for the learner when the reviewer leaves the pages', async () => {
  vi.stubGlobal('navigator', { locks: { request: (_name, _options, hold) => hold() } });
  const look = vi.fn();
  lookAt('Tower', { open: '1' });
  useLearner.setState({ api: { look } as never });
  const learnt = whenLearnt('Tower', { signal: new AbortController().signal, report() {} });

  // While a job runs, the learner learns only if that job waits for it.
  lookAway();
  const [focus] = look.mock.lastCall;
  expect([focus.open, focus.isAwaited]).toEqual([undefined, true]);
  useLearner.setState({ learntTurn: focus.turn });
  await learnt;
  expect(look.mock.lastCall[0].isAwaited).toBe(false);
});
