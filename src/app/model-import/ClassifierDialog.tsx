import { useId, useState, type ReactNode } from 'react';
import type { Category } from '../../jobs/store.ts';
import type { Classifier } from '../../model/foreign-files.ts';
import { useText } from '../i18n/index.ts';
import { Field, Fields } from '../ui/Fields.tsx';
import { ConversionDialog } from './ConversionDialog.tsx';

interface Props {
  readonly category: Category;
  readonly classifier: Classifier;
}

export function ClassifierDialog({ category, classifier }: Props): ReactNode {
  const text = useText();
  const listId = useId();
  const { name, entities } = classifier;
  const known = category.attributes.map((attribute) => attribute.name);
  // A submission must not gain attributes that nobody chose, so only matching names are filled in.
  const [map, setMap] = useState(
    () =>
      new Map(
        entities.map((entity) => [
          entity,
          known.length === 0 || known.includes(entity) ? entity : '',
        ]),
      ),
  );
  const isMapped = [...map.values()].some((attribute) => attribute.trim());
  return (
    <ConversionDialog
      title={text({
        en: `Import ${name} for ${category.name}`,
        ja: `${category.name} に ${name} を読み込む`,
      })}
      task="importClassifier"
      request={isMapped ? { ...classifier, category: category.name, map } : undefined}
    >
      <p className="muted">
        {text({
          en: 'Give each of its labels an attribute: pick one of the category’s, or type a new name. A label left empty is dropped.',
          ja: 'ラベルごとに属性を指定してください。カテゴリの属性から選ぶか、新しい名前を入力します。空欄のラベルは使いません。',
        })}
      </p>
      <Fields>
        {entities.map((entity) => (
          <Field key={entity} label={entity}>
            <input
              className="field"
              list={listId}
              placeholder={text({ en: 'Dropped', ja: '使わない' })}
              value={map.get(entity)}
              onChange={({ target }) => setMap(new Map(map).set(entity, target.value))}
            />
          </Field>
        ))}
      </Fields>
      <datalist id={listId}>
        {known.map((attribute) => (
          <option key={attribute} value={attribute} />
        ))}
      </datalist>
    </ConversionDialog>
  );
}
