import { expose } from 'comlink';
import { messageOf, UserError, type Message } from '../corpus/problem.ts';
import type { Progress } from '../jobs/job.ts';
import { DatabaseStore } from '../storage/database-store.ts';
import { isUnreadable } from './download.ts';
import { browserHost, hubOptions, type HostEvent, type HostSettings } from './host.ts';
import * as tasks from './tasks.ts';

export type Tasks = typeof tasks;

export type TaskEvent = { readonly progress: Progress } | HostEvent;

/** An error loses its class between threads, so it travels as a value. */
export type Outcome =
  { readonly value: unknown } | { readonly failure: Message; readonly isUsers: boolean };

/** Nobody reads progress faster than this. */
const REPORT_INTERVAL_MS = 100;

const LOST_FILE = {
  en: 'A file can no longer be read. It may have been moved or changed since you chose it. Choose it again.',
  ja: 'ファイルを読み込めなくなりました。選択後に移動または変更された可能性があります。選び直してください。',
};

// A worker runs one task.
const controller = new AbortController();
const store = new DatabaseStore();

const api = {
  async run(
    name: keyof Tasks,
    request: unknown,
    settings: HostSettings,
    notify: (event: TaskEvent) => void,
  ): Promise<Outcome> {
    const control = { signal: controller.signal, report: throttled(notify) };
    try {
      const value = await tasks[name](request as never, {
        store,
        host: browserHost(settings, notify),
        control,
        hub: hubOptions(settings.downloads?.hubUrl, control),
        appUrl: settings.appUrl,
      });
      return { value };
    } catch (error) {
      if (error instanceof DOMException && isUnreadable(error)) {
        return { failure: LOST_FILE, isUsers: true };
      }
      const isUsers = error instanceof UserError;
      if (!isUsers && !controller.signal.aborted) console.error(error);
      return { failure: messageOf(error), isUsers };
    }
  },

  cancel: (): void => controller.abort(),
};

function throttled(notify: (event: TaskEvent) => void): (progress: Progress) => void {
  let last = { stage: '', at: 0 };
  return (progress) => {
    const now = { stage: progress.stage.en, at: performance.now() };
    const isMidway = now.stage === last.stage && progress.done !== progress.total;
    if (isMidway && now.at - last.at < REPORT_INTERVAL_MS) return;
    last = now;
    notify({ progress });
  };
}

export type WorkerApi = typeof api;

expose(api);
