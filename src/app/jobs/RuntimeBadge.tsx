import type { ReactNode } from 'react';
import type { Message } from '../../corpus/problem.ts';
import type { RuntimeReport } from '../../workers/host.ts';
import { useText } from '../i18n/index.ts';
import { counted } from '../ui/format.ts';
import { useJobs } from './state.ts';

const BACKEND_NAMES = { webgpu: 'WebGPU', wasm: 'WASM', native: 'Native' };

/** What BERT runs on here, once a worker has checked it. */
export function RuntimeBadge(): ReactNode {
  const text = useText();
  const runtime = useJobs((state) => state.runtime);
  if (!runtime) return null;
  return (
    <>
      {runtime.dropped.map(({ name, cause }) => (
        <span key={name + cause} role="alert" className="badge warning" title={cause}>
          {text({
            en: `${BACKEND_NAMES[name]} failed its check and was dropped`,
            ja: `${BACKEND_NAMES[name]} は検算に失敗したため使いません`,
          })}
        </span>
      ))}
      <span className="badge" title={text({ en: 'What the encoder runs on', ja: '実行環境' })}>
        {text(describeRuntime(runtime))}
      </span>
    </>
  );
}

export function describeRuntime({
  name,
  precision,
  threads,
}: Omit<RuntimeReport, 'dropped'>): Message {
  const stem = precision ? `${BACKEND_NAMES[name]} · ${precision}` : BACKEND_NAMES[name];
  if (name === 'webgpu') return { en: stem, ja: stem };
  return { en: `${stem} · ${counted(threads, 'thread')}`, ja: `${stem} · ${threads} スレッド` };
}
