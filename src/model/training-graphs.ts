import type { Precision, Runtime } from '../runtime/runtime.ts';
import { Session } from '../runtime/session.ts';
import type { Block } from './bert.ts';
import { input, valuesBehind, writeGraph, type Value } from './graph.ts';
import { ATTENTION_BIAS, Kernels } from './kernels.ts';
import { gradients, scale } from './operations.ts';
import type { Weights } from './weights.ts';

/**
 * A block's two passes. Weights are inputs, named without the block's prefix, so one pair of graphs
 * serves every layer and the runtime holds one layer's values at a time.
 */
export interface TrainingGraphs {
  /** From `states`, the weights and the masks to `output` and whatever the backward pass reuses. */
  readonly forward: Session;
  /** From all of those and `gradient` to `gradient.<weight>` and, if asked, `gradient.states`. */
  readonly backward: Session;
  readonly weights: readonly string[];
  /** Each takes a mask named `dropout.<place>`. The browser's runtime has no dropout of its own. */
  readonly dropouts: readonly string[];
}

/** Results that are kept for the backward pass. Computing the others again is faster than copying. */
const KEPT = new Set(['MatMul', 'Add', 'Softmax']);

class TrainingKernels extends Kernels {
  readonly inputs = new Map<string, Value>();
  readonly dropouts: string[] = [];
  private readonly prefix: string;

  constructor(weights: Weights, prefix: string, productPrecision: Precision) {
    super(weights, input(ATTENTION_BIAS));
    this.productPrecision = productPrecision;
    this.prefix = prefix;
  }

  override weight(name: string): Value {
    const local = name.slice(this.prefix.length);
    this.inputs.set(local, input(local, this.shape(name)));
    return this.inputs.get(local)!;
  }

  override dropout(x: Value, place: string): Value {
    this.dropouts.push(place);
    return scale(x, input(`dropout.${place}`));
  }
}

/** The heads' few products gain nothing from int8. */
export async function compileTraining(
  runtime: Runtime,
  block: Block,
  weights: Weights,
  needsStatesGradient: boolean,
): Promise<TrainingGraphs> {
  const kernels = new TrainingKernels(
    weights,
    block.prefix,
    block.kind === 'layer' ? runtime.precision : 'fp32',
  );
  const states = input('states');
  const output = block.define(kernels, states);
  const gradientOf = gradients(output, input('gradient'));
  const sources = [
    ...kernels.inputs,
    ...(needsStatesGradient ? [['states', states] as const] : []),
  ];
  const wanted = new Map(
    sources.map(([name, value]) => [gradientOf.get(value)!, `gradient.${name}`]),
  );

  const forwardValues = valuesBehind([output]);
  const isKept = (value: Value): boolean =>
    forwardValues.has(value) && KEPT.has(value.operator?.type ?? '');
  const reused = [...valuesBehind(wanted.keys(), isKept)].filter(isKept);
  const kept = new Map(reused.map((value, index) => [value, `kept.${index}`]));
  return {
    forward: await Session.create(
      runtime,
      await writeGraph(new Map([[output, 'output'], ...kept])),
    ),
    backward: await Session.create(runtime, await writeGraph(wanted, kept)),
    weights: [...kernels.inputs.keys()],
    dropouts: kernels.dropouts,
  };
}
