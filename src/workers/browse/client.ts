import { wrap, type Remote } from 'comlink';
import { WorkerFault } from '../client.ts';
import type { BrowseApi } from './worker.ts';

export class BrowseClient {
  private readonly worker = new Worker(new URL('./worker.ts', import.meta.url), {
    type: 'module',
    name: 'browse',
  });
  private readonly api = wrap<BrowseApi>(this.worker);
  private queue: Promise<unknown> = Promise.resolve();
  private fault?: WorkerFault;
  private interrupt?: (fault: WorkerFault) => void;

  constructor() {
    this.worker.onerror = (event) => {
      this.fault = WorkerFault.of(event);
      this.interrupt?.(this.fault);
    };
  }

  /**
   * Calls take turns, so no row is read while its page is reported changed. One that is no longer
   * wanted when its turn comes is dropped, and one that is cancelled gives no answer.
   */
  ask<Answer>(
    call: (api: Remote<BrowseApi>) => Promise<Answer>,
    signal?: AbortSignal,
  ): Promise<Answer> {
    const answer = this.queue.then(async () => {
      signal?.throwIfAborted();
      if (this.fault) throw this.fault;
      const value = await new Promise<Answer>((resolve, reject) => {
        this.interrupt = reject;
        call(this.api).then(resolve, reject);
      });
      signal?.throwIfAborted();
      return value;
    });
    this.queue = answer.catch(() => undefined);
    return answer;
  }

  close(): void {
    this.worker.terminate();
  }
}
