import type { Runtime } from '../runtime/runtime.ts';
import type { BertShape } from './bert.ts';
import { Encoder, type Bert } from './encoder.ts';
import { randomBertWeights } from './random-bert.ts';
import { weightsInMemory } from './weight-views.ts';

const BERT_BASE = { width: 768, layers: 12, heads: 12 };
/** A GPU shows its speed only on a full batch, which would take a slow device many seconds. */
const BATCHES = [[32], [256], Array(4).fill(256), Array(16).fill(256)];
const ENOUGH_MILLISECONDS = 100;

/** One layer of an encoder's shape, which takes as long as a real one and needs no download. */
export function randomLayer(shape: BertShape, maxLength: number): Bert {
  const config = { ...shape, layers: 1, epsilon: 1e-12, firstPosition: 0, maxLength };
  return { config, weights: weightsInMemory(randomBertWeights(config, 1)) };
}

/** The tokens a second at which BERT-base would read here. */
export async function readingSpeed(runtime: Runtime): Promise<number> {
  const encoder = await Encoder.open(runtime, randomLayer(BERT_BASE, 256));
  const time = async (lengths: readonly number[]): Promise<number> => {
    const sequences = lengths.map((length) => ({ ids: new Int32Array(length) }));
    const startedAt = performance.now();
    for await (const output of encoder.run(sequences)) void output;
    return performance.now() - startedAt;
  };
  try {
    let speed = 0;
    for (const lengths of BATCHES) {
      // The first run of each size pays for compiling.
      const milliseconds = Math.min(await time(lengths), await time(lengths));
      const tokens = lengths.length * lengths[0];
      speed = Math.max(speed, (1000 * tokens) / (milliseconds * BERT_BASE.layers));
      if (milliseconds > ENOUGH_MILLISECONDS) break;
    }
    return speed;
  } finally {
    await encoder.release();
  }
}
