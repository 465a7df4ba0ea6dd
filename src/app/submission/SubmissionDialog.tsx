import { useMemo, useState, type ReactNode } from 'react';
import type { Message } from '../../corpus/problem.ts';
import type { SubmissionPlan, SubmissionRequest } from '../../jobs/submission.ts';
import { closeDialog } from '../dialogs.ts';
import { saveFile } from '../files/save.ts';
import { useText } from '../i18n/index.ts';
import { showNote, startJob } from '../jobs/state.ts';
import { useTask } from '../jobs/use-task.ts';
import { Choice } from '../ui/Choice.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Failure } from '../ui/Failure.tsx';
import { Figures } from '../ui/Figures.tsx';
import { counted, formatCount } from '../ui/format.ts';
import { ProgressBar } from '../ui/ProgressBar.tsx';
import type { ViewProps } from '../workspace/view-props.ts';

const CONTENTS = [
  {
    value: 'reviewed',
    title: { en: 'With your review', ja: '確認結果を反映する' },
    detail: {
      en: "People's spans, and the suggestions that nobody rejected.",
      ja: '人が付けたスパンと、却下されていない候補を含めます。',
    },
  },
  {
    value: 'model',
    title: { en: "The model's output alone", ja: 'モデルの出力のみ' },
    detail: {
      en: 'Every suggestion as it was predicted, with no corrections.',
      ja: '修正を反映せず、予測された候補をそのまま含めます。',
    },
  },
] as const;

export function SubmissionDialog(props: ViewProps): ReactNode {
  const [category, modelId] = [props.category.name, props.model?.id];
  const text = useText();
  const [content, setContent] = useState<SubmissionRequest['content']>('reviewed');
  const [partial, setPartial] = useState(false);
  const request = useMemo(() => ({ category, modelId, content }), [category, modelId, content]);
  const { value: plan, failure, progress } = useTask('countSubmission', request);
  const isReady = plan && !whyEmpty(plan) && (plan.notPredicted === 0 || partial);

  return (
    <Dialog
      title={text({ en: `Submission for ${category}`, ja: `${category} の提出ファイル` })}
      onClose={closeDialog}
      footer={
        <>
          <button className="button" onClick={closeDialog}>
            {text({ en: 'Close', ja: '閉じる' })}
          </button>
          <button
            className="button primary"
            disabled={!isReady}
            onClick={() => plan && void download({ ...request, partial }, plan.fileName)}
          >
            {text({
              en: `Download ${plan?.fileName ?? ''}`,
              ja: `${plan ? `${plan.fileName} を` : ''}ダウンロード`,
            })}
          </button>
        </>
      }
    >
      {CONTENTS.map(({ value, title, detail }) => (
        <Choice
          key={value}
          group="content"
          title={text(title)}
          detail={text(detail)}
          checked={content === value}
          onChoose={() => setContent(value)}
        />
      ))}
      {!plan && !failure && <ProgressBar progress={progress} />}
      <Failure cause={failure} />
      {plan && <PlanSummary plan={plan} />}
      {plan && plan.notPredicted > 0 && !whyEmpty(plan) && (
        <label className="notice warning">
          <input type="checkbox" checked={partial} onChange={() => setPartial(!partial)} />{' '}
          {text({
            en: `Download a partial submission, with no suggestions for the ${counted(plan.notPredicted, 'target')} not yet predicted`,
            ja: `未予測の対象ページ ${formatCount(plan.notPredicted)} 件の候補を含まない、一部のみの提出ファイルをダウンロードする`,
          })}
        </label>
      )}
    </Dialog>
  );
}

function PlanSummary({ plan }: { readonly plan: SubmissionPlan }): ReactNode {
  const text = useText();
  const figure = (label: Message, count: number): [string, string] => [
    text(label),
    formatCount(count),
  ];
  const empty = whyEmpty(plan);
  return (
    <>
      <h3>{text({ en: 'Spans', ja: 'スパン' })}</h3>
      <Figures
        figures={[
          figure({ en: 'From people', ja: '人によるもの' }, plan.peopleSpans),
          figure({ en: 'From the model', ja: 'モデルによるもの' }, plan.suggestedSpans),
        ]}
      />
      <h3>
        {text({
          en: counted(plan.targets, 'target page'),
          ja: `対象ページ ${formatCount(plan.targets)} 件`,
        })}
      </h3>
      <Figures
        figures={[
          figure({ en: 'Predicted', ja: '予測済み' }, plan.predicted),
          figure({ en: 'Predicted and empty', ja: '予測済みで値なし' }, plan.empty),
          figure({ en: 'Not yet predicted', ja: '未予測' }, plan.notPredicted),
        ]}
      />
      {empty ? (
        <p className="notice warning">{text(empty)}</p>
      ) : (
        <p className="muted">{text(plan.htmlOffsets ? BOTH_OFFSETS : TEXT_OFFSETS)}</p>
      )}
      {plan.rebuiltPages > 0 && (
        <p className="notice">
          {text({
            en: `Only tokens were supplied for ${counted(plan.rebuiltPages, 'target')}. The offsets are exact, but the quoted text is rebuilt from the tokens until you add the plain text files.`,
            ja: `対象ページ ${formatCount(plan.rebuiltPages)} 件にはトークンしかありません。オフセットは正確ですが、プレーンテキストを追加するまで、引用テキストはトークンから復元したものになります。`,
          })}
        </p>
      )}
    </>
  );
}

const BOTH_OFFSETS = {
  en: 'Each record has text_offset and html_offset.',
  ja: '各レコードに text_offset と html_offset が付きます。',
};
const TEXT_OFFSETS = {
  en: 'Each record has text_offset, which is enough to submit. html_offset needs the HTML of every target.',
  ja: '各レコードに text_offset が付きます（提出にはこれで十分です）。html_offset には全対象ページの HTML が必要です。',
};

function whyEmpty(plan: SubmissionPlan): Message | undefined {
  if (plan.targets === 0) {
    return {
      en: 'A submission covers the pages that have no labels, and there are none. Drop the target pages first.',
      ja: '提出するのはラベルのないページですが、それがありません。先に対象ページをドロップしてください。',
    };
  }
  if (plan.peopleSpans + plan.suggestedSpans > 0) return undefined;
  return {
    en: 'There are no spans to submit. Train a model and predict the targets, or mark values by hand.',
    ja: '提出できるスパンがありません。モデルを学習して対象ページを予測するか、値を手で付けてください。',
  };
}

function download(request: SubmissionRequest, fileName: string): Promise<void> {
  closeDialog();
  return startJob(
    'files',
    { en: `Writing ${fileName}`, ja: `${fileName} の書き出し` },
    async (run) => {
      saveFile(await run('exportSubmission', request), fileName);
      showNote({ text: { en: `Wrote ${fileName}.`, ja: `${fileName} を書き出しました。` } });
    },
  );
}
