/** The few operations that our models are made of, each with its rule for the backward pass. */
import type { Precision } from '../runtime/runtime.ts';
import { apply, applyMany, integers, scalar, valuesBehind, type Value } from './graph.ts';
import { roundedFlippedProduct, roundedProduct } from './int8.ts';

interface Rule {
  readonly sources: readonly Value[];
  /** From the gradient of the result, the gradient of each source. */
  backward(gradient: Value): readonly Value[];
}

const rules = new WeakMap<Value, Rule>();

function differentiable(
  result: Value,
  sources: Rule['sources'],
  backward: Rule['backward'],
): Value {
  rules.set(result, { sources, backward });
  return result;
}

/** Reverse mode: given the gradient of `output`, the gradient of every value behind it. */
export function gradients(output: Value, gradient: Value): ReadonlyMap<Value, Value> {
  const found = new Map([[output, gradient]]);
  for (const value of [...valuesBehind([output])].reverse()) {
    const rule = rules.get(value);
    if (!rule || !found.has(value)) continue;
    rule.backward(found.get(value)!).forEach((share, index) => {
      const earlier = found.get(rule.sources[index]);
      found.set(rule.sources[index], earlier ? plus(earlier, share) : share);
    });
  }
  return found;
}

const plus = (a: Value, b: Value): Value => apply('Add', [a, b]);
const minus = (a: Value, b: Value): Value => apply('Sub', [a, b]);
const times = (a: Value, b: Value): Value => apply('Mul', [a, b]);
const product = (a: Value, b: Value): Value => apply('MatMul', [a, b]);
const alongLast = (type: string, x: Value): Value => apply(type, [x, integers([-1])]);
const asRows = (x: Value, width: number): Value => apply('Reshape', [x, integers([-1, width])]);
const sumOfRows = (x: Value, width: number): Value =>
  apply('ReduceSum', [asRows(x, width), integers([0])], { keepdims: 0 });

/** Both have the same shape. */
export function add(a: Value, b: Value): Value {
  return differentiable(plus(a, b), [a, b], (gradient) => [gradient, gradient]);
}

/** `offset` is fixed and may be broadcast. */
export function shift(x: Value, offset: Value): Value {
  return differentiable(plus(x, offset), [x], (gradient) => [gradient]);
}

/** `factor` is fixed and may be broadcast. */
export function scale(x: Value, factor: Value): Value {
  return differentiable(times(x, factor), [x], (gradient) => [times(gradient, factor)]);
}

export function addBias(x: Value, bias: Value, width: number): Value {
  return differentiable(plus(x, bias), [x, bias], (dy) => [dy, sumOfRows(dy, width)]);
}

/** `weight` is [outputs, inputs], as PyTorch stores it. */
export function project(
  x: Value,
  weight: Value,
  [outputs, inputs]: readonly number[],
  precision: Precision = 'fp32',
): Value {
  const flipped = (matrix: Value): Value => apply('Transpose', [matrix], { perm: [1, 0] });
  const isRounded = precision === 'int8';
  const result = isRounded
    ? roundedFlippedProduct(x, weight, outputs)
    : product(x, flipped(weight));
  return differentiable(result, [x, weight], (gradient) => {
    const [slopes, sources] = [asRows(gradient, outputs), asRows(x, inputs)];
    return isRounded
      ? [roundedProduct(gradient, weight), roundedProduct(flipped(slopes), sources)]
      : [product(gradient, weight), apply('Gemm', [slopes, sources], { transA: 1 })];
  });
}

/** The product of two four-dimensional stacks of matrices. */
export function multiply(a: Value, b: Value): Value {
  const flipped = (x: Value): Value => apply('Transpose', [x], { perm: [0, 1, 3, 2] });
  return differentiable(product(a, b), [a, b], (gradient) => [
    product(gradient, flipped(b)),
    product(flipped(a), gradient),
  ]);
}

export function transpose(x: Value, perm: readonly number[]): Value {
  const inverse = perm.map((_, axis) => perm.indexOf(axis));
  return differentiable(apply('Transpose', [x], { perm }), [x], (gradient) => [
    apply('Transpose', [gradient], { perm: inverse }),
  ]);
}

/** A 0 in either shape keeps that dimension. */
export function reshape(x: Value, from: readonly number[], to: readonly number[]): Value {
  return differentiable(apply('Reshape', [x, integers(to)]), [x], (gradient) => [
    apply('Reshape', [gradient, integers(from)]),
  ]);
}

export function softmax(x: Value): Value {
  const y = apply('Softmax', [x]);
  return differentiable(y, [x], (gradient) => [
    times(y, minus(gradient, alongLast('ReduceSum', times(gradient, y)))),
  ]);
}

export function relu(x: Value): Value {
  const isPositive = apply('Greater', [x, scalar(0)]);
  return differentiable(apply('Relu', [x]), [x], (gradient) => [
    apply('Where', [isPositive, gradient, scalar(0)]),
  ]);
}

export function gelu(x: Value): Value {
  return differentiable(apply('Gelu', [x]), [x], (gradient) => {
    // The slope is Φ(x) + xφ(x), which is (erf(u) + 1) / 2 + u exp(-u²) / √π at u = x / √2.
    const u = times(x, scalar(Math.SQRT1_2));
    const bell = apply('Exp', [minus(scalar(Math.log(2 / Math.sqrt(Math.PI))), times(u, u))]);
    const twiceSlope = plus(plus(apply('Erf', [u]), scalar(1)), times(u, bell));
    return [times(times(gradient, scalar(0.5)), twiceSlope)];
  });
}

export function normalize(
  x: Value,
  [gain, bias]: readonly Value[],
  width: number,
  epsilon: number,
): Value {
  const [y, mean, inverseDeviation] = applyMany(3, 'LayerNormalization', [x, gain, bias], {
    epsilon: { float: epsilon },
  });
  return differentiable(y, [x, gain, bias], (gradient) => {
    const standard = times(minus(x, mean), inverseDeviation);
    const scaled = times(gradient, gain);
    const alongStandard = times(standard, alongLast('ReduceMean', times(scaled, standard)));
    const centred = minus(minus(scaled, alongLast('ReduceMean', scaled)), alongStandard);
    return [
      times(centred, inverseDeviation),
      sumOfRows(times(gradient, standard), width),
      sumOfRows(gradient, width),
    ];
  });
}
