import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactNode } from 'react';
import { labelOf } from '../../jobs/attributes.ts';
import { useText } from '../i18n/index.ts';
import { store } from '../store.ts';
import styles from './submission.module.css';

interface Props {
  readonly chosen: readonly string[];
  readonly onChoose: (names: readonly string[]) => void;
}

/** Which categories to write. It shows only where there are several. */
export function CategoryPicker({ chosen, onChoose }: Props): ReactNode {
  const text = useText();
  const categories = useLiveQuery(() => store.categories()) ?? [];
  if (categories.length < 2) return null;
  const names = categories.map(({ name }) => name);
  const isAll = chosen.length === names.length;
  const toggle = (toggled: string): void =>
    onChoose(names.filter((name) => chosen.includes(name) !== (name === toggled)));

  return (
    <fieldset className={styles.categories}>
      <legend>{text({ en: 'Categories', ja: 'カテゴリ' })}</legend>
      <div>
        {categories.map((category) => (
          <label key={category.name}>
            <input
              type="checkbox"
              checked={chosen.includes(category.name)}
              onChange={() => toggle(category.name)}
            />
            {labelOf(category)}
          </label>
        ))}
      </div>
      <button className="button small" onClick={() => onChoose(isAll ? [] : names)}>
        {text(isAll ? { en: 'Clear', ja: 'すべて解除' } : { en: 'Select all', ja: 'すべて選択' })}
      </button>
    </fieldset>
  );
}
