import * as v from 'valibot';
import { messageOf, UserError } from '../corpus/problem.ts';
import type { Backend } from '../runtime/runtime.ts';
import { Session, take } from '../runtime/session.ts';

/** Its name among the encoder's files in a model file. */
export const READY_GRAPH = 'model.onnx';

/** What each input holds for a token, when one sequence runs alone. */
const INPUTS = new Map<string, (id: number) => bigint>([
  ['input_ids', (id) => BigInt(id)],
  ['attention_mask', () => 1n],
  ['token_type_ids', () => 0n],
]);
const USUAL_LENGTH = 512;

/** The graph may be of any architecture. RoBERTa's 514 positions hold 512 tokens. */
export function readyGraphLength(config: unknown): number {
  const isStated = v.is(v.object({ max_position_embeddings: v.number() }), config);
  if (!isStated) return USUAL_LENGTH;
  const isRoberta = v.is(
    v.object({ model_type: v.pipe(v.string(), v.regex(/roberta|camembert/)) }),
    config,
  );
  return Math.min(config.max_position_embeddings - (isRoberta ? 2 : 0), USUAL_LENGTH);
}

/** A token classifier that was exported to ONNX elsewhere. It runs as it is, at its own precision. */
export class ReadyGraph {
  private readonly backend: Backend;
  private readonly session: Session;

  private constructor(backend: Backend, session: Session) {
    this.backend = backend;
    this.session = session;
  }

  static async open(backend: Backend, file: Blob): Promise<ReadyGraph> {
    const graph = new Uint8Array(await file.arrayBuffer());
    return new ReadyGraph(backend, await Session.create(backend, graph).catch(refuse));
  }

  get inputNames(): readonly string[] {
    return this.session.inputNames;
  }

  /** As `Encoder.run`: each sequence with its logits, [length, labels]. */
  async *run<Sequence extends { readonly ids: Int32Array }>(
    sequences: readonly Sequence[],
  ): AsyncGenerator<[Sequence, Float32Array]> {
    for (const sequence of sequences)
      yield [sequence, await this.logits(sequence.ids).catch(refuse)];
  }

  release(): Promise<void> {
    return this.session.release();
  }

  private async logits(ids: Int32Array): Promise<Float32Array> {
    const feeds = this.inputNames.map((name) => {
      const valueOf = INPUTS.get(name);
      if (!valueOf) throw new Error(`It takes an unknown input, ${name}.`);
      const values = BigInt64Array.from(Array.from(ids, valueOf));
      return [name, new this.backend.ort.Tensor('int64', values, [1, ids.length])];
    });
    const { logits, ...others } = await this.session.run(Object.fromEntries(feeds));
    for (const other of Object.values(others)) other.dispose();
    if (logits?.type !== 'float32') throw new Error('It has no float32 output named logits.');
    return take(logits);
  }
}

function refuse(cause: unknown): never {
  const { en } = messageOf(cause);
  throw new UserError(
    {
      en: `The ONNX model cannot be run. It must be one whole file, exported for token classification. (${en})`,
      ja: `ONNX モデルを実行できません。トークン分類用に書き出された単一のファイルが必要です。（${en}）`,
    },
    { cause },
  );
}
