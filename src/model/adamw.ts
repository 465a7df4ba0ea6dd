import { free } from '../runtime/session.ts';
import type { Tensor } from './weights.ts';

const MOMENTUM_DECAY = 0.9;
const VARIANCE_DECAY = 0.999;
const EPSILON = 1e-8;
const WEIGHT_DECAY = 0.01;
const MAX_GRADIENT_NORM = 1;

/** AdamW with PyTorch's defaults, with gradient accumulation and clipping. It updates in place. */
export class AdamW {
  /** The running averages, which a checkpoint must hold. */
  readonly state = new Map<string, Tensor>();
  private readonly parameters: ReadonlyMap<string, Tensor>;
  private readonly gradients = new Map<string, Float32Array>();

  constructor(parameters: ReadonlyMap<string, Tensor>) {
    this.parameters = parameters;
    for (const [name, { shape, data }] of parameters) {
      this.state.set(`momentum.${name}`, { shape, data: new Float32Array(data.length) });
      this.state.set(`variance.${name}`, { shape, data: new Float32Array(data.length) });
    }
  }

  /** The gradient gathered for the next step, to be added to. */
  gradient(name: string): Float32Array {
    if (!this.gradients.has(name)) {
      this.gradients.set(name, new Float32Array(this.parameters.get(name)!.data.length));
    }
    return this.gradients.get(name)!;
  }

  /** Takes ownership of `gradient`. */
  accumulate(name: string, gradient: Float32Array): void {
    const total = this.gradients.get(name);
    if (!total) return void this.gradients.set(name, gradient);
    for (let at = 0; at < total.length; at++) total[at] += gradient[at];
    free(gradient);
  }

  /** `step` counts from 1. */
  update(step: number, rateOf: (name: string) => number): void {
    let squares = 0;
    for (const gradient of this.gradients.values()) squares += sumOfSquares(gradient);
    if (!Number.isFinite(squares)) throw new Error('Training gave a gradient that is not finite.');
    const clip = Math.min(1, MAX_GRADIENT_NORM / (Math.sqrt(squares) + 1e-6));
    for (const [name, gradient] of this.gradients) {
      const [momentum, variance] = ['momentum', 'variance'].map(
        (average) => this.state.get(`${average}.${name}`)!.data,
      );
      const weights = this.parameters.get(name)!.data;
      updateWeights(weights, gradient, momentum, variance, clip, rateOf(name), step);
      free(gradient);
    }
    this.gradients.clear();
  }
}

function sumOfSquares(values: Float32Array): number {
  // Two sums, since each addition to one would wait for the last.
  let even = 0;
  let odd = 0;
  const { length } = values;
  for (let at = 1; at < length; at += 2) {
    even += values[at - 1] * values[at - 1];
    odd += values[at] * values[at];
  }
  return even + odd + (length % 2 ? values[length - 1] ** 2 : 0);
}

function updateWeights(
  weights: Float32Array,
  gradient: Float32Array,
  momentum: Float32Array,
  variance: Float32Array,
  clip: number,
  rate: number,
  step: number,
): void {
  const varianceBias = Math.sqrt(1 - VARIANCE_DECAY ** step);
  const stride = (rate * varianceBias) / (1 - MOMENTUM_DECAY ** step);
  const floor = EPSILON * varianceBias;
  const decay = 1 - rate * WEIGHT_DECAY;
  // The loop is a quarter faster with every factor in a local.
  const keptMean = +MOMENTUM_DECAY;
  const keptSquare = +VARIANCE_DECAY;
  const newMean = (1 - keptMean) * clip;
  const newSquare = (1 - keptSquare) * clip * clip;
  const { length } = weights;
  for (let at = 0; at < length; at++) {
    const slope = gradient[at];
    const mean = keptMean * momentum[at] + newMean * slope;
    const square = keptSquare * variance[at] + newSquare * slope * slope;
    momentum[at] = mean;
    variance[at] = square;
    weights[at] = weights[at] * decay - (stride * mean) / (Math.sqrt(square) + floor);
  }
}
