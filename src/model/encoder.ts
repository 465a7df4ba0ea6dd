import { isOnGpu, type Precision, type Runtime } from '../runtime/runtime.ts';
import { floats, Session, take } from '../runtime/session.ts';
import { Batch, groupByLength } from './batch.ts';
import { bertBlocks, defineBlocks, type BertConfig, type Block } from './bert.ts';
import { Embeddings } from './embeddings.ts';
import { input, writeGraph } from './graph.ts';
import { ATTENTION_BIAS, FusedKernels } from './kernels.ts';
import type { Weights } from './weights.ts';

export interface Bert {
  readonly config: BertConfig;
  readonly weights: Weights;
}

/** Keeps a GPU busy, with an attention matrix that fits its smallest buffers. */
const GPU_BATCH_TOKENS = 4096;

type Compile = (precision: Precision) => Promise<Session[]>;

/** Runs an encoder that is not being trained, at the runtime's precision. */
export class Encoder {
  private readonly runtime: Runtime;
  private readonly width: number;
  private readonly embeddings: Embeddings;
  private readonly compile: Compile;
  private readonly sessions = new Map<Precision, readonly Session[]>();

  private constructor(runtime: Runtime, width: number, embeddings: Embeddings, compile: Compile) {
    this.runtime = runtime;
    this.width = width;
    this.embeddings = embeddings;
    this.compile = compile;
  }

  /** The output is that of `heads`, or without them the token states after `layers` layers. */
  static async open(
    runtime: Runtime,
    { config, weights }: Bert,
    { layers = config.layers, heads }: { layers?: number; heads?: Block } = {},
  ): Promise<Encoder> {
    const sessionOf = async (blocks: Block[], kernels: FusedKernels): Promise<Session> => {
      const states = kernels.enter(input('states', ['batch', 'length', config.width]));
      const output = kernels.leave(defineBlocks(blocks, kernels, states));
      return Session.create(runtime, await writeGraph(new Map([[output, 'output']])));
    };
    const blocks = bertBlocks(config).slice(0, layers + 1);
    const compile: Compile = async (precision) => [
      await sessionOf(blocks, new FusedKernels(weights, precision, isOnGpu(runtime))),
      ...(heads ? [await sessionOf([heads], new FusedKernels(weights, 'fp32', false))] : []),
    ];
    const embeddings = await Embeddings.open(weights, config);
    const encoder = new Encoder(runtime, config.width, embeddings, compile);
    await encoder.sessionsIn(runtime.precision);
    return encoder;
  }

  /**
   * Gives each sequence with its output, [length, columns], in no fixed order. On a CPU each runs
   * alone: nothing is padded, and no sequence changes another's int8 scale.
   */
  async *run<Sequence extends { readonly ids: Int32Array }>(
    sequences: readonly Sequence[],
  ): AsyncGenerator<[Sequence, Float32Array]> {
    const { runtime, width } = this;
    await this.embeddings.load(sequences.map(({ ids }) => ids));
    for (const group of groupByLength(sequences, isOnGpu(runtime) ? GPU_BATCH_TOKENS : 0)) {
      const batch = new Batch(group.map(({ ids }) => ids.length));
      const sums = batch.allocate(width);
      batch.split(sums).forEach((part, index) => this.embeddings.sum(group[index].ids, part));
      let values = await this.runBatch(batch, sums, runtime.precision);
      // fp16 ends at 65,504, and some encoders' values pass that.
      if (runtime.precision === 'fp16' && !isAllFinite(values)) {
        values = await this.runBatch(batch, sums, 'fp32');
      }
      const outputs = batch.split(values);
      for (const [index, sequence] of group.entries()) yield [sequence, outputs[index]];
    }
  }

  /** Whether a batch had to run again in fp32. */
  get hasOverflowed(): boolean {
    return this.sessions.size > 1;
  }

  async release(): Promise<void> {
    for (const session of [...this.sessions.values()].flat()) await session.release();
  }

  private async runBatch(
    batch: Batch,
    sums: Float32Array,
    precision: Precision,
  ): Promise<Float32Array> {
    const { runtime } = this;
    const bias = isOnGpu(runtime) && batch.attentionBias();
    const mask = bias && { [ATTENTION_BIAS]: floats(runtime, bias.data, bias.shape) };
    let states = floats(runtime, sums, batch.shape(this.width));
    for (const session of await this.sessionsIn(precision)) {
      const { output } = await session.run({ states, ...mask });
      states.dispose();
      states = output;
    }
    return take(states);
  }

  private async sessionsIn(precision: Precision): Promise<readonly Session[]> {
    if (!this.sessions.has(precision)) this.sessions.set(precision, await this.compile(precision));
    return this.sessions.get(precision)!;
  }
}

function isAllFinite(values: Float32Array): boolean {
  for (let at = 0; at < values.length; at++) if (!Number.isFinite(values[at])) return false;
  return true;
}

/** The first layers of an encoder are an encoder too, and a faster one. */
export function firstLayers(bert: Bert, layers = Infinity): Bert {
  return { ...bert, config: { ...bert.config, layers: Math.min(layers, bert.config.layers) } };
}
