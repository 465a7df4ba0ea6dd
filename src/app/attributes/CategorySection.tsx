import { useLiveQuery } from 'dexie-react-hooks';
import { useState, type ReactNode } from 'react';
import { labelOf } from '../../jobs/attributes.ts';
import { checkName } from '../../jobs/edit-schema.ts';
import type { Category } from '../../jobs/store.ts';
import { editCategory } from '../../storage/schema-edits.ts';
import { useText } from '../i18n/index.ts';
import { mergeCategory } from '../jobs/categories.ts';
import { store } from '../store.ts';
import { Failure } from '../ui/Failure.tsx';
import { Field, Fields, SettledInput } from '../ui/Fields.tsx';
import { Section } from '../ui/Section.tsx';
import { MergeDialog } from './MergeDialog.tsx';
import { NewCategoryButton } from './NewCategoryButton.tsx';
import { useAttempt } from './use-attempt.ts';

export function CategorySection({ category }: { readonly category: Category }): ReactNode {
  const text = useText();
  const { name, label, description = '' } = category;
  const { failure, attempt } = useAttempt();
  const [isMerging, setMerging] = useState(false);
  const others = (useLiveQuery(() => store.categories()) ?? []).filter((one) => one.name !== name);
  const edit = (change: Parameters<typeof editCategory>[2]): void =>
    void attempt(() => editCategory(store, name, change));
  const rename = (typed: string): void =>
    edit((old, rest) => {
      const checked = typed === labelOf(old) ? typed : checkName(typed, rest);
      return { ...old, label: checked === name ? undefined : checked };
    });

  return (
    <Section
      title={text({ en: 'Category', ja: 'カテゴリ' })}
      actions={
        <>
          <button
            className="button"
            disabled={others.length === 0}
            onClick={() => setMerging(true)}
          >
            {text({ en: 'Merge into another…', ja: 'ほかのカテゴリに統合…' })}
          </button>
          <NewCategoryButton />
        </>
      }
    >
      <Fields>
        <Field label={text({ en: 'Name', ja: '名前' })}>
          <SettledInput key={label} value={labelOf(category)} onSettle={rename} />
        </Field>
        {label !== undefined && (
          <p className="muted">
            {text({
              en: `Its files are still named ${name}.`,
              ja: `ファイル名は ${name} のままです。`,
            })}
          </p>
        )}
        <Field label={text({ en: 'Description', ja: '説明' })}>
          <SettledInput
            key={description}
            value={description}
            onSettle={(typed) => edit((old) => ({ ...old, description: typed || undefined }))}
          />
        </Field>
      </Fields>
      <Failure cause={failure} />
      {isMerging && (
        <MergeDialog
          from={category}
          heirs={others}
          onMerge={(heir) => void mergeCategory(category, heir)}
          onClose={() => setMerging(false)}
        >
          <p>
            {text({
              en: 'Its pages, attributes, labels, corrections and models move there. Attributes of the same name become one, and its pages are submitted under the other’s name.',
              ja: 'ページ、属性、ラベル、修正、モデルを統合先に移します。同じ名前の属性は1つになり、ページは統合先の名前で提出されます。',
            })}
          </p>
        </MergeDialog>
      )}
    </Section>
  );
}
