import { useMemo, useState, type ReactNode } from 'react';
import type { Message } from '../../corpus/problem.ts';
import { safeName } from '../../formats/paths.ts';
import type { ConversionPlan, Format } from '../../jobs/convert/convert.ts';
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

const FORMATS = [
  {
    value: 'shinra',
    title: { en: 'Corrected corpus', ja: '修正済みコーパス' },
    detail: {
      en: 'SHINRA’s layout: labels with your corrections, and every page’s files.',
      ja: 'SHINRA の配布形式です。修正を反映したラベルと全ページのファイルを含めます。',
    },
  },
  {
    value: 'csv',
    title: { en: 'Table (CSV)', ja: '表（CSV）' },
    detail: {
      en: 'Pages by attributes, for Excel. It includes the suggestions that show.',
      ja: 'ページ × 属性の表です。Excel で開けます。表示中の候補も含めます。',
    },
  },
  {
    value: 'iob2',
    title: { en: 'IOB2', ja: 'IOB2' },
    detail: {
      en: 'Labelled pages, with a word a row and a column for each attribute.',
      ja: 'ラベル付きページを 1 行 1 語、属性ごとの列で書き出します。',
    },
  },
  {
    value: 'jsonl',
    title: { en: 'JSON lines for doccano', ja: 'doccano 用 JSON Lines' },
    detail: {
      en: 'Every page’s text with people’s spans. It can be dropped here again.',
      ja: '全ページのテキストと人が付けたスパンです。このアプリにも読み込めます。',
    },
  },
] as const;

type Column = readonly [Message, (plan: ConversionPlan) => number];
const PAGES: Column = [{ en: 'Pages', ja: 'ページ' }, (plan) => plan.pages];
const LABELS: readonly Column[] = [
  [{ en: 'Labelled or done', ja: 'ラベル付き・完了' }, (plan) => plan.labelledPages],
  [{ en: 'Their spans', ja: 'そのスパン' }, (plan) => plan.spans],
];

export function ExportDialog({ category }: ViewProps): ReactNode {
  const text = useText();
  const [categories, setCategories] = useState<readonly string[]>([category.name]);
  const [format, setFormat] = useState<Format>('shinra');
  const [partlyReviewed, setPartlyReviewed] = useState(false);
  const request = useMemo(
    () => ({ categories, format, partlyReviewed }),
    [categories, format, partlyReviewed],
  );
  const planning = useTask('countConversion', request);
  const zipped = format === 'shinra' || categories.length !== 1;
  const stem = categories.length === 1 ? safeName(categories[0]) : `export-${format}`;

  const write = async (run: Run): Promise<Written> => {
    const { file, warnings } = await run('exportConversion', { ...request, zipped });
    return { file, remarks: warnings };
  };
  const summary = (plans: readonly ConversionPlan[]): ReactNode => {
    const begun = plans.reduce((sum, plan) => sum + plan.partlyReviewed, 0);
    const empty = format === 'iob2' ? NO_LABELS : NO_PAGES;
    return (
      <>
        <h3>{text({ en: 'Contents', ja: '内容' })}</h3>
        <Counts plans={plans} columns={[PAGES, ...LABELS]} />
        <Notes
          plans={plans.map((plan) => (plan.pages > 0 ? plan : { ...plan, warnings: [empty] }))}
        />
        {begun > 0 && (
          <Consent
            checked={partlyReviewed}
            onChange={setPartlyReviewed}
            label={{
              en: `Also write as labelled the ${counted(begun, 'page')} with corrections that nobody has marked done. A reader will take the spans so far as all there are.`,
              ja: `修正済みで未完了のページ ${formatCount(begun)} 件もラベル付きとして書き出す（読み込む側では、現在のスパンがすべてと見なされます）`,
            }}
          />
        )}
      </>
    );
  };
  return (
    <DownloadDialog
      title={text({ en: 'Export for other tools', ja: 'ほかのツール向けに書き出す' })}
      choices={
        <>
          <div className={styles.pairs}>
            {FORMATS.map(({ value, title, detail }) => (
              <Choice
                key={value}
                group="format"
                title={text(title)}
                detail={text(detail)}
                checked={format === value}
                onChoose={() => setFormat(value)}
              />
            ))}
          </div>
          <CategoryPicker chosen={categories} onChoose={setCategories} />
        </>
      }
      planning={planning}
      summary={summary}
      fileName={`${stem}.${zipped ? 'zip' : format}`}
      write={planning.value?.some(({ pages }) => pages > 0) ? write : undefined}
    />
  );
}

const NO_PAGES = {
  en: 'There are no pages to write. Drop some first.',
  ja: '書き出すページがありません。先にページをドロップしてください。',
};
const NO_LABELS = {
  en: 'There are no labelled pages to write. Drop a _dist file, or review a page and mark it done.',
  ja: 'ラベル付きのページがありません。_dist ファイルをドロップするか、ページを確認して完了にしてください。',
};
