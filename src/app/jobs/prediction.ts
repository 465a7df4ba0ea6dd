import type { JobControl } from '../../jobs/job.ts';
import { whenLearnt } from '../learning/learner.ts';
import { navigate } from '../route.ts';
import { counted, formatCount } from '../ui/format.ts';
import { predictCommand } from './commands.ts';
import { showNote, startJob, type Run } from './state.ts';
import { throughFaults } from './through-faults.ts';

/** The category whose targets are being predicted. It outlives the tab, so that the job resumes. */
const UNFINISHED = 'unfinished-prediction';

export function openSample(): Promise<void> {
  return startJob('prediction', { en: 'Opening the sample', ja: 'サンプルの準備' }, async (run) =>
    navigate(await run('prepareSample', undefined)),
  );
}

export function predictTargets(category: string): Promise<void> {
  return startPredicting(category, (run, control) => runPrediction(run, control, category));
}

/** Goes on with a prediction that a reload cut short. If another tab is on it, this one stands by. */
export async function resumePrediction(): Promise<void> {
  const category = localStorage.getItem(UNFINISHED);
  if (category === null) return;
  await startPredicting(category, async (run, control) => {
    if (localStorage.getItem(UNFINISHED) === category) await runPrediction(run, control, category);
  });
}

function startPredicting(category: string, work: Parameters<typeof startJob>[2]): Promise<void> {
  const title = { en: `Predicting ${category}`, ja: `${category} の予測` };
  return startJob('prediction', title, work, { commands: [predictCommand(category)] });
}

async function runPrediction(run: Run, control: JobControl, category: string): Promise<void> {
  localStorage.setItem(UNFINISHED, category);
  try {
    await whenLearnt(category, control);
    const targets = await throughFaults((onProgress) =>
      run('predictTargets', category, onProgress),
    );
    if (targets === undefined) return;
    showNote({
      text: {
        en: `Predicted ${counted(targets, 'target page')}. Review the suggestions, then download the submission or the table.`,
        ja: `対象ページ ${formatCount(targets)} 件を予測しました。候補を確認して、提出ファイルか表をダウンロードしてください。`,
      },
    });
  } finally {
    localStorage.removeItem(UNFINISHED);
  }
}
