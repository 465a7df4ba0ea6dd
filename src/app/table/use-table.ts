import { useMemo } from 'react';
import type { Message } from '../../corpus/problem.ts';
import type { BrowseClient } from '../../workers/browse/client.ts';
import type { TableQuery, TableWindow } from '../../workers/browse/table.ts';
import { useAnswer, type Answer, type Question } from '../browse/use-answer.ts';
import type { Browsing } from '../browse/use-browser.ts';

/** While rows are being read, a sorted or filtered table takes them in at this pace. */
const REARRANGE_MS = 800;

/** A new one whenever the table may look different. */
export interface Reading {
  readonly unread: number;
}

/** Reads every row in the background, for sorting and filtering. */
export function useReading({ client, changes }: Browsing): {
  reading?: Reading;
  failure?: Message;
} {
  const question = useMemo((): Question<Reading> | undefined => {
    if (!client || changes === 0) return undefined;
    return async (answer, signal) => {
      for (let unread = Infinity, shownAt = -Infinity; unread > 0;) {
        unread = await client.ask((api) => api.readMore(), signal);
        if (unread > 0 && performance.now() - shownAt < REARRANGE_MS) continue;
        await client.ask((api) => api.rearrange(), signal);
        answer({ unread });
        shownAt = performance.now();
      }
    };
  }, [client, changes]);
  const { value, failure } = useAnswer(question);
  return { reading: value, failure };
}

export function useWindow(
  client: BrowseClient | undefined,
  query: TableQuery,
  [from, to]: readonly [number, number],
  reading: Reading | undefined,
): Answer<TableWindow & { readonly query: TableQuery; readonly reading?: Reading }> {
  return useAnswer(
    useMemo(
      () =>
        client &&
        (async (answer, signal) => {
          const window = await client.ask((api) => api.window(query, from, to), signal);
          answer({ ...window, query, reading });
        }),
      [client, query, from, to, reading],
    ),
  );
}
