import type { ReactNode } from 'react';
import type { Message } from '../../corpus/problem.ts';
import { useText } from '../i18n/index.ts';

export function Failure({ cause }: { readonly cause: Message | undefined }): ReactNode {
  const text = useText();
  if (!cause) return null;
  return (
    <p role="alert" className="notice danger">
      {text(cause)}
    </p>
  );
}
