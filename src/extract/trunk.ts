import { AdamW } from '../model/adamw.ts';
import { Batch, groupByLength } from '../model/batch.ts';
import { bertBlocks, type Block } from '../model/bert.ts';
import { Embeddings, TRAINED_IDS, type TrainableEmbeddings } from '../model/embeddings.ts';
import type { Bert } from '../model/encoder.ts';
import { Network } from '../model/network.ts';
import type { Random } from '../model/random.ts';
import type { Tensor } from '../model/weights.ts';
import type { Runtime } from '../runtime/runtime.ts';
import type { Example } from './examples.ts';
import type { FrozenStates } from './frozen-states.ts';
import { wordRows } from './passages.ts';

interface Sequence {
  readonly ids: Int32Array;
}

export interface TrunkPlan {
  /** Its weights include the heads' first values. */
  readonly bert: Bert;
  readonly heads: Block;
  /** The states to start from, and the layers behind them. Absent when everything is trained. */
  readonly frozen?: { readonly states: Pick<FrozenStates, 'write'>; readonly layers: number };
  readonly dropout: number;
}

const EVALUATION_TOKENS = 1024;

/** Everything between a passage's ids and its logits, while it is being trained. */
export class Trunk {
  readonly parameters: ReadonlyMap<string, Tensor>;
  readonly optimiser: AdamW;
  private readonly network: Network;
  private readonly width: number;
  private readonly writeInput: FrozenStates['write'];
  private readonly tables?: TrainableEmbeddings;

  private constructor(
    network: Network,
    width: number,
    write: FrozenStates['write'],
    tables?: TrainableEmbeddings,
  ) {
    this.network = network;
    this.width = width;
    this.writeInput = write;
    this.tables = tables;
    this.parameters = new Map([...network.parameters, ...(tables?.tables ?? [])]);
    this.optimiser = new AdamW(this.parameters);
  }

  static async open(
    runtime: Runtime,
    { bert, heads, frozen, dropout }: TrunkPlan,
    examples: readonly Sequence[],
  ): Promise<Trunk> {
    const { config, weights } = bert;
    const blocks = [...bertBlocks(config).slice(frozen ? frozen.layers + 1 : 0), heads];
    const network = await Network.open(runtime, bert, blocks, dropout);
    if (frozen) return new Trunk(network, config.width, frozen.states.write.bind(frozen.states));
    const embeddings = await Embeddings.open(weights, config);
    const tables = await embeddings.trainable(examples.map(({ ids }) => ids));
    const write: FrozenStates['write'] = async ({ ids }, sums) => {
      await embeddings.load([ids]);
      embeddings.sum(ids, sums);
    };
    return new Trunk(network, config.width, write, tables);
  }

  /** As `Encoder.run`, with the weights as they are now. */
  async *run<Item extends Sequence>(
    sequences: readonly Item[],
  ): AsyncGenerator<[Item, Float32Array]> {
    for (const group of groupByLength(sequences, EVALUATION_TOKENS)) {
      const { batch, inputs } = await this.batchOf(group);
      const outputs = batch.split(await this.network.evaluate(batch, inputs));
      for (const [index, sequence] of group.entries()) yield [sequence, outputs[index]];
    }
  }

  /** One pass forward and back. `gradientOf` gives the loss's gradient for an example's word logits. */
  async learn(
    examples: readonly Example[],
    gradientOf: (example: Example, logits: Float32Array) => Float32Array,
    random: Random,
  ): Promise<void> {
    const { batch, inputs } = await this.batchOf(examples);
    const pass = await this.network.forward(batch, inputs, random);
    const gradient = new Float32Array(pass.output.length);
    const parts = batch.split(gradient);
    batch.split(pass.output).forEach((output, index) => {
      const example = examples[index];
      const rows = gradientOf(example, wordRows(example, output));
      const columns = output.length / example.ids.length;
      example.firstSubwords.forEach((at, word) => {
        for (let column = 0; column < columns; column++) {
          parts[index][at * columns + column] += rows[word * columns + column];
        }
      });
    });
    const { optimiser, tables } = this;
    const ofInputs = await pass.backward(gradient, (name, part) =>
      optimiser.accumulate(name, part),
    );
    if (!tables || !ofInputs) return;
    batch.split(ofInputs).forEach((part, index) => {
      tables.backward(examples[index].ids, part, (name) => optimiser.gradient(name));
    });
  }

  /** What a model file holds of it. */
  save(): Map<string, Tensor> {
    const tensors = new Map(this.parameters);
    return this.tables ? tensors.set(TRAINED_IDS, this.tables.ids) : tensors;
  }

  release(): Promise<void> {
    return this.network.release();
  }

  private async batchOf(
    group: readonly Sequence[],
  ): Promise<{ batch: Batch; inputs: Float32Array }> {
    const batch = new Batch(group.map(({ ids }) => ids.length));
    const inputs = batch.allocate(this.width);
    await Promise.all(
      batch.split(inputs).map((part, index) => this.writeInput(group[index], part)),
    );
    return { batch, inputs };
  }
}
