import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactNode } from 'react';
import {
  changeLearningSettings,
  learningSettings,
  type QueueOrder,
} from '../../storage/learning-rows.ts';
import { useText } from '../i18n/index.ts';
import { store } from '../store.ts';

export function QueueOrderField({ category }: { readonly category: string }): ReactNode {
  const text = useText();
  const settings = useLiveQuery(() => learningSettings(store.db, category), [category]);
  return (
    <select
      className="field"
      aria-label={text({ en: 'Order of pages', ja: 'ページの順序' })}
      value={settings?.order ?? 'id'}
      onChange={({ target }) =>
        void changeLearningSettings(store.db, category, { order: target.value as QueueOrder })
      }
    >
      <option value="id">{text({ en: 'In order of id', ja: 'ID 順' })}</option>
      <option value="learning">
        {text({ en: 'Most to learn first', ja: '学習効果の高い順' })}
      </option>
    </select>
  );
}
