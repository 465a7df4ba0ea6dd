import { useLiveQuery } from 'dexie-react-hooks';
import { useState, type ReactNode } from 'react';
import { labelOf } from '../../jobs/attributes.ts';
import { possibleHeirs, withChange, withLabel } from '../../jobs/edit-schema.ts';
import type { Attribute, Category } from '../../jobs/store.ts';
import { editCategory, removeAttribute } from '../../storage/schema-edits.ts';
import { useText } from '../i18n/index.ts';
import { clearHistory } from '../review/history-state.ts';
import { store } from '../store.ts';
import { ConfirmDelete } from '../ui/ConfirmDelete.tsx';
import { Failure } from '../ui/Failure.tsx';
import { SettledInput } from '../ui/Fields.tsx';
import { counted, formatCount } from '../ui/format.ts';
import { MergeDialog } from './MergeDialog.tsx';
import { useAttempt } from './use-attempt.ts';

interface Props {
  readonly category: Category;
  readonly attribute: Attribute;
}

export function AttributeRow({ category, attribute }: Props): ReactNode {
  const text = useText();
  const { name, description = '', added } = attribute;
  const label = labelOf(attribute);
  const { failure, attempt } = useAttempt();
  const [asking, setAsking] = useState<'merge' | 'delete'>();
  const heirs = possibleHeirs(category, attribute);
  const close = (): void => setAsking(undefined);
  const edit = (change: (old: Category) => Category): void =>
    void attempt(() => editCategory(store, category.name, change));
  const remove = (heir?: Attribute): void => {
    clearHistory();
    void attempt(() => removeAttribute(store, category.name, name, heir?.name));
  };

  return (
    <li aria-label={label}>
      <SettledInput
        key={`name ${label}`}
        lang="ja"
        aria-label={text({ en: 'Name', ja: '名前' })}
        value={label}
        onSettle={(typed) => edit((old) => (typed === label ? old : withLabel(old, name, typed)))}
      />
      <SettledInput
        key={`description ${description}`}
        aria-label={text({ en: 'Description', ja: '説明' })}
        placeholder={text({ en: 'What counts as a value?', ja: '何を値とするか' })}
        title={description}
        value={description}
        onSettle={(typed) =>
          edit((old) => withChange(old, name, { description: typed || undefined }))
        }
      />
      <div>
        <button
          className="button quiet small"
          disabled={heirs.length === 0}
          onClick={() => setAsking('merge')}
        >
          {text({ en: 'Merge…', ja: '統合…' })}
        </button>
        {added && (
          <button className="button quiet small" onClick={() => setAsking('delete')}>
            {text({ en: 'Delete…', ja: '削除…' })}
          </button>
        )}
      </div>
      <AttributeNotes category={category} attribute={attribute} />
      <Failure cause={failure} />
      {asking === 'merge' && (
        <MergeDialog from={attribute} heirs={heirs} onMerge={remove} onClose={close}>
          <p>
            {text({
              en: `Every label, correction and suggestion of ${label} becomes the other attribute’s.`,
              ja: `「${label}」のラベル、修正、候補は、すべて統合先の属性のものになります。`,
            })}
          </p>
          {!added && (
            <p className="notice warning">
              {text({
                en: `SHINRA scores ${name} by itself, and your submission will have no values for it.`,
                ja: `森羅では「${name}」を別の属性として採点しますが、提出ファイルにはその値がなくなります。`,
              })}
            </p>
          )}
        </MergeDialog>
      )}
      {asking === 'delete' && (
        <DeleteDialog {...{ category, attribute }} onDelete={remove} onClose={close} />
      )}
    </li>
  );
}

function AttributeNotes({ category, attribute: { name, label, added } }: Props): ReactNode {
  const text = useText();
  const merged = category.attributes.filter(({ mergedInto }) => mergedInto === name).map(labelOf);
  const notes = [
    label !== undefined &&
      !added && { en: `Submitted as ${name}.`, ja: `提出時の名前は「${name}」です。` },
    merged.length > 0 && {
      en: `Includes ${merged.join(', ')}.`,
      ja: `「${merged.join('」「')}」を含みます。`,
    },
  ].filter((note) => note !== false);
  return notes.length > 0 && <p className="muted">{notes.map(text).join(' ')}</p>;
}

interface DeleteProps extends Props {
  readonly onDelete: () => void;
  readonly onClose: () => void;
}

function DeleteDialog({ category, attribute, onDelete, onClose }: DeleteProps): ReactNode {
  const text = useText();
  const spans = useLiveQuery(async () => {
    const decisions = [...(await store.decisionsByPage(category.name)).values()].flat();
    return decisions.filter((one) => one.attribute === attribute.name && one.verdict === 'accepted')
      .length;
  }, [category.name, attribute.name]);
  if (spans === undefined) return null;
  const label = labelOf(attribute);
  return (
    <ConfirmDelete
      title={text({ en: `Delete the attribute ${label}?`, ja: `属性「${label}」を削除しますか？` })}
      {...{ onDelete, onClose }}
    >
      <p>
        {text({
          en: `Its suggestions and ${counted(spans, 'span')} that you marked go with it, for good.`,
          ja: `この属性の候補と、あなたが付けたスパン ${formatCount(spans)} 件も削除します。元には戻せません。`,
        })}
      </p>
    </ConfirmDelete>
  );
}
