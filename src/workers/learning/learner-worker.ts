/** The worker that learns and suggests for as long as a category and its model stay the same. */
import { expose } from 'comlink';
import { messageOf, UserError, type Message } from '../../corpus/problem.ts';
import type { Suggestion } from '../../corpus/span.ts';
import { DatabaseStore } from '../../storage/database-store.ts';
import { browserHost, type HostEvent, type HostSettings } from '../host.ts';
import type { Focus, LearnerStatus } from './protocol.ts';
import { LearningSession } from './session.ts';

export interface Assignment extends HostSettings {
  readonly category: string;
  readonly modelId?: string;
  /** The locks that jobs hold while they run. */
  readonly jobLocks: readonly string[];
}

export type LearnerEvent = LearnerStatus | HostEvent;

let session: LearningSession;

const api = {
  /** Ends only if it fails, and then gives the cause. */
  async run(
    assignment: Assignment,
    notify: (event: LearnerEvent) => void,
  ): Promise<Message | void> {
    session = new LearningSession({
      ...assignment,
      store: new DatabaseStore(),
      host: browserHost(assignment, notify),
      report: (change) => void notify(change),
      async isJobRunning() {
        const { held = [] } = await navigator.locks.query();
        return held.some(({ name = '' }) => assignment.jobLocks.includes(name));
      },
    });
    return session.run(new AbortController().signal).catch((error) => {
      if (!(error instanceof UserError)) console.error(error);
      return messageOf(error);
    });
  },

  look: (focus: Focus): void => session.look(focus),
  possibilities: (id: string): Promise<Suggestion[]> => session.possibilities(id),
};

export type LearnerApi = typeof api;

expose(api);
