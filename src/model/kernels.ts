/**
 * Kernels are the building blocks that a model's definition is written in. One definition gives
 * a standard graph, a training graph or a fused graph, depending on the kernels that it is handed.
 * Token states are [batch, length, width].
 */
import type { Precision } from '../runtime/runtime.ts';
import { apply, cast, constant, input, scalar, type Value } from './graph.ts';
import { quantize } from './int8.ts';
import * as operations from './operations.ts';
import { missingTensor, type Weights } from './weights.ts';

/** Added to the attention scores: 0, or very negative at padding. */
export const ATTENTION_BIAS = 'attention_bias';

/** Standard operators only, all of them differentiable. */
export class Kernels {
  protected readonly weights: Weights;
  protected readonly attentionBias: Value | undefined;
  /** Of a linear layer's matrix products, forward and back. */
  protected productPrecision: Precision = 'fp32';

  constructor(weights: Weights, attentionBias: Value | undefined) {
    this.weights = weights;
    this.attentionBias = attentionBias;
  }

  shape(name: string): readonly number[] {
    const shape = this.weights.shapes.get(name);
    if (!shape) throw missingTensor(name);
    return shape;
  }

  weight(name: string): Value {
    return this.enter(constant(this.shape(name), async () => (await this.weights.read(name)).data));
  }

  /** An fp32 value in the type that these kernels compute in. */
  enter(x: Value): Value {
    return x;
  }

  /** `place` names where it is applied. It does nothing outside training. */
  dropout(x: Value, place: string): Value;
  dropout(x: Value): Value {
    return x;
  }

  linear(x: Value, name: string): Value {
    const shape = this.shape(`${name}.weight`);
    const projected = operations.project(
      x,
      this.weight(`${name}.weight`),
      shape,
      this.productPrecision,
    );
    return operations.addBias(projected, this.weight(`${name}.bias`), shape[0]);
  }

  /** Layer normalisation of `x`, plus `residual` if there is one. */
  normalize(x: Value, residual: Value | undefined, name: string, epsilon: number): Value {
    const sum = residual ? operations.add(x, residual) : x;
    return operations.normalize(
      sum,
      this.gainAndBias(name),
      this.shape(`${name}.bias`)[0],
      epsilon,
    );
  }

  attend([query, key, value]: readonly Value[], heads: number, width: number): Value {
    const { multiply, reshape, scale, shift, softmax, transpose } = operations;
    const [joined, split] = [
      [0, 0, width],
      [0, 0, heads, width / heads],
    ];
    const byHead = (x: Value): Value => transpose(reshape(x, joined, split), [0, 2, 1, 3]);
    const queries = byHead(scale(query, this.enter(scalar(Math.sqrt(heads / width)))));
    const scores = multiply(queries, transpose(reshape(key, joined, split), [0, 2, 3, 1]));
    const shares = softmax(this.attentionBias ? shift(scores, this.attentionBias) : scores);
    const context = multiply(this.dropout(shares, 'attention'), byHead(value));
    return reshape(transpose(context, [0, 2, 1, 3]), split, joined);
  }

  protected gainAndBias(name: string): Value[] {
    return [this.weight(`${name}.weight`), this.weight(`${name}.bias`)];
  }
}

/** The runtime converts a constant once, as it opens the graph. */
function narrow(x: Value, precision: Precision): Value {
  return precision === 'fp16' ? cast(x, 'FLOAT16') : x;
}

/** ONNX Runtime's fused operators, for prediction. */
export class FusedKernels extends Kernels {
  private readonly precision: Precision;

  constructor(weights: Weights, precision: Precision, padded: boolean) {
    const bias = padded ? input(ATTENTION_BIAS, ['batch', 1, 1, 'length']) : undefined;
    super(weights, bias && narrow(bias, precision));
    this.precision = precision;
  }

  override enter(x: Value): Value {
    return narrow(x, this.precision);
  }

  /** The reverse of `enter`. */
  leave(x: Value): Value {
    return this.precision === 'fp16' ? cast(x, 'FLOAT') : x;
  }

  override linear(x: Value, name: string): Value {
    if (this.precision !== 'int8') return super.linear(x, name);
    const [outputs, inputs] = this.shape(`${name}.weight`);
    const scales = new Float32Array(outputs);
    return apply('com.microsoft.DynamicQuantizeMatMul', [
      x,
      constant([inputs, outputs], async () =>
        quantize((await this.weights.read(`${name}.weight`)).data, scales),
      ),
      // Constants load in order, so the scales are filled by now.
      constant([outputs], () => scales),
      undefined,
      this.weight(`${name}.bias`),
    ]);
  }

  override normalize(x: Value, residual: Value | undefined, name: string, epsilon: number): Value {
    if (!residual) return super.normalize(x, residual, name, epsilon);
    return apply('com.microsoft.SkipLayerNormalization', [x, residual, ...this.gainAndBias(name)], {
      epsilon: { float: epsilon },
    });
  }

  /** Only WebGPU pads, and its fused attention gives wrong values on some adapters. */
  override attend(projections: readonly Value[], heads: number, width: number): Value {
    if (this.attentionBias) return super.attend(projections, heads, width);
    return apply('com.microsoft.MultiHeadAttention', projections, { num_heads: heads });
  }
}
