import { spawn } from 'node:child_process';
import { once } from 'node:events';

export interface CommandRun {
  /** Its standard error. */
  readonly said: string;
  readonly seconds: number;
  /** Until it first said that it was predicting. */
  readonly firstSeconds: number;
  readonly peakMemoryBytes: number;
}

/** The peak with all threads, on Linux. `maxRSS` would include the memory of this process. */
const TELL_PEAK = `data:text/javascript,import { isMainThread } from 'node:worker_threads';
  import { readFileSync } from 'node:fs';
  if (isMainThread) process.on('exit', () => console.error(readFileSync('/proc/self/status', 'utf8')));`;

/** Runs the built command. */
export async function runCommand(args: readonly string[]): Promise<CommandRun> {
  const startedAt = performance.now();
  const elapsed = (): number => (performance.now() - startedAt) / 1000;
  const child = spawn(process.execPath, ['--import', TELL_PEAK, 'dist/cli/main.js', ...args], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let [said, firstSeconds] = ['', 0];
  child.stderr.on('data', (chunk) => {
    said += chunk;
    if (!firstSeconds && said.includes('Predicting')) firstSeconds = elapsed();
  });
  const [code] = await once(child, 'close');
  if (code !== 0) throw new Error(said);
  const peakMemoryBytes = 1024 * Number(/VmHWM:\s*(\d+)/.exec(said)![1]);
  return { said, seconds: elapsed(), firstSeconds, peakMemoryBytes };
}
