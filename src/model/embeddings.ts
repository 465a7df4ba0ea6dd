import { UserError } from '../corpus/problem.ts';
import type { BertConfig } from './bert.ts';
import type { Tensor, Weights } from './weights.ts';

export const WORD_TABLE = 'embeddings.word_embeddings.weight';
export const POSITION_TABLE = 'embeddings.position_embeddings.weight';
export const TYPE_TABLE = 'embeddings.token_type_embeddings.weight';
/** A fine-tuned model stores only the rows of the word table that its corpus used, with their ids. */
export const TRAINED_ROWS = 'embeddings.trained_rows';
export const TRAINED_IDS = 'embeddings.trained_ids';

/** Wanted rows that lie closer together than this are read from the file at once. */
const READ_GAP = 32;

/**
 * The embedding tables, looked up outside the graph. The word table can be most of an encoder's
 * file, so only the rows in use are held.
 */
export class Embeddings {
  private readonly weights: Weights;
  private readonly config: BertConfig;
  private readonly rows = new Map<number, Float32Array>();
  private positions!: Tensor;
  private types!: Tensor;

  private constructor(weights: Weights, config: BertConfig) {
    this.weights = weights;
    this.config = config;
  }

  static async open(weights: Weights, config: BertConfig): Promise<Embeddings> {
    const embeddings = new Embeddings(weights, config);
    embeddings.positions = await weights.read(POSITION_TABLE);
    embeddings.types = await weights.read(TYPE_TABLE);
    if (weights.shapes.has(TRAINED_IDS)) {
      embeddings.useRows((await weights.read(TRAINED_IDS)).data, await weights.read(TRAINED_ROWS));
    }
    return embeddings;
  }

  /** Reads the rows that `sum` will need. */
  async load(sequences: readonly Iterable<number>[]): Promise<void> {
    const { width } = this.config;
    const missing = new Set<number>();
    for (const ids of sequences) for (const id of ids) if (!this.rows.has(id)) missing.add(id);
    const runs: number[][] = [];
    for (const id of Int32Array.from(missing).sort()) {
      if (id >= this.weights.shapes.get(WORD_TABLE)![0]) throw vocabularyMismatch();
      const run = runs.at(-1);
      if (run && id - run[run.length - 1] < READ_GAP) run.push(id);
      else runs.push([id]);
    }
    const read = async (run: number[]): Promise<void> => {
      const rows = await this.weights.readRows(WORD_TABLE, run[0], run[run.length - 1] + 1);
      for (const id of run) {
        this.rows.set(id, rows.slice((id - run[0]) * width, (id - run[0] + 1) * width));
      }
    };
    await Promise.all(runs.map(read));
  }

  /** Writes each token's word, position and type embeddings, summed. */
  sum(ids: ArrayLike<number>, sums: Float32Array): void {
    const { width, firstPosition } = this.config;
    const [positions, types] = [this.positions.data, this.types.data];
    for (let token = 0; token < ids.length; token++) {
      const row = this.rows.get(ids[token])!;
      const position = (firstPosition + token) * width;
      for (let at = 0; at < width; at++) {
        sums[token * width + at] = row[at] + positions[position + at] + types[at];
      }
    }
  }

  /** Gathers the rows of these sequences into one table. Changing the tables changes `sum`. */
  async trainable(sequences: readonly Int32Array[]): Promise<TrainableEmbeddings> {
    const { width, firstPosition } = this.config;
    await this.load(sequences);
    const ids = Float32Array.from(new Set(sequences.flatMap((sequence) => [...sequence]))).sort();
    const table = { shape: [ids.length, width], data: new Float32Array(ids.length * width) };
    ids.forEach((id, row) => table.data.set(this.rows.get(id)!, row * width));
    this.useRows(ids, table);
    const rowOf = new Map(Array.from(ids, (id, row) => [id, row]));
    return {
      ids: { shape: [ids.length], data: ids },
      tables: new Map([
        [TRAINED_ROWS, table],
        [POSITION_TABLE, this.positions],
        [TYPE_TABLE, this.types],
      ]),
      backward(sequence, gradient, gradientOf) {
        const [rows, positions, types] = [TRAINED_ROWS, POSITION_TABLE, TYPE_TABLE].map(gradientOf);
        for (let token = 0; token < sequence.length; token++) {
          const row = rowOf.get(sequence[token])! * width;
          const position = (firstPosition + token) * width;
          for (let at = 0; at < width; at++) {
            const share = gradient[token * width + at];
            rows[row + at] += share;
            positions[position + at] += share;
            types[at] += share;
          }
        }
      },
    };
  }

  private useRows(ids: Float32Array, { data, shape: [, width] }: Tensor): void {
    ids.forEach((id, row) => this.rows.set(id, data.subarray(row * width, (row + 1) * width)));
  }
}

export interface TrainableEmbeddings {
  readonly ids: Tensor;
  readonly tables: ReadonlyMap<string, Tensor>;
  /** Adds the gradient of one sequence's sums to those of the tables. */
  backward(
    ids: Int32Array,
    gradient: Float32Array,
    gradientOf: (table: string) => Float32Array,
  ): void;
}

function vocabularyMismatch(): UserError {
  return new UserError({
    en: "The tokenizer has more subwords than the encoder's weights. They are from different models.",
    ja: 'トークナイザーの語彙がエンコーダーの重みより多く、同じモデルのものではありません。',
  });
}
