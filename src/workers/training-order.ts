/** What the user asks to have trained, and how that becomes a recipe on this device. */
import { DEFAULT_RECIPE, type Recipe } from '../extract/recipe.ts';
import type { Corpus } from '../jobs/corpus.ts';
import type { Host } from '../jobs/job.ts';
import { memoryNeeded, sampleWorkload } from '../jobs/training/plan.ts';
import { readBertConfig, type BertShape } from '../model/bert.ts';
import { CATALOGUE } from '../model/catalogue.ts';
import { CONFIG, neededFiles, type EncoderFiles } from '../model/encoder-files.ts';
import { fetchFiles, type HubOptions } from '../model/hub.ts';
import { LITE, type Depth } from '../model/manifest.ts';
import { readJson } from '../tokenize/description.ts';

export interface TrainingOrder extends Omit<Partial<Recipe>, 'depth'> {
  /** `lite`, a name on the hub, or a folder. */
  readonly encoder: string | EncoderFiles;
  /** `deepest` is `full`, or else the most top layers that fit in memory. */
  readonly depth: Depth | 'deepest';
}

export interface EncoderFacts {
  /** Absent for `lite`. */
  readonly shape?: BertShape;
  /** Absent unless it comes from the hub. */
  readonly downloadBytes?: number;
}

/** What a corpus asks of the memory, and what there is. */
export interface Room {
  readonly attributes: number;
  readonly tokens: number;
  readonly memoryBytes: number;
}

export async function measureRoom(corpus: Corpus, { memoryBytes }: Host): Promise<Room> {
  const { tokens } = await sampleWorkload(corpus);
  return { attributes: corpus.attributes.length, tokens, memoryBytes };
}

/** Downloads no more than `config.json`, and nothing for an encoder in the catalogue. */
export async function describeEncoder(
  { encoder, layers = Infinity }: Pick<TrainingOrder, 'encoder' | 'layers'>,
  hub: HubOptions,
): Promise<EncoderFacts> {
  const { shape, downloadBytes } = await describeWhole(encoder, hub);
  return { shape: shape && { ...shape, layers: Math.min(shape.layers, layers) }, downloadBytes };
}

async function describeWhole(
  encoder: TrainingOrder['encoder'],
  hub: HubOptions,
): Promise<EncoderFacts> {
  if (encoder === LITE) return {};
  if (typeof encoder !== 'string') {
    neededFiles(encoder.files);
    return { shape: await readShape(encoder.files) };
  }
  const listed = CATALOGUE.find(({ name }) => name === encoder);
  if (listed) return { shape: listed.shape, downloadBytes: listed.megabytes * 1e6 };

  let downloadBytes = 0;
  const choose = (available: ReadonlyMap<string, unknown>): { settings: string[] } => {
    const { settings, weights } = neededFiles(available);
    for (const path of [...settings, weights]) {
      downloadBytes += (available.get(path) as { size: number }).size;
    }
    return { settings: [CONFIG] };
  };
  const { files } = await fetchFiles(encoder, { choose, check: readShape }, hub);
  return { shape: await readShape(files), downloadBytes };
}

async function readShape(files: EncoderFiles['files']): Promise<BertShape> {
  return readBertConfig(await readJson(files, CONFIG));
}

/** If not even one layer fits, `deepest` is one layer, which is then refused. */
export function settleRecipe(
  order: TrainingOrder,
  shape: BertShape | undefined,
  { attributes, tokens, memoryBytes }: Room,
): Recipe {
  const at = (depth: Depth): Recipe => ({
    ...DEFAULT_RECIPE,
    method: order.method ?? 'crf',
    depth,
  });
  if (order.depth !== 'deepest') return at(order.depth);
  const layers = Array.from({ length: shape!.layers }, (_, nth) => shape!.layers - nth);
  const fits = (recipe: Recipe): boolean =>
    memoryNeeded(recipe, attributes, tokens, shape) <= memoryBytes;
  return [at('full'), ...layers.map(at)].find(fits) ?? at(1);
}
