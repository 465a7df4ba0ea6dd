import { useEffect, useState, type ReactNode } from 'react';
import type { Manifest } from '../../model/manifest.ts';
import type { TaskRequest } from '../../workers/client.ts';
import { closeDialog, showReport } from '../dialogs.ts';
import { useText } from '../i18n/index.ts';
import { useTask } from '../jobs/use-task.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Failure } from '../ui/Failure.tsx';
import { ProgressBar } from '../ui/ProgressBar.tsx';

interface Props<Name extends 'importCheckpoint' | 'importClassifier'> {
  readonly title: string;
  readonly task: Name;
  /** Absent while an answer is missing. */
  readonly request: TaskRequest<Name> | undefined;
  readonly children: ReactNode;
}

/** Converts a model from elsewhere. It stays open on failure, so that the answers can be mended. */
export function ConversionDialog<Name extends 'importCheckpoint' | 'importClassifier'>({
  title,
  task,
  request,
  children,
}: Props<Name>): ReactNode {
  const text = useText();
  const [submitted, setSubmitted] = useState<TaskRequest<Name>>();
  const { value, failure, progress } = useTask(task, submitted);
  const isRunning = submitted !== undefined && !failure;
  useEffect(() => {
    if (value) showReport({ models: [value as Manifest] });
  }, [value]);
  return (
    <Dialog
      title={title}
      onClose={closeDialog}
      dismiss={isRunning ? { en: 'Cancel', ja: '中止' } : undefined}
      actions={
        <button
          className="button primary"
          disabled={!request || isRunning}
          onClick={() => setSubmitted(request && { ...request })}
        >
          {text({ en: 'Import', ja: '読み込む' })}
        </button>
      }
    >
      <Failure cause={failure} />
      {isRunning && <ProgressBar progress={progress} />}
      {children}
    </Dialog>
  );
}
