import type { Problem } from '../corpus/problem.ts';
import type { JobControl, Progress } from '../jobs/job.ts';

/** Milliseconds between updates: often on a screen, seldom in a log. */
const INTERVAL = process.stderr.isTTY ? 100 : 10_000;
const CLEAR_LINE = process.stderr.isTTY ? '\r\x1b[K' : '';
const PROBLEMS_SHOWN = 100;

/** Names and quotes come from files, and must not command the terminal or reorder its line. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Bidi_Control}]/gu,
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

/** Tells problems as they come, up to a limit. `end` says how many more there were. */
export function problemLog(): { add(problem: Problem): void; end(): void } {
  let count = 0;
  return {
    add(problem): void {
      if (++count <= PROBLEMS_SHOWN) warn(describeProblem(problem));
    },
    end(): void {
      if (count > PROBLEMS_SHOWN) warn(`…and ${count - PROBLEMS_SHOWN} more.`);
    },
  };
}

export function warnProblems(problems: readonly Problem[]): void {
  const log = problemLog();
  for (const problem of problems) log.add(problem);
  log.end();
}

/** Progress on standard error. Without a signal, Ctrl-C simply ends the process. */
export function terminalControl(signal = new AbortController().signal): JobControl {
  let current = { stage: '', since: 0, doneThen: 0 };
  let shownAt = 0;
  return {
    signal,
    report({ stage, done, total, curve }): void {
      if (done === 0 && total === 0) return;
      const now = performance.now();
      if (stage.en !== current.stage) current = { stage: stage.en, since: now, doneThen: done };
      else if (now - shownAt < INTERVAL) return;
      shownAt = now;
      const seconds = ((now - current.since) / 1000 / (done - current.doneThen)) * (total - done);
      const left = seconds > 0 && seconds < Infinity ? `, ${duration(seconds)} left` : '';
      const line = printable(
        `${stage.en}: ${Math.floor(done)}${total > 0 ? `/${total}` : ''}${learning(curve)}${left}`,
      );
      process.stderr.write(CLEAR_LINE ? CLEAR_LINE + line : `${line}\n`);
    },
  };
}

function learning(curve: Progress['curve'] = []): string {
  const loss = curve.at(-1)?.loss;
  const f1 = curve.findLast((point) => point.f1 !== undefined)?.f1;
  return (
    (loss === undefined ? '' : `, loss ${loss.toFixed(4)}`) +
    (f1 === undefined ? '' : `, validation F1 ${f1.toFixed(3)}`)
  );
}

function duration(seconds: number): string {
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
