import { useId, useState, type ReactNode } from 'react';
import { createCategory } from '../../storage/schema-edits.ts';
import { useText } from '../i18n/index.ts';
import { navigate } from '../route.ts';
import { keepStorage, store } from '../store.ts';
import { CANCEL, Dialog } from '../ui/Dialog.tsx';
import { Failure } from '../ui/Failure.tsx';
import { Field, Fields } from '../ui/Fields.tsx';
import { useAttempt } from './use-attempt.ts';

const NEW_CATEGORY = { en: 'New category', ja: '新しいカテゴリ' };

export function NewCategoryButton(): ReactNode {
  const text = useText();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button className="button" onClick={() => setOpen(true)}>
        {text(NEW_CATEGORY)}
      </button>
      {isOpen && <NewCategoryDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function NewCategoryDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const text = useText();
  const formId = useId();
  const [name, setName] = useState('');
  const { failure, attempt } = useAttempt();
  const create = async (): Promise<void> => {
    const category = await createCategory(store, name);
    keepStorage();
    onClose();
    navigate({ category, view: 'attributes' });
  };
  return (
    <Dialog
      title={text(NEW_CATEGORY)}
      onClose={onClose}
      dismiss={CANCEL}
      actions={
        <button className="button primary" form={formId}>
          {text({ en: 'Create', ja: '作成' })}
        </button>
      }
    >
      <p className="muted">
        {text({
          en: 'A category is a kind of page, such as airports or manga artists. Next you name its attributes and drop its pages.',
          ja: 'カテゴリは「空港」「漫画家」のようなページの種類です。作成したら属性を決め、ページをドロップします。',
        })}
      </p>
      <form
        id={formId}
        onSubmit={(event) => {
          event.preventDefault();
          void attempt(create);
        }}
      >
        <Fields>
          <Field label={text({ en: 'Name', ja: '名前' })}>
            <input
              className="field"
              value={name}
              onChange={({ target }) => setName(target.value)}
            />
          </Field>
        </Fields>
      </form>
      <Failure cause={failure} />
    </Dialog>
  );
}
