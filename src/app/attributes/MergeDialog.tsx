import { useState, type ReactNode } from 'react';
import { labelOf } from '../../jobs/attributes.ts';
import type { Attribute, Category } from '../../jobs/store.ts';
import { useText } from '../i18n/index.ts';
import { CANCEL, Dialog } from '../ui/Dialog.tsx';
import { Field, Fields } from '../ui/Fields.tsx';

interface Props<Named> {
  readonly from: Named;
  readonly heirs: readonly Named[];
  /** What the merge does. */
  readonly children: ReactNode;
  readonly onMerge: (heir: Named) => void;
  readonly onClose: () => void;
}

export function MergeDialog<Named extends Attribute | Category>(props: Props<Named>): ReactNode {
  const { from, heirs, children, onMerge, onClose } = props;
  const text = useText();
  const [chosen, setChosen] = useState('');
  const heir = heirs.find(({ name }) => name === chosen);
  return (
    <Dialog
      title={text({ en: `Merge ${labelOf(from)}`, ja: `「${labelOf(from)}」を統合` })}
      onClose={onClose}
      dismiss={CANCEL}
      actions={
        <button
          className="button danger"
          disabled={!heir}
          onClick={() => {
            onClose();
            onMerge(heir!);
          }}
        >
          {text({ en: 'Merge', ja: '統合' })}
        </button>
      }
    >
      <Fields>
        <Field label={text({ en: 'Into', ja: '統合先' })}>
          <select
            className="field"
            value={chosen}
            onChange={({ target }) => setChosen(target.value)}
          >
            <option value="">{text({ en: 'Choose…', ja: '選択してください' })}</option>
            {heirs.map((one) => (
              <option key={one.name} value={one.name}>
                {labelOf(one)}
              </option>
            ))}
          </select>
        </Field>
      </Fields>
      {children}
      <p>{text({ en: 'A merge cannot be undone.', ja: '統合は元に戻せません。' })}</p>
    </Dialog>
  );
}
