import type { ReactNode } from 'react';
import { attributesInUse, labelOf } from '../../jobs/attributes.ts';
import type { Category } from '../../jobs/store.ts';
import { useText } from '../i18n/index.ts';
import { changeParams } from './params.ts';

interface Props {
  readonly category: Category;
  readonly attribute: string | undefined;
}

/** Chooses the address's `attribute`. */
export function AttributeFilter({ category, attribute = '' }: Props): ReactNode {
  const text = useText();
  return (
    <select
      className="field"
      aria-label={text({ en: 'Attribute', ja: '属性' })}
      value={attribute}
      onChange={({ target }) => changeParams({ attribute: target.value })}
    >
      <option value="">{text({ en: 'All attributes', ja: 'すべての属性' })}</option>
      {attributesInUse(category).map((each) => (
        <option key={each.name} value={each.name}>
          {labelOf(each)}
        </option>
      ))}
    </select>
  );
}
