import { expect, test } from 'vitest';
import { f1Intervals } from '../../../src/extract/bootstrap.ts';
import { calibrate, suggest } from '../../../src/extract/calibration.ts';
import { countPage } from '../../../src/extract/score.ts';

const attributes = ['common', 'rare'];
const spanAt = (attribute, line) => ({
  attribute: attributes[attribute],
  start: { line, offset: 0 },
  end: { line, offset: 1 },
});

/** `count` proposals of one probability, of which `right` are right, and `missed` other answers. */
function trial(attribute, probability, count, right, missed = 0) {
  const spans = Array.from({ length: count + missed }, (_, line) => spanAt(attribute, line));
  return {
    proposals: spans.slice(0, count).map((span) => ({ span, attribute, probability })),
    answers: [...spans.slice(0, right), ...spans.slice(count)],
  };
}

test('confidences come to match how often a proposal is right', () => {
  const trials = [trial(0, 0.99, 500, 400), trial(0, 0.8, 500, 250)];
  const calibration = calibrate(trials, attributes, 'micro');
  const confidences = trials.map(({ proposals }) => suggest(proposals, calibration)[0].confidence);
  expect(confidences[0]).toBeCloseTo(0.8, 1);
  expect(confidences[1]).toBeCloseTo(0.5, 1);
});

test('aiming at macro-F1 admits the doubtful spans of a weak attribute, and micro-F1 does not', () => {
  const trials = [trial(0, 0.95, 1000, 950), trial(1, 0.3, 60, 18, 30)];
  const kept = (aim) => suggest(trials[1].proposals, calibrate(trials, attributes, aim)).length;
  expect([kept('micro'), kept('macro')]).toEqual([0, 60]);
});

test('the interval of F1 holds the score, and narrows with more pages', () => {
  const pages = (count) =>
    Array.from({ length: count }, (_, page) =>
      countPage({ answers: [spanAt(0, 0)], predicted: [spanAt(0, page % 2)] }),
    );
  const [few, many] = [20, 500].map((count) => f1Intervals(pages(count)).micro);
  expect(few[0]).toBeLessThan(0.35);
  expect(few[1]).toBeGreaterThan(0.65);
  expect(many[0]).toBeCloseTo(0.456, 1);
  expect(many[1]).toBeCloseTo(0.544, 1);
});
