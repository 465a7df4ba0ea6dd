import { useState } from 'react';
import { messageOf, type Message } from '../../corpus/problem.ts';

export interface Attempt {
  /** Why the last change was refused. */
  readonly failure?: Message;
  /** Gives whether the change was made. */
  readonly attempt: (change: () => Promise<unknown>) => Promise<boolean>;
}

export function useAttempt(): Attempt {
  const [failure, setFailure] = useState<Message>();
  const attempt: Attempt['attempt'] = async (change) => {
    try {
      await change();
      setFailure(undefined);
      return true;
    } catch (error) {
      setFailure(messageOf(error));
      return false;
    }
  };
  return { failure, attempt };
}
