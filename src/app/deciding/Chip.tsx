import type { ReactNode } from 'react';
import { attributeLabel, attributesInUse } from '../../jobs/attributes.ts';
import type { Category } from '../../jobs/store.ts';
import { attributeHues, hueStyle } from '../review/marks.ts';
import styles from './deciding.module.css';

export function huesOf(category: Category): Map<string, number> {
  return attributeHues(attributesInUse(category).map(({ name }) => name));
}

/** An attribute's name, in its colour. */
export function Chip(props: { category: Category; attribute: string }): ReactNode {
  const { category, attribute } = props;
  return (
    <span className={styles.chip} style={hueStyle(huesOf(category).get(attribute))} lang="ja">
      {attributeLabel(category, attribute)}
    </span>
  );
}
