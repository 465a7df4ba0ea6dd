import type { Host, JobControl } from '../../jobs/job.ts';
import type { HubOptions } from '../../model/hub.ts';
import type { DatabaseStore } from '../../storage/database-store.ts';

export interface TaskContext {
  readonly store: DatabaseStore;
  readonly host: Host;
  readonly control: JobControl;
  readonly hub: HubOptions;
  readonly appUrl: string;
}
