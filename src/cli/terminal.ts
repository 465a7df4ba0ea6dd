import type { Problem } from '../corpus/problem.ts';
import type { JobControl } from '../jobs/job.ts';

/** Milliseconds between updates: often on a screen, seldom in a log. */
const INTERVAL = process.stderr.isTTY ? 100 : 10_000;
const CLEAR_LINE = process.stderr.isTTY ? '\r\x1b[K' : '';
const PROBLEMS_SHOWN = 100;

/** Names and quotes come from files, and must not reach the terminal as its control codes. */
export function printable(text: string): string {
  return text.replace(
    /\p{Cc}/gu,
    (code) => `\\u${code.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function warn(text: string): void {
  process.stderr.write(`${CLEAR_LINE}${printable(text)}\n`);
}

export function print(text: string): void {
  clearProgress();
  process.stdout.write(`${printable(text)}\n`);
}

export function clearProgress(): void {
  process.stderr.write(CLEAR_LINE);
}

export function describeProblem({ file, line, cause }: Problem): string {
  return `${file}${line === undefined ? '' : `:${line}`}: ${cause.en}`;
}

export function warnProblems(problems: readonly Problem[]): void {
  for (const problem of problems.slice(0, PROBLEMS_SHOWN)) warn(describeProblem(problem));
  if (problems.length > PROBLEMS_SHOWN) warn(`…and ${problems.length - PROBLEMS_SHOWN} more.`);
}

/** Progress on standard error. Ctrl-C ends the process, so the signal never fires. */
export function terminalControl(): JobControl {
  let current = { stage: '', since: 0, doneThen: 0 };
  let shownAt = 0;
  return {
    signal: new AbortController().signal,
    report({ stage, done, total }): void {
      const now = performance.now();
      if (stage.en !== current.stage) current = { stage: stage.en, since: now, doneThen: done };
      else if (now - shownAt < INTERVAL) return;
      shownAt = now;
      const seconds = ((now - current.since) / 1000 / (done - current.doneThen)) * (total - done);
      const left = seconds > 0 && seconds < Infinity ? `, ${duration(seconds)} left` : '';
      const line = printable(`${stage.en}: ${Math.floor(done)}/${total}${left}`);
      process.stderr.write(CLEAR_LINE ? CLEAR_LINE + line : `${line}\n`);
    },
  };
}

function duration(seconds: number): string {
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
