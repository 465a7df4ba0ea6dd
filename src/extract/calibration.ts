/** Turns a decoder's probabilities into honest confidences, and chooses which spans to suggest. */
import { compareSpans, spanKey, type Span, type Suggestion } from '../corpus/span.ts';
import type { Calibration } from '../model/manifest.ts';
import { spanOf, type PreparedPage } from './prepare.ts';
import { scorePages, type Scores } from './score.ts';
import type { Candidate } from './tags.ts';

/** The mean of F1 that training aims at. Macro-F1 weighs a rare attribute like a common one. */
export type Aim = 'micro' | 'macro';

/** A candidate, placed in its page's text. */
export interface Proposal extends Candidate {
  readonly span: Span;
}

/** A page's answers, and the proposals of a model that did not train on it. */
export interface Trial {
  readonly answers: readonly Span[];
  readonly proposals: readonly Proposal[];
  /** For each word, what a gate would judge it by. Absent where there can be no gate. */
  readonly promises?: Float32Array;
}

/** How hard the fit is pulled towards changing nothing: about the weight of a dozen spans. */
const PULL = 3;
const ROUNDS = 50;
/** An attribute's own F1 counts as much as the pooled one once it has this many answers. */
const TRUSTED_SUPPORT = 5;
const LEAST_THRESHOLD = 0.1;

export function uncalibrated(attributes: number, threshold = 0.3): Calibration {
  return {
    slope: 1,
    intercepts: Array(attributes).fill(0),
    thresholds: Array(attributes).fill(threshold),
  };
}

/** With one threshold for every attribute. */
export function fromThreshold(calibration: Calibration, threshold: number): Calibration {
  return { ...calibration, thresholds: calibration.thresholds.map(() => threshold) };
}

export function proposalsOf(
  page: PreparedPage,
  candidates: readonly Candidate[],
  attributes: readonly string[],
): Proposal[] {
  return candidates.map((candidate) => ({
    ...candidate,
    span: spanOf(page, candidate, attributes),
  }));
}

export function suggest(proposals: readonly Proposal[], calibration: Calibration): Suggestion[] {
  const { slope, intercepts, thresholds } = calibration;
  return proposals
    .flatMap(({ span, attribute, probability }) => {
      const confidence = sigmoid(slope * logOdds(probability) + intercepts[attribute]);
      return confidence >= thresholds[attribute] ? [{ ...span, confidence }] : [];
    })
    .sort(compareSpans);
}

/** Supplied tokens can share a character, as those of ㈱ do, and so give one span twice. */
export function suggestOnce(
  proposals: readonly Proposal[],
  calibration: Calibration,
): Suggestion[] {
  const distinct = new Map(proposals.map((proposal) => [spanKey(proposal.span), proposal]));
  return suggest([...distinct.values()], calibration);
}

export function scoresOf(trials: readonly Trial[], calibration: Calibration): Scores {
  return scorePages(
    trials.map(({ answers, proposals }) => ({
      answers,
      predicted: suggest(proposals, calibration),
    })),
  );
}

/**
 * Platt scaling with an intercept for each attribute. A span then raises the expected F1 exactly
 * when its confidence exceeds half of that F1: the pooled one for micro, its attribute's for macro.
 */
export function calibrate(
  trials: readonly Trial[],
  attributes: readonly string[],
  aim: Aim,
): Calibration {
  const fitted = { ...uncalibrated(attributes.length), ...fitPlatt(trials, attributes.length) };
  const scores = scoresOf(trials, fitted);
  const thresholds = attributes.map((name) => {
    const own = scores.attributes.find(({ attribute }) => attribute === name);
    const trust = aim === 'macro' && own ? own.support / (own.support + TRUSTED_SUPPORT) : 0;
    const f1 = trust * (own?.f1 ?? 0) + (1 - trust) * scores[aim].f1;
    return Math.max(f1 / 2, LEAST_THRESHOLD);
  });
  return { ...fitted, thresholds };
}

function fitPlatt(trials: readonly Trial[], attributes: number): Omit<Calibration, 'thresholds'> {
  const points = trials.flatMap(({ answers, proposals }) => {
    const right = new Set(answers.map(spanKey));
    return proposals.map(({ span, attribute, probability }) => ({
      attribute,
      odds: logOdds(probability),
      isRight: Number(right.has(spanKey(span))),
    }));
  });
  type Point = (typeof points)[number];
  let [slope, shared] = [1, 0];
  const own: number[] = Array(attributes).fill(0);
  const byAttribute = own.map((_, index) => points.filter(({ attribute }) => attribute === index));
  // One coordinate at a time, with the curvature at its bound of 1/4, so that no step overshoots.
  const step = (among: Point[], input: (point: Point) => number, drift: number): number => {
    let [gradient, curvature] = [PULL * drift, PULL];
    for (const point of among) {
      const error = sigmoid(slope * point.odds + shared + own[point.attribute]) - point.isRight;
      gradient += error * input(point);
      curvature += input(point) ** 2 / 4;
    }
    return gradient / curvature;
  };
  for (let round = 0; round < ROUNDS; round++) {
    slope -= step(points, ({ odds }) => odds, slope - 1);
    shared -= step(points, () => 1, shared);
    byAttribute.forEach((among, index) => (own[index] -= step(among, () => 1, own[index])));
  }
  return { slope, intercepts: own.map((intercept) => intercept + shared) };
}

function logOdds(probability: number): number {
  const bounded = Math.min(Math.max(probability, 1e-6), 1 - 1e-6);
  return Math.log(bounded / (1 - bounded));
}

function sigmoid(odds: number): number {
  return 1 / (1 + Math.exp(-odds));
}
