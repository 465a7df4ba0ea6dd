import type { ReactNode } from 'react';
import type { RuntimeReport } from '../../workers/host.ts';
import { setLanguage, useLanguage, useText } from '../i18n/index.ts';
import { counted, formatDuration } from '../ui/format.ts';
import { ProgressBar } from '../ui/ProgressBar.tsx';
import styles from './StatusBar.module.css';
import { showNote, useJobs, type Job } from './state.ts';

const BACKEND_NAMES = { webgpu: 'WebGPU', wasm: 'WASM', native: 'Native' };

export function StatusBar(): ReactNode {
  const text = useText();
  const other = useLanguage() === 'ja' ? 'en' : 'ja';
  const { jobs, note, runtime } = useJobs();
  return (
    <footer className={styles.footer}>
      {note?.failed && (
        <div role="alert" className={`notice danger ${styles.strip}`}>
          <span>{text(note.text)}</span>
          <button className="button small" onClick={() => showNote(undefined)}>
            {text({ en: 'Dismiss', ja: '閉じる' })}
          </button>
        </div>
      )}
      <div className={styles.bar}>
        <div className={styles.jobs}>
          {jobs.map((job, nth) => (
            <JobRow key={nth} job={job} />
          ))}
          <p role="status">{note && !note.failed && text(note.text)}</p>
        </div>
        {runtime && <RuntimeBadge {...runtime} />}
        <button className="button quiet small" lang={other} onClick={() => setLanguage(other)}>
          {{ en: 'English', ja: '日本語' }[other]}
        </button>
      </div>
    </footer>
  );
}

function JobRow({ job }: { readonly job: Job }): ReactNode {
  const text = useText();
  const language = useLanguage();
  const left = job.secondsLeft === undefined ? '' : formatDuration(job.secondsLeft, language);
  const stage = job.waiting
    ? { en: 'Waiting for another job or tab', ja: 'ほかの処理またはタブの終了を待っています' }
    : (job.progress?.stage ?? { en: 'Starting', ja: '開始しています' });
  return (
    <div className={styles.job} role="group" aria-label={text(job.title)}>
      <strong>{text(job.title)}</strong>
      <ProgressBar progress={job.progress} />
      <button className="button small" onClick={job.cancel}>
        {text({ en: 'Cancel', ja: '中止' })}
      </button>
      <span className="muted">
        {text(stage)}
        {left && text({ en: ` · about ${left} left`, ja: ` · 残り約 ${left}` })}
      </span>
    </div>
  );
}

function RuntimeBadge({ name, precision, threads, dropped }: RuntimeReport): ReactNode {
  const text = useText();
  const cpu = text({ en: counted(threads, 'thread'), ja: `${threads} スレッド` });
  return (
    <>
      {dropped.map(({ name, cause }) => (
        <span key={name + cause} role="alert" className="badge warning" title={cause}>
          {text({
            en: `${BACKEND_NAMES[name]} failed its check and was dropped`,
            ja: `${BACKEND_NAMES[name]} は検算に失敗したため使いません`,
          })}
        </span>
      ))}
      <span className="badge" title={text({ en: 'What the encoder runs on', ja: '実行環境' })}>
        {[BACKEND_NAMES[name], precision, ...(name === 'webgpu' ? [] : [cpu])].join(' · ')}
      </span>
    </>
  );
}
