/**
 * Turns a model from elsewhere into a model file, which then needs no download.
 * `findForeignModel` or `fetchClassifier` says what there is, and each request what must be asked.
 */
import { UserError } from '../../corpus/problem.ts';
import type { EncoderFiles } from '../../model/encoder-files.ts';
import type { Checkpoint, Classifier } from '../../model/foreign-files.ts';
import {
  classifierHeads,
  encoderWithin,
  referenceHeads,
  type HeadKind,
} from '../../model/foreign-weights.ts';
import { HEADS_OUTPUT } from '../../model/heads.ts';
import { meaningOf } from '../../model/labels.ts';
import { packModel, type Model } from '../../model/model-file.ts';
import { READY_GRAPH, ReadyGraph } from '../../model/ready-graph.ts';
import { readTensors, refuseLfsPointer, type Tensor } from '../../model/weights.ts';
import type { Host } from '../job.ts';

/** The category that the model will serve. */
interface Destination {
  readonly category: string;
  readonly ene?: string;
}

export interface CheckpointRequest extends Destination {
  /** Gives the configuration and the tokenizer. Any weights in it are ignored. */
  readonly encoder: EncoderFiles;
  /** From `tellHeads`, or from the user. */
  readonly heads: HeadKind;
}

export interface ClassifierRequest extends Destination {
  /** From entity to attribute. An empty name drops the entity, and one left out keeps its own. */
  readonly map?: ReadonlyMap<string, string>;
}

const UNKNOWN_TRAINING = { depth: 'full', trainedOn: { pages: 0, spans: 0 } } as const;

export async function convertCheckpoint(
  { tensors, attributes }: Checkpoint,
  { category, ene, encoder, heads }: CheckpointRequest,
): Promise<Model> {
  const held = await encoderWithin(tensors, encoder);
  return packModel(
    {
      category,
      ene,
      attributes: [...attributes],
      encoder: { name: encoder.name },
      method: { kind: 'reference' },
      importedFrom: 'checkpoint',
      ...UNKNOWN_TRAINING,
    },
    await referenceHeads(tensors, heads),
    held,
  );
}

export async function convertClassifier(
  classifier: Classifier,
  { category, ene, map = new Map() }: ClassifierRequest,
  host: Host,
): Promise<Model> {
  const attributeOf = mapEntities(classifier.entities, map);
  const attributes = [...new Set(attributeOf.values())];
  const labels = classifier.labels.map((name) => {
    const attribute = attributeOf.get(meaningOf(name).entity);
    return attribute ? { name, attribute: attributes.indexOf(attribute) } : { name };
  });
  const open = classifier.weights.endsWith('.onnx') ? fromGraph : fromWeights;
  const { encoder, heads, columns, graphInputs } = await open(classifier, host);
  if (columns !== labels.length) {
    throw new UserError({
      en: `config.json names ${labels.length} labels, but ${classifier.weights} gives ${columns}. They are from different models.`,
      ja: `config.json のラベルは ${labels.length} 個ですが、${classifier.weights} の出力は ${columns} 個です。同じモデルのものではありません。`,
    });
  }
  return packModel(
    {
      category,
      ene,
      attributes,
      encoder: { name: encoder.name },
      method: { kind: 'labels', labels, graphInputs },
      importedFrom: 'classifier',
      ...UNKNOWN_TRAINING,
    },
    heads,
    encoder,
  );
}

/** The entities that are kept, each with its attribute. */
function mapEntities(
  entities: readonly string[],
  map: ReadonlyMap<string, string>,
): Map<string | undefined, string> {
  const unknown = [...map.keys()].find((entity) => !entities.includes(entity));
  if (unknown !== undefined) {
    throw new UserError({
      en: `The model has no label ${unknown}. Its labels are ${entities.join(', ')}.`,
      ja: `このモデルにラベル ${unknown} はありません。ラベルは ${entities.join('、')} です。`,
    });
  }
  const pairs = entities.map((entity) => [entity, (map.get(entity) ?? entity).trim()] as const);
  const kept = new Map(pairs.filter(([, attribute]) => attribute));
  if (kept.size > 0) return kept;
  throw new UserError({
    en: 'Every label is dropped. Give at least one an attribute.',
    ja: 'すべてのラベルが除外されています。少なくとも 1 つに属性を指定してください。',
  });
}

interface Parts {
  readonly encoder: EncoderFiles;
  readonly heads: ReadonlyMap<string, Tensor>;
  /** How many logits a token has. */
  readonly columns: number;
  readonly graphInputs?: string[];
}

async function fromWeights({ name, files, weights }: Classifier): Promise<Parts> {
  const tensors = await readTensors(weights, files.get(weights)!);
  const encoder = await encoderWithin(tensors, { name, files });
  const heads = await classifierHeads(tensors);
  return { encoder, heads, columns: heads.get(`${HEADS_OUTPUT}.bias`)!.data.length };
}

/** Only running a graph shows whether it works. */
async function fromGraph({ name, files, weights }: Classifier, host: Host): Promise<Parts> {
  await refuseLfsPointer(files.get(weights)!);
  const held = new Map(
    Array.from(files, ([path, file]) => [path === weights ? READY_GRAPH : path, file]),
  );
  const graph = await ReadyGraph.open(await host.runtime(), files.get(weights)!);
  try {
    const ids = Int32Array.of(0, 1, 2);
    let columns = 0;
    for await (const [, logits] of graph.run([{ ids }])) columns = logits.length / ids.length;
    return {
      encoder: { name, files: held },
      heads: new Map(),
      columns,
      graphInputs: [...graph.inputNames],
    };
  } finally {
    await graph.release();
  }
}
