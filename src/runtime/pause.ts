/** Short enough for a prompt cancel, long enough that the timer's delay costs about 1%. */
const BUSY_MILLISECONDS = 100;
let pausedAt = 0;

/** Lets a cancel arrive in the middle of a long computation, and throws if one has. */
export async function pause(signal: AbortSignal | undefined): Promise<void> {
  if (!signal) return;
  if (performance.now() - pausedAt > BUSY_MILLISECONDS) {
    await new Promise((resume) => setTimeout(resume));
    pausedAt = performance.now();
  }
  signal.throwIfAborted();
}
