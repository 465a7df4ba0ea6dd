// Runs the cases that its parent sends, and answers each with its fault, if it has one.
import { UserError } from '../../src/corpus/problem.ts';
import { seededRandom } from '../../src/model/random.ts';
import { mutator } from './mutate.ts';
import { TARGETS } from './targets.ts';

/** Node's heap limit does not count buffers, so they are watched here. */
const MAX_BUFFER_BYTES = 500e6;

async function faultOf(target, seed) {
  try {
    const problems = (await TARGETS[target](mutator(seededRandom(seed)))) ?? [];
    // An error that is not ours has the same words in both languages.
    const raw = problems.find(({ cause }) => cause.en === cause.ja);
    return raw && `reported as a problem: ${raw.cause.en.slice(0, 200)}`;
  } catch (error) {
    return error instanceof UserError
      ? undefined
      : String(error.stack).split('\n', 4).join('\n').slice(0, 900);
  }
}

process.on('message', async ({ target, seed }) => {
  const before = process.memoryUsage().arrayBuffers;
  const fault = await faultOf(target, seed);
  const bytes = process.memoryUsage().arrayBuffers - before;
  process.send({ fault: fault ?? (bytes > MAX_BUFFER_BYTES ? `took ${bytes} bytes` : undefined) });
});
process.send({});
