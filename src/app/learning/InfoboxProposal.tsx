import type { ReactNode } from 'react';
import type { Category } from '../../jobs/store.ts';
import { useText } from '../i18n/index.ts';
import { Section } from '../ui/Section.tsx';
import { RowMapping } from './RowMapping.tsx';

export function InfoboxProposal({ category }: { readonly category: Category }): ReactNode {
  const text = useText();
  return (
    <Section title={text({ en: 'Infobox rows', ja: '基礎情報の行' })}>
      <RowMapping category={category} />
    </Section>
  );
}
