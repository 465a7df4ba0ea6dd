import { lazy, Suspense, useState, type ReactNode } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import type { Message } from '../../corpus/problem.ts';
import { setLanguage, useLanguage, useText } from '../i18n/index.ts';
import { VersionStatus } from '../site/VersionStatus.tsx';
import { formatDuration } from '../ui/format.ts';
import { ProgressBar } from '../ui/ProgressBar.tsx';
import { Curves } from './Curves.tsx';
import { EncoderOffer } from './EncoderOffer.tsx';
import { FASTER_WAYS, FasterWaysDialog, LONG_SECONDS } from './FasterWays.tsx';
import { RuntimeBadge } from './RuntimeBadge.tsx';
import styles from './StatusBar.module.css';
import { showNote, useJobs, type Job } from './state.ts';

const BackupButton = lazy(async () => ({
  default: (await import('../backup/BackupButton.tsx')).BackupButton,
}));

export function StatusBar(): ReactNode {
  const text = useText();
  const other = useLanguage() === 'ja' ? 'en' : 'ja';
  const { jobs, note } = useJobs();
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
      <EncoderOffer />
      <div className={styles.bar}>
        <div className={styles.jobs}>
          {jobs.map((job) => (
            <JobRow key={job.id} job={job} />
          ))}
          <p role="status">{note && !note.failed && text(note.text)}</p>
        </div>
        <VersionStatus />
        <RuntimeBadge />
        <ErrorBoundary fallback={null}>
          <Suspense>
            <BackupButton />
          </Suspense>
        </ErrorBoundary>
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
  const [isOffering, setOffering] = useState(false);
  const { title, progress, commands, stopping, secondsLeft } = job;
  const left = secondsLeft === undefined || stopping ? '' : formatDuration(secondsLeft, language);
  return (
    <div className={styles.job} role="group" aria-label={text(title)}>
      <strong>{text(title)}</strong>
      <ProgressBar progress={progress} />
      <button className="button small" disabled={stopping} onClick={job.cancel}>
        {text({ en: 'Cancel', ja: '中止' })}
      </button>
      {commands && (secondsLeft ?? 0) > LONG_SECONDS && (
        <button className="button small" onClick={() => setOffering(true)}>
          {text(FASTER_WAYS)}
        </button>
      )}
      <span className="muted">
        {left && text({ en: `About ${left} left · `, ja: `残り約 ${left} · ` })}
        {text(stageOf(job))}
      </span>
      {progress?.curve && <Curves curve={progress.curve} compact />}
      {commands && isOffering && (
        <FasterWaysDialog commands={commands} onClose={() => setOffering(false)} />
      )}
    </div>
  );
}

function stageOf({ stopping, waiting, progress }: Job): Message {
  if (stopping) return { en: 'Saving and stopping', ja: '保存して停止しています' };
  if (waiting)
    return { en: 'Waiting for another job or tab', ja: 'ほかの処理またはタブの終了を待っています' };
  return progress?.stage ?? { en: 'Starting', ja: '開始しています' };
}
