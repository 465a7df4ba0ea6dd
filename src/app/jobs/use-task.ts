import { useEffect, useMemo, useState } from 'react';
import { messageOf, type Message } from '../../corpus/problem.ts';
import type { Progress } from '../../jobs/job.ts';
import { runTask, type TaskRequest, type TaskResult } from '../../workers/client.ts';
import type { Tasks } from '../../workers/worker.ts';
import { useJobs, useMirror } from './state.ts';

export interface TaskState<Value> {
  readonly value?: Value;
  readonly failure?: Message;
  readonly progress?: Progress;
}

/**
 * Runs a task for one panel, whenever there is a new request, and cancels it when its answer is no
 * longer wanted. The request must keep its identity between renders.
 */
export function useTask<Name extends keyof Tasks>(
  name: Name,
  request: TaskRequest<Name> | undefined,
): TaskState<TaskResult<Name>> {
  const [state, setState] = useState<TaskState<TaskResult<Name>> & { request?: unknown }>({});
  useEffect(() => {
    if (request === undefined) return;
    const controller = new AbortController();
    const { signal } = controller;
    const update = (change: TaskState<TaskResult<Name>>): void => {
      if (signal.aborted) return;
      setState((old) => ({ ...(old.request === request && old), ...change, request }));
    };
    runTask(name, request, {
      signal,
      hubUrl: useMirror.getState().hubUrl,
      onEvent: (event) => ('progress' in event ? update(event) : useJobs.setState(event)),
    }).then(
      (value) => update({ value }),
      (error) => update({ failure: messageOf(error) }),
    );
    return () => controller.abort();
  }, [name, request]);
  return state.request === request ? state : {};
}

/** A request that keeps its identity for as long as its content stays the same. */
export function useSteady<Request>(request: Request): Request {
  const json = JSON.stringify(request);
  return useMemo(() => JSON.parse(json), [json]);
}
