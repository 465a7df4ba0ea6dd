import { apply, constant, integers, scalar, type Value } from './graph.ts';

/** Seven bits: with eight, processors without VNNI saturate and give wrong products. */
const WEIGHT_STEPS = 63;
/** Keeps a row of zeros, such as padding's gradient, from dividing by zero. */
const LEAST_SCALE = 1e-20;

/** [outputs, inputs] in fp32 to [inputs, outputs] in int8. Fills in one scale for each output. */
export function quantize(weight: Float32Array, scales: Float32Array): Int8Array {
  const outputs = scales.length;
  const inputs = weight.length / outputs;
  const quantized = new Int8Array(weight.length);
  for (let output = 0; output < outputs; output++) {
    const row = output * inputs;
    let largest = LEAST_SCALE;
    for (let at = 0; at < inputs; at++) largest = Math.max(largest, Math.abs(weight[row + at]));
    scales[output] = largest / WEIGHT_STEPS;
    const steps = WEIGHT_STEPS / largest;
    for (let at = 0; at < inputs; at++) {
      quantized[at * outputs + output] = roundToByte(weight[row + at] * steps);
    }
  }
  return quantized;
}

/** `Math.round` for -127 to 127, at a fraction of its cost. */
export function roundToByte(value: number): number {
  return ((value + 128.5) | 0) - 128;
}

/**
 * A matrix product in int8, of values that change from run to run. Gradients differ a thousandfold
 * between tokens, so each row of `a` and each column of `b` has a scale of its own.
 */
export function roundedProduct(a: Value, b: Value): Value {
  const steps = stepsAlong(b, 0);
  const zero = constant([], () => Int8Array.of(0));
  const bytes = apply('QuantizeLinear', [apply('Div', [b, steps]), scalar(1), zero]);
  return timesBytes(a, bytes, steps);
}

/** The same for `b` transposed, which costs less once it is bytes. */
export function roundedFlippedProduct(a: Value, b: Value, rows: number): Value {
  const steps = stepsAlong(b, 1);
  const zeros = constant([rows], () => new Int8Array(rows));
  const bytes = apply('QuantizeLinear', [b, steps, zeros], { axis: 0 });
  return timesBytes(a, apply('Transpose', [bytes], { perm: [1, 0] }), steps);
}

function timesBytes(a: Value, bytes: Value, steps: Value): Value {
  const rowScales = largest(a, -1, 1);
  const rows = apply('Div', [a, rowScales]);
  const product = apply('com.microsoft.DynamicQuantizeMatMul', [rows, bytes, steps]);
  return apply('Mul', [product, rowScales]);
}

function stepsAlong(x: Value, axis: number): Value {
  return apply('Div', [largest(x, axis, 0), scalar(WEIGHT_STEPS)]);
}

function largest(x: Value, axis: number, keepdims: number): Value {
  const most = apply('ReduceMax', [apply('Abs', [x]), integers([axis])], { keepdims });
  return apply('Add', [most, scalar(LEAST_SCALE)]);
}
