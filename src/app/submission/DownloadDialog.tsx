import { useState, type ReactNode } from 'react';
import type { Message } from '../../corpus/problem.ts';
import { closeDialog } from '../dialogs.ts';
import { saveFile } from '../files/save.ts';
import { useText } from '../i18n/index.ts';
import { showNote, startJob, type Run } from '../jobs/state.ts';
import type { TaskState } from '../jobs/use-task.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Failure } from '../ui/Failure.tsx';
import { joined } from '../ui/format.ts';
import { ProgressBar } from '../ui/ProgressBar.tsx';
import styles from './submission.module.css';

/** A file that is ready to save, and what to say of it then. */
export interface Written {
  readonly file: Blob;
  readonly remarks: readonly Message[];
}

interface Props<Plan> {
  readonly title: string;
  readonly choices: ReactNode;
  /** One plan for each chosen category. */
  readonly planning: TaskState<readonly Plan[]>;
  readonly summary: (plans: readonly Plan[]) => ReactNode;
  readonly fileName: string;
  /** Without it there is nothing to download yet. */
  readonly write?: (run: Run) => Promise<Written>;
}

/** Choices, then what the file would hold, then the download. */
export function DownloadDialog<Plan>(props: Props<Plan>): ReactNode {
  const { title, choices, planning, summary, fileName, write } = props;
  const { value, failure, progress } = planning;
  // The last plans stay while new ones are counted, so that a control among them keeps the focus.
  const [plans, setPlans] = useState(value);
  if (value && value !== plans) setPlans(value);
  const text = useText();
  return (
    <Dialog
      title={title}
      onClose={closeDialog}
      actions={
        <button
          className="button primary"
          disabled={!write}
          onClick={() => void download(fileName, write!)}
        >
          {text({ en: `Download ${fileName}`, ja: `${fileName} をダウンロード` })}
        </button>
      }
    >
      {choices}
      <div className={styles.plan} aria-busy={!value && !failure}>
        <Failure cause={failure} />
        {plans &&
          !failure &&
          (plans.length > 0 ? summary(plans) : <p className="notice">{text(NONE)}</p>)}
        {!value && !failure && <ProgressBar progress={progress} />}
      </div>
    </Dialog>
  );
}

const NONE = { en: 'Choose at least one category.', ja: 'カテゴリを 1 つ以上選んでください。' };

function download(fileName: string, write: (run: Run) => Promise<Written>): Promise<void> {
  closeDialog();
  const title = { en: `Writing ${fileName}`, ja: `${fileName} の書き出し` };
  return startJob('files', title, async (run) => {
    const { file, remarks } = await write(run);
    saveFile(file, fileName);
    const wrote = { en: `Wrote ${fileName}.`, ja: `${fileName} を書き出しました。` };
    showNote({ text: joined(wrote, ...remarks) });
  });
}
