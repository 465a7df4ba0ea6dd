import { useRef, type ReactNode } from 'react';
import { pickedFiles, type GivenFile } from './given-files.ts';

interface Props {
  readonly pick: 'file' | 'files' | 'folder';
  readonly className?: string;
  readonly children: ReactNode;
  readonly onPick: (files: GivenFile[]) => void;
}

export function PickButton({ pick, className, children, onPick }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button
        type="button"
        className={className ?? 'button'}
        onClick={() => input.current?.click()}
      >
        {children}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        multiple={pick === 'files'}
        {...(pick === 'folder' && { webkitdirectory: '' })}
        onChange={({ currentTarget }) => {
          const files = pickedFiles(currentTarget.files ?? []);
          // Otherwise picking the same file again, once it is mended, would raise no event.
          currentTarget.value = '';
          if (files.length > 0) onPick(files);
        }}
      />
    </>
  );
}
