/** node bench/kills.ts [KILLS] [SEED], after a build. It fails at the first loss. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { killRepeatedly } from '../tests/e2e/kills.ts';
import { whileServing } from './built-app.ts';

const [kills = 50, seed = 1] = process.argv.slice(2).map(Number);
const folder = await mkdtemp(join(tmpdir(), 'shinra-kills-'));
const totals = {};

await whileServing(async (url) => {
  for await (const outcome of killRepeatedly({ url, folder, kills, seed })) {
    console.error(JSON.stringify(outcome));
    const total = (totals[outcome.activity] ??= { kills: 0, midway: 0, 'saved edits': 0 });
    total.kills++;
    total.midway += Number(outcome.isMidway);
    total['saved edits'] += outcome.saved;
  }
});
console.table(totals);
console.log('No saved edit was lost, and no page or model was half written.');
await rm(folder, { recursive: true });
