/** The one definition of the encoder. BERT and XLM-RoBERTa differ only in where positions start. */
import * as v from 'valibot';
import { UserError } from '../corpus/problem.ts';
import type { Value } from './graph.ts';
import type { Kernels } from './kernels.ts';
import { gelu } from './operations.ts';

/** What an encoder's cost depends on. */
export interface BertShape {
  readonly width: number;
  readonly layers: number;
  readonly heads: number;
}

export interface BertConfig extends BertShape {
  readonly epsilon: number;
  /** The row of the position table that the first token uses. */
  readonly firstPosition: number;
  readonly maxLength: number;
}

/** A part of a model: from token states to token states, with weights whose names share a prefix. */
export interface Block {
  readonly prefix: string;
  /** Blocks of one kind differ only in their weights. */
  readonly kind: string;
  define(kernels: Kernels, states: Value): Value;
}

const size = v.pipe(v.number(), v.integer(), v.minValue(1));
const ConfigFile = v.object({
  model_type: v.optional(v.picklist(['bert', 'xlm-roberta']), 'bert'),
  hidden_act: v.optional(v.literal('gelu')),
  position_embedding_type: v.optional(v.literal('absolute')),
  hidden_size: size,
  num_hidden_layers: size,
  num_attention_heads: size,
  max_position_embeddings: size,
  layer_norm_eps: v.optional(v.number(), 1e-12),
  pad_token_id: v.nullish(v.number(), 1),
});

/** Takes the content of Hugging Face's `config.json`. */
export function readBertConfig(json: unknown): BertConfig {
  const parsed = v.safeParse(ConfigFile, json);
  if (!parsed.success) {
    const cause = `${v.getDotPath(parsed.issues[0])}: ${parsed.issues[0].received}`;
    throw new UserError({
      en: `config.json is not that of a BERT or XLM-RoBERTa encoder (${cause}).`,
      ja: `config.json が BERT または XLM-RoBERTa のものではありません（${cause}）。`,
    });
  }
  const file = parsed.output;
  const firstPosition = file.model_type === 'bert' ? 0 : file.pad_token_id + 1;
  return {
    width: file.hidden_size,
    layers: file.num_hidden_layers,
    heads: file.num_attention_heads,
    epsilon: file.layer_norm_eps,
    firstPosition,
    maxLength: file.max_position_embeddings - firstPosition,
  };
}

/** The encoder after its embedding tables, which are looked up outside the graph. */
export function bertBlocks(config: BertConfig): Block[] {
  const embeddings: Block = {
    prefix: 'embeddings.',
    kind: 'embeddings',
    define: (kernels, sums) =>
      kernels.dropout(
        kernels.normalize(sums, undefined, 'embeddings.LayerNorm', config.epsilon),
        'embeddings',
      ),
  };
  const layers = Array.from({ length: config.layers }, (_, layer) =>
    bertLayer(config, `encoder.layer.${layer}.`),
  );
  return [embeddings, ...layers];
}

function bertLayer({ heads, width, epsilon }: BertConfig, prefix: string): Block {
  const define: Block['define'] = (kernels, states) => {
    const close = (x: Value, residual: Value, name: string): Value => {
      const projected = kernels.dropout(kernels.linear(x, `${prefix}${name}.dense`), name);
      return kernels.normalize(projected, residual, `${prefix}${name}.LayerNorm`, epsilon);
    };
    const projections = ['query', 'key', 'value'].map((name) =>
      kernels.linear(states, `${prefix}attention.self.${name}`),
    );
    const attended = close(kernels.attend(projections, heads, width), states, 'attention.output');
    const expanded = gelu(kernels.linear(attended, `${prefix}intermediate.dense`));
    return close(expanded, attended, 'output');
  };
  return { prefix, kind: 'layer', define };
}

export function defineBlocks(blocks: readonly Block[], kernels: Kernels, states: Value): Value {
  return blocks.reduce((current, block) => block.define(kernels, current), states);
}
