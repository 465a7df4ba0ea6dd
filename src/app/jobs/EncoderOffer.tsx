import type { ReactNode } from 'react';
import { useText } from '../i18n/index.ts';
import { startLearner, useLearner } from '../learning/learner.ts';
import type { EncoderName } from '../../workers/host.ts';
import { MirrorField } from '../models/MirrorField.tsx';
import { Fields } from '../ui/Fields.tsx';
import { showNote, startJob, useJobs } from './state.ts';
import styles from './StatusBar.module.css';

/** A model names its encoder, but only the user can ask for the download. */
export function EncoderOffer(): ReactNode {
  const text = useText();
  const missing = useJobs((state) => state.missing);
  if (!missing) return null;
  return (
    <div role="alert" className={`notice warning ${styles.strip} ${styles.offer}`}>
      <span>
        {text({
          en: `This model needs the encoder ${missing.name}, which is not in this browser.`,
          ja: `このモデルにはエンコーダ ${missing.name} が必要ですが、このブラウザにはありません。`,
        })}
      </span>
      <Fields>
        <MirrorField />
      </Fields>
      <button className="button small primary" onClick={() => void download(missing)}>
        {text({ en: 'Download the encoder', ja: 'エンコーダをダウンロード' })}
      </button>
      <button className="button small" onClick={dismiss}>
        {text({ en: 'Not now', ja: 'あとで' })}
      </button>
    </div>
  );
}

function dismiss(): void {
  useJobs.setState({ missing: undefined });
}

async function download(encoder: EncoderName): Promise<void> {
  const { name } = encoder;
  let missing: EncoderName | undefined = encoder;
  await startJob('prediction', { en: `Downloading ${name}`, ja: `${name} の取得` }, async (run) => {
    await run('downloadEncoder', encoder);
    missing = undefined;
    showNote({ text: { en: 'The encoder is ready.', ja: 'エンコーダを準備できました。' } });
    const { category, failure } = useLearner.getState();
    if (category !== undefined && failure) startLearner(category);
  });
  useJobs.setState({ missing });
}
