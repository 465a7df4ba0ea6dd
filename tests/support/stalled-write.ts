// Begins a file and a folder in the given folder, says so, and never ends them.
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { writeFolder } from '../../src/cli/output-folder.ts';
import { writeWhole } from '../../src/cli/output.ts';

let begun = 0;
async function* stalled() {
  yield 'half';
  if (++begun === 2) console.log('begun');
  await setTimeout(600_000);
}

const files = [
  { path: 'html/1.html', content: () => new Blob(['whole']).stream() },
  { path: 'html/2.html', content: stalled },
];
await Promise.all([
  writeWhole(join(process.argv[2], 'model'), stalled()),
  writeFolder(join(process.argv[2], 'corpus'), files, []),
]);
