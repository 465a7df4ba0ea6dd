import { useState, type ReactNode } from 'react';
import { messageOf, type Message } from '../../corpus/problem.ts';
import { labelOf } from '../../jobs/attributes.ts';
import { checkCategoryName } from '../../jobs/edit-schema.ts';
import { UNSORTED, type Category } from '../../jobs/store.ts';
import { useText } from '../i18n/index.ts';
import { FieldGroup } from '../ui/Fields.tsx';
import styles from './dumps.module.css';

interface Props {
  readonly categories: readonly Category[];
  readonly value: string;
  /** Gives '' while a new category has no usable name. */
  readonly onChange: (name: string) => void;
}

/** One of the user's categories, or the name of a new one. */
export function CategoryField({ categories, value, onChange }: Props): ReactNode {
  const text = useText();
  const offered = categories.filter(({ name, sample }) => !sample && name !== UNSORTED);
  const existing = offered.some(({ name }) => name === value) ? value : '';
  const [typed, setTyped] = useState(existing ? '' : value);
  const label = text({ en: 'Add to category', ja: '追加先のカテゴリ' });
  const { fault } = checked(typed, categories);

  return (
    <>
      <FieldGroup label={label}>
        {offered.length > 0 && (
          <select
            className="field"
            aria-label={label}
            value={existing}
            onChange={({ target }) => onChange(target.value || checked(typed, categories).name)}
          >
            <option value="">{text({ en: 'A new category', ja: '新しいカテゴリ' })}</option>
            {offered.map((category) => (
              <option key={category.name} value={category.name}>
                {labelOf(category)}
              </option>
            ))}
          </select>
        )}
        {!existing && (
          <input
            className={`field ${styles.wide}`}
            aria-label={text({ en: 'Name of the new category', ja: '新しいカテゴリの名前' })}
            aria-invalid={fault !== undefined}
            placeholder={text({
              en: 'Name it, such as Manga artist',
              ja: '名前を入力（例: 漫画家）',
            })}
            required
            value={typed}
            onChange={({ target }) => {
              setTyped(target.value);
              onChange(checked(target.value, categories).name);
            }}
          />
        )}
      </FieldGroup>
      {!existing && fault && (
        <p role="alert" className={styles.fault}>
          {text(fault)}
        </p>
      )}
    </>
  );
}

function checked(typed: string, others: readonly Category[]): { name: string; fault?: Message } {
  try {
    return { name: typed && checkCategoryName(typed, others) };
  } catch (error) {
    return { name: '', fault: messageOf(error) };
  }
}
