import { useState, type ReactNode } from 'react';
import { attributesInUse } from '../../jobs/attributes.ts';
import { useText } from '../i18n/index.ts';
import { InfoboxProposal } from '../learning/InfoboxProposal.tsx';
import { Failure } from '../ui/Failure.tsx';
import { Section } from '../ui/Section.tsx';
import type { ViewProps } from '../workspace/view-props.ts';
import { AttributeRow } from './AttributeRow.tsx';
import styles from './attributes.module.css';
import { CategorySection } from './CategorySection.tsx';
import { addAttribute } from './edits.ts';
import { useAttempt } from './use-attempt.ts';

const NEW_ATTRIBUTE = { en: 'Name of a new attribute', ja: '新しい属性の名前' };
const SOME = {
  en: 'Descriptions show beside the article. An attribute that you add counts as unreviewed on pages that are already labelled or done.',
  ja: '説明は記事の横に表示されます。追加した属性は、ラベル付きや完了済みのページでは未確認として扱います。',
};
const NONE = {
  en: 'An attribute is something to find on each page, such as a date of birth. Add the first one.',
  ja: '属性は、「生年月日」のように各ページから抜き出す項目です。最初の属性を追加してください。',
};

export function AttributesView({ category }: ViewProps): ReactNode {
  const text = useText();
  const attributes = attributesInUse(category);
  return (
    <main className="view">
      <CategorySection category={category} />
      <Section
        title={text({ en: 'Attributes', ja: '属性' })}
        intro={text(attributes.length > 0 ? SOME : NONE)}
      >
        <AddForm category={category.name} />
        {attributes.length > 0 && (
          <ul className={styles.attributes}>
            {attributes.map((attribute) => (
              <AttributeRow key={attribute.name} category={category} attribute={attribute} />
            ))}
          </ul>
        )}
      </Section>
      <InfoboxProposal category={category} />
    </main>
  );
}

function AddForm({ category }: { readonly category: string }): ReactNode {
  const text = useText();
  const [typed, setTyped] = useState('');
  const { failure, attempt } = useAttempt();
  const add = async (): Promise<void> => {
    // The next name may be typed before this one is stored.
    setTyped('');
    if (!(await attempt(() => addAttribute(category, typed)))) setTyped((next) => next || typed);
  };
  return (
    <form
      className={styles.add}
      onSubmit={(event) => {
        event.preventDefault();
        void add();
      }}
    >
      <input
        className="field"
        aria-label={text(NEW_ATTRIBUTE)}
        placeholder={text(NEW_ATTRIBUTE)}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      <button className="button">{text({ en: 'Add attribute', ja: '属性を追加' })}</button>
      <Failure cause={failure} />
    </form>
  );
}
