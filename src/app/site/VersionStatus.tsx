import { useState, type ReactNode } from 'react';
import { useText } from '../i18n/index.ts';
import { useJobs } from '../jobs/state.ts';
import { useHistory } from '../review/history-state.ts';
import { applyUpdate, useVersion } from './version.ts';

/** Says that the app works offline, or that an update waits. It never acts by itself. */
export function VersionStatus(): ReactNode {
  const text = useText();
  const { worksOffline, update } = useVersion();
  const isBusy = useJobs(({ jobs }) => jobs.length > 0);
  const hasUnsaved = useHistory(({ unsaved }) => unsaved.length > 0);
  const [isHeldUp, setHeldUp] = useState(false);
  if (!update) {
    const offline = { en: 'Works offline', ja: 'オフライン利用可' };
    return worksOffline && <span className="badge">{text(offline)}</span>;
  }
  const apply = async (): Promise<void> => setHeldUp(!(await applyUpdate(update)));
  return (
    <>
      <span className="muted">
        {text(
          isHeldUp
            ? {
                en: 'Close the app’s other tabs first.',
                ja: '先に、このアプリのほかのタブを閉じてください。',
              }
            : { en: 'A new version is ready.', ja: '新しいバージョンがあります。' },
        )}
      </span>
      <button className="button small" disabled={isBusy || hasUnsaved} onClick={() => void apply()}>
        {text({ en: 'Update', ja: '更新する' })}
      </button>
    </>
  );
}
