import { expect, test } from '@playwright/test';
import { killRepeatedly } from './kills.ts';

test('a killed browser loses no saved edit, and leaves no half of a page or a model', async ({
  baseURL,
}) => {
  test.slow();
  const activities = [];
  const run = { url: baseURL, folder: test.info().outputPath(), kills: 3, seed: 1 };
  for await (const { activity, saved } of killRepeatedly(run)) {
    expect(saved).toBeGreaterThan(0);
    activities.push(activity);
  }
  expect(activities).toEqual(['editing', 'importing', 'training']);
});
