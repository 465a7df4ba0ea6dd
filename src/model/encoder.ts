import { isOnGpu, type Runtime } from '../runtime/runtime.ts';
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

/** Runs an encoder that is not being trained, at the runtime's precision. */
export class Encoder {
  private readonly runtime: Runtime;
  private readonly width: number;
  private readonly embeddings: Embeddings;
  private readonly sessions: readonly Session[];

  private constructor(
    runtime: Runtime,
    width: number,
    embeddings: Embeddings,
    sessions: Session[],
  ) {
    this.runtime = runtime;
    this.width = width;
    this.embeddings = embeddings;
    this.sessions = sessions;
  }

  /** The output is that of `heads`, or without them the token states after `layers` layers. */
  static async open(
    runtime: Runtime,
    { config, weights }: Bert,
    { layers = config.layers, heads }: { layers?: number; heads?: Block } = {},
  ): Promise<Encoder> {
    const padded = isOnGpu(runtime);
    const compile = async (blocks: Block[], kernels: FusedKernels): Promise<Session> => {
      const states = input('states', ['batch', 'length', config.width]);
      const output = defineBlocks(blocks, kernels, states);
      return Session.create(runtime, await writeGraph(new Map([[output, 'output']])));
    };
    const blocks = bertBlocks(config).slice(0, layers + 1);
    const sessions = [await compile(blocks, new FusedKernels(weights, runtime.precision, padded))];
    if (heads) sessions.push(await compile([heads], new FusedKernels(weights, 'fp32', false)));
    return new Encoder(runtime, config.width, await Embeddings.open(weights, config), sessions);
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
    const padded = isOnGpu(runtime);
    for (const group of groupByLength(sequences, padded ? GPU_BATCH_TOKENS : 0)) {
      const batch = new Batch(group.map(({ ids }) => ids.length));
      const sums = batch.allocate(width);
      batch.split(sums).forEach((part, index) => this.embeddings.sum(group[index].ids, part));
      const bias = padded && batch.attentionBias();
      const mask = bias && { [ATTENTION_BIAS]: floats(runtime, bias.data, bias.shape) };
      let states = floats(runtime, sums, batch.shape(width));
      for (const session of this.sessions) {
        const { output } = await session.run({ states, ...mask });
        states.dispose();
        states = output;
      }
      const outputs = batch.split(await take(states));
      for (const [index, sequence] of group.entries()) yield [sequence, outputs[index]];
    }
  }

  async release(): Promise<void> {
    for (const session of this.sessions) await session.release();
  }
}

/** The first layers of an encoder are an encoder too, and a faster one. */
export function firstLayers(bert: Bert, layers = Infinity): Bert {
  return { ...bert, config: { ...bert.config, layers: Math.min(layers, bert.config.layers) } };
}
