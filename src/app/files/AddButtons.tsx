import type { ReactNode } from 'react';
import { useText } from '../i18n/index.ts';
import type { GivenFile } from './given-files.ts';
import { PickButton } from './PickButton.tsx';
import { takeFiles } from './take-files.ts';

const take = (files: GivenFile[]): void => void takeFiles(() => files);

export function AddButtons({ className }: { readonly className?: string }): ReactNode {
  const text = useText();
  return (
    <>
      <PickButton pick="folder" className={className} onPick={take}>
        {text({ en: 'Add a folder', ja: 'フォルダを追加' })}
      </PickButton>
      <PickButton pick="files" className={className} onPick={take}>
        {text({ en: 'Add files', ja: 'ファイルを追加' })}
      </PickButton>
    </>
  );
}
