import { execFileSync } from 'node:child_process';

/** Runs a script of bench/peers under `PYTHON`, and gives the JSON that it prints. */
export function runPeer<Result>(script: string, ...args: string[]): Result {
  const python = process.env.PYTHON ?? 'python3';
  return JSON.parse(
    execFileSync(python, [`bench/peers/${script}`, ...args], { stdio: 'pipe' }).toString(),
  );
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** The median, with the least and the greatest. */
export function spread(values: readonly number[], digits = 2): string {
  const [middle, least, greatest] = [median(values), Math.min(...values), Math.max(...values)];
  return `${middle.toFixed(digits)} (${least.toFixed(digits)} to ${greatest.toFixed(digits)})`;
}
