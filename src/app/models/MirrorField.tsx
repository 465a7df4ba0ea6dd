import type { ReactNode } from 'react';
import { useText } from '../i18n/index.ts';
import { useMirror } from '../jobs/state.ts';
import { Field, SettledInput } from '../ui/Fields.tsx';

export function MirrorField(): ReactNode {
  const text = useText();
  const mirror = useMirror(({ hubUrl }) => hubUrl ?? '');
  return (
    <Field label={text({ en: 'Mirror URL', ja: 'ミラーの URL' })}>
      <SettledInput
        type="url"
        placeholder={text({
          en: 'Optional, in place of Hugging Face',
          ja: 'Hugging Face の代わり（任意）',
        })}
        value={mirror}
        onSettle={(hubUrl) => useMirror.setState({ hubUrl })}
      />
    </Field>
  );
}
