import { useMemo, useState, type ReactNode } from 'react';
import type { Message } from '../../corpus/problem.ts';
import { safeName } from '../../formats/paths.ts';
import { labelOf } from '../../jobs/attributes.ts';
import type { SubmissionPlan, SubmissionRequest } from '../../jobs/submission.ts';
import { useText } from '../i18n/index.ts';
import type { Run } from '../jobs/state.ts';
import { useTask } from '../jobs/use-task.ts';
import { Choice } from '../ui/Choice.tsx';
import { counted, formatCount } from '../ui/format.ts';
import type { ViewProps } from '../workspace/view-props.ts';
import { CategoryPicker } from './CategoryPicker.tsx';
import { DownloadDialog, type Written } from './DownloadDialog.tsx';
import { Consent, Counts, Notes } from './PlanParts.tsx';
import styles from './submission.module.css';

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

export function SubmissionDialog({ category }: ViewProps): ReactNode {
  const text = useText();
  const [categories, setCategories] = useState<readonly string[]>([category.name]);
  const [content, setContent] = useState<SubmissionRequest['content']>('reviewed');
  const [partial, setPartial] = useState(false);
  const request = useMemo(() => ({ categories, content }), [categories, content]);
  const planning = useTask('countSubmission', request);
  const filled = planning.value?.filter((plan) => !whyEmpty(plan)) ?? [];
  const notPredicted = planning.value?.reduce((sum, plan) => sum + plan.notPredicted, 0) ?? 0;
  const zipped = categories.length !== 1;
  const isOwn = !zipped && categories[0] === category.name;

  const write = async (run: Run): Promise<Written> => {
    const written = filled.map((plan) => plan.category);
    const file = await run('exportSubmission', { categories: written, content, partial, zipped });
    return { file, remarks: [CHECKED] };
  };
  return (
    <DownloadDialog
      title={text(
        isOwn
          ? { en: `Submission for ${labelOf(category)}`, ja: `${labelOf(category)} の提出ファイル` }
          : { en: 'Submission', ja: '提出ファイル' },
      )}
      choices={
        <>
          <div className={styles.pairs}>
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
          </div>
          <CategoryPicker chosen={categories} onChoose={setCategories} />
        </>
      }
      planning={planning}
      summary={(plans) => (
        <>
          <PlanSummary plans={plans} />
          {notPredicted > 0 && filled.length > 0 && (
            <Consent
              checked={partial}
              onChange={setPartial}
              label={{
                en: `Download a partial submission, with no suggestions for the ${counted(notPredicted, 'target')} not yet predicted`,
                ja: `未予測の対象ページ ${formatCount(notPredicted)} 件の候補を含まない、一部のみの提出ファイルをダウンロードする`,
              }}
            />
          )}
        </>
      )}
      fileName={zipped ? 'submission.zip' : `${safeName(categories[0])}.json`}
      write={filled.length > 0 && (notPredicted === 0 || partial) ? write : undefined}
    />
  );
}

type Column = readonly [Message, (plan: SubmissionPlan) => number];
const SPANS: readonly Column[] = [
  [{ en: 'From people', ja: '人によるもの' }, (plan) => plan.peopleSpans],
  [{ en: 'From the model', ja: 'モデルによるもの' }, (plan) => plan.suggestedSpans],
];
const TARGETS: readonly Column[] = [
  [{ en: 'Predicted', ja: '予測済み' }, (plan) => plan.predicted],
  [{ en: 'Predicted and empty', ja: '予測済みで値なし' }, (plan) => plan.empty],
  [{ en: 'Not yet predicted', ja: '未予測' }, (plan) => plan.notPredicted],
];
const ALL_SPANS: Column = [
  { en: 'Spans', ja: 'スパン' },
  (plan) => plan.peopleSpans + plan.suggestedSpans,
];

function PlanSummary({ plans }: { readonly plans: readonly SubmissionPlan[] }): ReactNode {
  const text = useText();
  const targets = plans.reduce((sum, plan) => sum + plan.targets, 0);
  const isGroup = plans.length > 1;
  const noted = plans.map((plan) => {
    const empty = whyEmpty(plan);
    if (!empty) return plan;
    const warning = isGroup ? { en: `Left out. ${empty.en}`, ja: `除きます。${empty.ja}` } : empty;
    return { ...plan, warnings: [warning], notes: [] };
  });
  return (
    <>
      {!isGroup && (
        <>
          <h3>{text({ en: 'Spans', ja: 'スパン' })}</h3>
          <Counts plans={plans} columns={SPANS} />
        </>
      )}
      <h3>
        {text({ en: counted(targets, 'target page'), ja: `対象ページ ${formatCount(targets)} 件` })}
      </h3>
      <Counts plans={plans} columns={isGroup ? [...TARGETS, ALL_SPANS] : TARGETS} />
      <Notes plans={noted} />
      {!isGroup && !whyEmpty(plans[0]) && (
        <p className="muted">{text(plans[0].htmlOffsets ? BOTH_OFFSETS : TEXT_OFFSETS)}</p>
      )}
    </>
  );
}

const CHECKED = {
  en: 'Every record was checked against its page.',
  ja: 'すべてのレコードをページと照合しました。',
};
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
