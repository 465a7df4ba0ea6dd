import { elementCount } from '../formats/safetensors.ts';
import type { Backend, Runtime } from '../runtime/runtime.ts';
import { discard, floats, take, type DeviceTensor, type Feeds } from '../runtime/session.ts';
import type { Batch } from './batch.ts';
import type { BertConfig, Block } from './bert.ts';
import { DropoutMasks } from './dropout.ts';
import type { Bert } from './encoder.ts';
import { ATTENTION_BIAS } from './kernels.ts';
import type { Random } from './random.ts';
import { compileTraining, type TrainingGraphs } from './training-graphs.ts';
import type { Tensor } from './weights.ts';

export interface ForwardPass {
  readonly output: Float32Array;
  /** Hands each weight's gradient to `collect`. Gives that of the input, after the embeddings. */
  backward(
    gradient: Float32Array,
    collect: (name: string, gradient: Float32Array) => void,
  ): Promise<Float32Array | undefined>;
}

/** The blocks that are being trained. A pass uses up the arrays that it is given. */
export class Network {
  /** Changing these changes the next pass. */
  readonly parameters = new Map<string, Tensor>();
  private readonly graphs = new Map<string, TrainingGraphs>();
  private readonly backend: Backend;
  private readonly config: BertConfig;
  private readonly blocks: readonly Block[];
  private readonly masks: DropoutMasks;

  private constructor(backend: Backend, config: BertConfig, blocks: Block[], dropout: number) {
    this.backend = backend;
    this.config = config;
    this.blocks = blocks;
    this.masks = new DropoutMasks(dropout);
  }

  static async open(
    runtime: Runtime,
    { config, weights }: Bert,
    blocks: Block[],
    dropout: number,
  ): Promise<Network> {
    const network = new Network(runtime, config, blocks, dropout);
    for (const block of blocks) {
      const graphs =
        network.graphs.get(block.kind) ??
        (await compileTraining(runtime, block, weights, blocks.length > 1));
      network.graphs.set(block.kind, graphs);
      for (const name of graphs.weights) {
        network.parameters.set(block.prefix + name, await weights.read(block.prefix + name));
      }
    }
    return network;
  }

  /** The output without dropout. */
  async evaluate(batch: Batch, inputs: Float32Array): Promise<Float32Array> {
    let states = floats(this.backend, inputs, batch.shape(this.config.width));
    for (const block of this.blocks) {
      const feeds = { ...this.feeds(block, batch), states };
      const { output, ...kept } = await this.graphs.get(block.kind)!.forward.run(feeds);
      [...Object.values(kept), states].forEach(discard);
      states = output;
    }
    return take(states);
  }

  async forward(batch: Batch, inputs: Float32Array, random: Random): Promise<ForwardPass> {
    let states = floats(this.backend, inputs, batch.shape(this.config.width));
    const tape: { block: Block; feeds: Feeds; kept: Feeds }[] = [];
    for (const block of this.blocks) {
      const feeds = { ...this.feeds(block, batch, random), states };
      const { output, ...kept } = await this.graphs.get(block.kind)!.forward.run(feeds);
      tape.push({ block, feeds, kept: { ...kept, states } });
      states = output;
    }
    const shape = states.dims;
    const backward: ForwardPass['backward'] = async (outputGradient, collect) => {
      let gradient: DeviceTensor | undefined = floats(this.backend, outputGradient, shape);
      for (let step = tape.pop(); step && gradient; step = tape.pop()) {
        const graphs = this.graphs.get(step.block.kind)!;
        const spent: Feeds = { ...step.kept, gradient };
        const results = await graphs.backward.run({ ...step.feeds, ...spent });
        Object.values(spent).forEach(discard);
        for (const name of graphs.weights) {
          collect(step.block.prefix + name, await take(results[`gradient.${name}`]));
        }
        gradient = results['gradient.states'];
      }
      return gradient && take(gradient);
    };
    return { output: await take(states), backward };
  }

  async release(): Promise<void> {
    for (const { forward, backward } of this.graphs.values()) {
      await forward.release();
      await backward.release();
    }
  }

  private feeds(block: Block, batch: Batch, random?: Random): Feeds {
    const { weights, dropouts } = this.graphs.get(block.kind)!;
    const tensors: [string, Tensor][] = [
      [ATTENTION_BIAS, batch.attentionBias()],
      ...weights.map((name): [string, Tensor] => [name, this.parameters.get(block.prefix + name)!]),
      ...dropouts.map((place): [string, Tensor] => [
        `dropout.${place}`,
        random ? this.mask(place, batch, random) : { shape: [1], data: Float32Array.of(1) },
      ]),
    ];
    return Object.fromEntries(
      tensors.map(([name, { data, shape }]) => [name, floats(this.backend, data, shape)]),
    );
  }

  private mask(place: string, batch: Batch, random: Random): Tensor {
    const shape =
      place === 'attention'
        ? [batch.lengths.length, this.config.heads, batch.length, batch.length]
        : batch.shape(this.config.width);
    return { shape, data: this.masks.draw(elementCount(shape), random) };
  }
}
