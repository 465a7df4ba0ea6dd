import type { ReactNode } from 'react';
import type { Message } from '../corpus/problem.ts';
import { useText } from './i18n/index.ts';
import { useVersion } from './site/version.ts';
import { VersionStatus } from './site/VersionStatus.tsx';
import { Empty } from './ui/Empty.tsx';

/** Stands in place of the whole app, so that no edit is made that could not be saved. */
export function Refusal({ cause }: { readonly cause: Message }): ReactNode {
  const text = useText();
  // A reload alone would bring the same version back.
  const hasUpdate = useVersion(({ update }) => update !== undefined);
  return (
    <Empty
      title={text({ en: 'This tab cannot open your work', ja: 'このタブでは作業内容を開けません' })}
      advice={text(cause)}
    >
      <button className="button primary" onClick={() => location.reload()}>
        {text({ en: 'Reload', ja: '再読み込み' })}
      </button>
      {hasUpdate && <VersionStatus />}
    </Empty>
  );
}
