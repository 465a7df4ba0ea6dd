import { Fragment, type ReactNode } from 'react';
import type { SnippetText } from '../../review/snippet.ts';
import { hueStyle } from '../review/marks.ts';
import styles from './snippet.module.css';

interface Props {
  readonly snippet: SnippetText;
  /** The attribute's, from `attributeHues`. */
  readonly hue?: number;
}

/** A span in its context, as running text: it takes the size and the wrapping of its parent. */
export function Snippet({ snippet, hue }: Props): ReactNode {
  const { headings, before, quote, after } = snippet;
  return (
    <span className={styles.snippet} style={hueStyle(hue)} lang="ja">
      {headings.length > 0 && <span className={styles.headings}>{headings.join(' › ')}</span>}
      {withBreaks(before)}
      <mark>{quote}</mark>
      {withBreaks(after)}
    </span>
  );
}

function withBreaks(context: string): ReactNode {
  return context.split('\n').map((line, nth) => (
    <Fragment key={nth}>
      {nth > 0 && <span className={styles.break}> </span>}
      {line}
    </Fragment>
  ));
}
