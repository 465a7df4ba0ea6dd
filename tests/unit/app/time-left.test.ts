import { expect, test } from 'vitest';
import { timeLeftEstimator } from '../../../src/app/jobs/time-left.ts';

const at = (stage, done) => ({ stage: { en: stage, ja: stage }, done, total: 100 });

test('pages done before a resume do not count towards the pace', () => {
  const timeLeft = timeLeftEstimator();
  expect(timeLeft(at('Predicting', 60), 5)).toBeUndefined();
  expect(timeLeft(at('Predicting', 70), 25)).toBe(60);
});

test('each stage has its own pace', () => {
  const timeLeft = timeLeftEstimator();
  timeLeft(at('Downloading', 0), 0);
  expect(timeLeft(at('Training', 0), 500)).toBeUndefined();
  expect(timeLeft(at('Training', 50), 510)).toBe(10);
});
