import type { Message } from '../../corpus/problem.ts';
import { WorkerFault } from '../../workers/client.ts';
import type { TrainRequest } from '../../workers/tasks.ts';
import { keepStorage } from '../store.ts';
import { navigate } from '../route.ts';
import { counted, formatCount, formatScore } from '../ui/format.ts';
import { showNote, startJob, type Run } from './state.ts';

/** The category whose targets are being predicted. It outlives the tab, so that the job resumes. */
const UNFINISHED = 'unfinished-prediction';

export function openSample(): Promise<void> {
  return startJob('model', { en: 'Opening the sample', ja: 'サンプルの準備' }, async (run) =>
    navigate(await run('prepareSample', undefined)),
  );
}

export function train(request: TrainRequest): Promise<void> {
  const { category } = request;
  keepStorage();
  return startJob(
    'model',
    { en: `Training ${category}`, ja: `${category} の学習` },
    async (run) => {
      const { heldOut } = await run('train', request);
      const f1 = heldOut && formatScore(heldOut.scores.micro.f1);
      showNote({
        text: {
          en: `The model is ready${f1 ? `, with F1 ${f1} on held-out pages` : ''}. Next, predict the targets.`,
          ja: `学習が終わりました${f1 ? `（評価用ページの F1: ${f1}）` : ''}。次に対象ページを予測してください。`,
        },
      });
    },
  );
}

export function predictPage(category: string, pageId: string): Promise<void> {
  return startJob('model', { en: 'Predicting this page', ja: 'このページの予測' }, async (run) => {
    await run('predictPage', { category, pageId });
  });
}

export function predictTargets(category: string): Promise<void> {
  return startJob('model', predicting(category), (run) => runPrediction(run, category));
}

/** Goes on with a prediction that a reload cut short. If another tab is on it, this one stands by. */
export async function resumePrediction(): Promise<void> {
  const category = localStorage.getItem(UNFINISHED);
  if (category === null) return;
  await startJob('model', predicting(category), async (run) => {
    if (localStorage.getItem(UNFINISHED) === category) await runPrediction(run, category);
  });
}

function predicting(category: string): Message {
  return { en: `Predicting ${category}`, ja: `${category} の予測` };
}

async function runPrediction(run: Run, category: string): Promise<void> {
  localStorage.setItem(UNFINISHED, category);
  try {
    const targets = await predictThroughFaults(run, category);
    showNote({
      text: {
        en: `Predicted ${counted(targets, 'target page')}. Review the suggestions, then download the submission.`,
        ja: `対象ページ ${formatCount(targets)} 件を予測しました。候補を確認して、提出ファイルをダウンロードしてください。`,
      },
    });
  } finally {
    localStorage.removeItem(UNFINISHED);
  }
}

/** After a lost GPU or a crash, a new worker goes on, for as long as each gets further. */
async function predictThroughFaults(run: Run, category: string): Promise<number> {
  for (let reached = 0, failedAt = -1; ; failedAt = reached) {
    try {
      return await run('predictTargets', category, ({ done }) => (reached = done));
    } catch (error) {
      if (!(error instanceof WorkerFault) || reached <= failedAt) throw error;
    }
  }
}
