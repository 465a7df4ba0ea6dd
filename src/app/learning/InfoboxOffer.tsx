import { useState, type ReactNode } from 'react';
import { attributesInUse } from '../../jobs/attributes.ts';
import type { Category } from '../../jobs/store.ts';
import { useText } from '../i18n/index.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { RowMapping } from './RowMapping.tsx';

/** The way to a first set of attributes, for as long as a category has none. */
export function InfoboxOffer({ category }: { readonly category: Category }): ReactNode {
  const text = useText();
  const [isOpen, setOpen] = useState(false);
  if (attributesInUse(category).length > 0) return null;
  const close = (): void => setOpen(false);
  return (
    <>
      <button className="button primary small" onClick={() => setOpen(true)}>
        {text({ en: 'Propose attributes', ja: '属性を提案' })}
      </button>
      {isOpen && (
        <Dialog
          title={text({ en: 'Attributes from infobox rows', ja: '基礎情報の行から属性を作る' })}
          onClose={close}
        >
          <RowMapping category={category} onApplied={close} />
        </Dialog>
      )}
    </>
  );
}
