import { expect, test } from 'vitest';
import { benchControl, benchHost, crossValidate, foldsOf } from '../../bench/harness.ts';
import { scorePages } from '../../src/extract/score.ts';

test.each(['airport', 'airport-tokenized'])(
  'leaving one page of %s out at a time, lite has a micro-F1 above 0.70',
  async (name) => {
    const results = await crossValidate(
      await foldsOf(name),
      { encoder: 'lite' },
      benchHost(),
      benchControl(),
    );
    expect(scorePages(results).micro.support).toBe(129);
    expect(scorePages(results).micro.f1).toBeGreaterThan(0.7);
  },
);
