import { create } from 'zustand';
import type { Message } from '../../corpus/problem.ts';
import type { CurvePoint } from '../../extract/fit.ts';
import type { Progress } from '../../jobs/job.ts';
import type { TrainRequest } from '../../jobs/training/train.ts';
import { LITE, type Manifest } from '../../model/manifest.ts';
import type { TrainingOrder } from '../../workers/training-order.ts';
import { STAND_IN } from '../models/presets.ts';
import { parseRoute } from '../route.ts';
import { keepStorage, store } from '../store.ts';
import { formatScore } from '../ui/format.ts';
import { predictCommand, trainCommand } from './commands.ts';
import { showNote, startJob, type Run } from './state.ts';
import { throughFaults } from './through-faults.ts';

interface Training {
  /** Of the training that runs in this tab, or that ran last. */
  readonly learnt?: {
    readonly category: string;
    readonly stage: Message;
    readonly curve: readonly CurvePoint[];
  };
}

export const useTraining = create<Training>(() => ({}));

export function train(category: string, order: TrainingOrder): Promise<void> {
  keepStorage();
  return startTraining(category, order, (run) => run('beginTraining', { category, order }));
}

/** Goes on with what a reload or a closed tab cut short. If another tab is on it, this one stands by. */
export async function resumeTraining(): Promise<void> {
  for (const { category, request } of await store.db.trainings.toArray()) {
    await startTraining(category, request);
  }
}

function startTraining(
  category: string,
  order: TrainingOrder | TrainRequest,
  begin?: (run: Run) => Promise<void>,
): Promise<void> {
  const work = async (run: Run): Promise<void> => {
    try {
      await begin?.(run);
      const training = await store.db.trainings.get(category);
      if (training) await runTraining(run, category, training.request);
    } finally {
      await store.db.trainings.delete(category);
    }
  };
  return startJob('training', { en: `Training ${category}`, ja: `${category} の学習` }, work, {
    commands: [trainCommand(category, order), predictCommand(category)],
    cancelled: order.encoder === LITE ? undefined : CANCELLED,
  });
}

const CANCELLED = {
  en: 'cancelled. With the same choices and labels, training again goes on from what was saved.',
  ja: '中止しました。同じ設定とラベルで学習し直すと、保存したところから再開します。',
};

async function runTraining(run: Run, category: string, request: TrainRequest): Promise<void> {
  useTraining.setState({ learnt: undefined });
  if (request.encoder !== LITE) await suggestMeanwhile(run, category);
  const before = (await store.currentModel(category))?.manifest;
  const model = await throughFaults((onProgress) =>
    run('train', category, (progress) => {
      onProgress(progress);
      keepCurve(category, progress);
    }),
  );
  showNote({ text: readyNote(model, before) });
}

/** BERT takes minutes or hours, so `lite` gives suggestions until it is ready. */
async function suggestMeanwhile(run: Run, category: string): Promise<void> {
  const current =
    (await store.currentModel(category))?.manifest ??
    (await run('trainStandIn', { category, request: STAND_IN }));
  if (current.encoder.name !== LITE) return;
  const route = parseRoute(location.hash);
  const pageId = route.category === category ? route.pageId : undefined;
  await run('predictFirst', { category, pageId });
  showNote({
    text: {
      en: 'First suggestions are in, from lite. Open any target page and review while BERT trains.',
      ja: 'lite による最初の候補ができました。BERT の学習中も、対象ページを開いて確認を進められます。',
    },
  });
}

/** A last pass over all pages has no validation F1, so it does not replace a curve that has. */
function keepCurve(category: string, { stage, curve }: Progress): void {
  const { learnt } = useTraining.getState();
  const isValidated = learnt?.curve.some(({ f1 }) => f1 !== undefined);
  if (!curve || (isValidated && learnt?.stage.en !== stage.en)) return;
  useTraining.setState({ learnt: { category, stage, curve } });
}

function readyNote(model: Manifest, before: Manifest | undefined): Message {
  const f1 = model.heldOut && formatScore(model.heldOut.scores.micro.f1);
  const old = before?.encoder.name;
  return {
    en: [
      `The model is ready${f1 ? `, with F1 ${f1} on held-out pages` : ''}.`,
      ...(old ? [`It replaces ${old}, which stays under Models with its suggestions.`] : []),
      'Next, predict the targets.',
    ].join(' '),
    ja: [
      `学習が終わりました${f1 ? `（評価用ページの F1: ${f1}）` : ''}。`,
      old ? `これまでの ${old} とその候補は「モデル」に残っています。` : '',
      '次に対象ページを予測してください。',
    ].join(''),
  };
}
