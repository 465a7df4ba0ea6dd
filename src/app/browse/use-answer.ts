import { useEffect, useState } from 'react';
import { messageOf, type Message } from '../../corpus/problem.ts';

/** Gives an answer, or several in turn, until `signal` says that no more are wanted. */
export type Question<Value> = (
  answer: (value: Value) => void,
  signal: AbortSignal,
) => Promise<void>;

export interface Answer<Value> {
  /** An earlier question's, until this one has its first. */
  readonly value?: Value;
  readonly isCurrent: boolean;
  readonly failure?: Message;
}

/** Asks each new question, and cancels the one before. It must keep its identity between renders. */
export function useAnswer<Value>(question: Question<Value> | undefined): Answer<Value> {
  const [state, setState] = useState<{ to?: unknown; value?: Value; failure?: Message }>({});
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    question?.((value) => setState({ to: question, value }), signal).catch((error) => {
      if (!signal.aborted) setState({ to: question, failure: messageOf(error) });
    });
    return () => controller.abort();
  }, [question]);
  const isCurrent = question !== undefined && state.to === question;
  return { value: state.value, isCurrent, failure: isCurrent ? state.failure : undefined };
}
