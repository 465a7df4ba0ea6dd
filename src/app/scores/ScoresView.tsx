import type { ReactNode } from 'react';
import type { Message } from '../../corpus/problem.ts';
import type { HeldOut } from '../../model/manifest.ts';
import { useText } from '../i18n/index.ts';
import { NoModel } from '../models/NoModel.tsx';
import { Empty } from '../ui/Empty.tsx';
import { counted, formatCount } from '../ui/format.ts';
import { Section } from '../ui/Section.tsx';
import type { ViewProps } from '../workspace/view-props.ts';
import { FileScores } from './FileScores.tsx';
import { ScoreTable } from './ScoreTable.tsx';

const TOO_FEW_PAGES = {
  en: 'There were too few labelled pages to hold any out. Add more, and train again.',
  ja: 'ラベル付きページが少なく、評価用に取り分けられませんでした。ページを増やして学習し直してください。',
};
const TRAINED_ELSEWHERE = {
  en: 'It was trained elsewhere, on pages that we do not know. Score its result against answers below.',
  ja: '外部で学習されたモデルのため、学習に使ったページが分かりません。下で結果を正解と照らして採点してください。',
};

export function ScoresView({ category: { name: category }, model }: ViewProps): ReactNode {
  const text = useText();
  return (
    <main className="view">
      <Section
        title={text({ en: 'The current model on held-out pages', ja: '現在のモデルの評価' })}
        intro={model?.heldOut && text(howScored(model.encoder.name, model.heldOut))}
      >
        {!model && <NoModel />}
        {model?.heldOut && (
          <ScoreTable scores={model.heldOut.scores} intervals={model.heldOut.intervals} />
        )}
        {model && !model.heldOut && (
          <Empty
            title={text({ en: 'This model has no score', ja: 'このモデルにはスコアがありません' })}
            advice={text(model.importedFrom ? TRAINED_ELSEWHERE : TOO_FEW_PAGES)}
          />
        )}
      </Section>
      <FileScores category={category} />
    </main>
  );
}

const REFITTED = {
  en: ' The model was then trained again, on those pages too.',
  ja: '採点後、それらのページも加えて学習し直しています。',
};

function howScored(name: string, { pages, crossValidated, refitted }: HeldOut): Message {
  const afterwards = refitted ? REFITTED : { en: '', ja: '' };
  return crossValidated
    ? {
        en: `${name}: exact matches by cross-validation on ${counted(pages, 'page')}, each scored by a model that never saw it.`,
        ja: `${name}: ${formatCount(pages)} ページでの交差検証（完全一致）。各ページは、それを学習していないモデルで採点しています。`,
      }
    : {
        en: `${name}: exact matches on ${counted(pages, 'page')} kept out of training.${afterwards.en}`,
        ja: `${name}: 学習に使っていない ${formatCount(pages)} ページでの完全一致。${afterwards.ja}`,
      };
}
