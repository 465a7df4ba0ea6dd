import { useId, useMemo, type ReactNode } from 'react';
import type { Message } from '../../corpus/problem.ts';
import { labelOf } from '../../jobs/attributes.ts';
import type { Category, PageSummary } from '../../jobs/store.ts';
import { closeDialog } from '../dialogs.ts';
import { useText } from '../i18n/index.ts';
import { RuntimeBadge } from '../jobs/RuntimeBadge.tsx';
import { train } from '../jobs/training.ts';
import { Choice } from '../ui/Choice.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Failure } from '../ui/Failure.tsx';
import { counted, formatCount } from '../ui/format.ts';
import { useFinishedIds } from '../workspace/queries.ts';
import { describeDepth, shortName } from './describe.ts';
import { MoreOptions } from './MoreOptions.tsx';
import { PRESETS, type Preset } from './presets.ts';
import { BY_NAME, choosePreset, isCustom, ordersOf, useTrainForm, type Row } from './train-form.ts';
import { Advice, Costs } from './TrainCosts.tsx';
import styles from './TrainDialog.module.css';
import { useEstimates } from './use-estimates.ts';

interface Props {
  readonly category: Category;
  readonly pages: readonly PageSummary[];
}

const CUSTOM = {
  title: { en: 'Custom', ja: 'カスタム' },
  detail: {
    en: 'The depth and method under More options.',
    ja: '「詳細設定」の範囲と手法で学習します。',
  },
};
const MEASURING = { en: 'Measuring this device…', ja: 'この端末で計測しています…' };

export function TrainDialog({ category, pages }: Props): ReactNode {
  const text = useText();
  const formId = useId();
  const form = useTrainForm();
  const { source, name, folder, depth, isReference, aim, seed } = form;
  // The preset matters only to a custom order, and new orders are measured again.
  const preset = isCustom(form) ? form.preset : undefined;
  const orders = useMemo(
    () => ordersOf({ preset, source, name, folder, depth, isReference }),
    [preset, source, name, folder, depth, isReference],
  );
  const { estimates, failure } = useEstimates(category.name, orders);
  const targets = useMemo(() => pages.filter(({ role }) => role === 'target').length, [pages]);
  const finished = useFinishedIds(category.name);
  const labelled = useMemo(
    () => pages.filter(({ id, labels }) => labels > 0 || finished?.has(id)).length,
    [pages, finished],
  );

  const chosen: Row = isCustom(form)
    ? 'custom'
    : (form.preset ?? (category.sample ? 'quick' : 'balanced'));
  const order = orders[chosen] && { ...orders[chosen], aim, seed };
  const estimate = estimates[chosen];
  const rows: Row[] = [...(Object.keys(PRESETS) as Preset[]), ...(isCustom(form) ? [chosen] : [])];
  const badgeOf = (row: Row): string | undefined => {
    const layers = row === 'quick' ? undefined : estimates[row]?.depth;
    const encoder = orders[row] && shortName(orders[row].encoder);
    return layers ? `${encoder} · ${text(describeDepth(layers))}` : encoder;
  };
  const start = (): void => {
    if (!order) return;
    closeDialog();
    void train(category.name, order);
  };
  // A name that is being typed arrives when its field is left, which pressing the button does.
  const canStart = (order !== undefined || source === BY_NAME) && estimate?.fits !== false;

  return (
    <Dialog
      title={text({
        en: `Train a model for ${labelOf(category)}`,
        ja: `${labelOf(category)} のモデルを学習する`,
      })}
      onClose={closeDialog}
      aside={
        <div className={styles.runtime}>
          <RuntimeBadge />
        </div>
      }
      actions={
        <button className="button primary" form={formId} disabled={!canStart}>
          {text({ en: 'Start training', ja: '学習を始める' })}
        </button>
      }
    >
      <p className={labelled > 0 ? 'muted' : 'notice warning'}>{text(introduce(labelled))}</p>
      <form
        id={formId}
        className={styles.choices}
        onSubmit={(event) => {
          event.preventDefault();
          start();
        }}
      >
        {rows.map((row) => {
          const { title, detail } = row === 'custom' ? CUSTOM : PRESETS[row];
          return (
            <Choice
              key={row}
              group="preset"
              title={text(title)}
              detail={text(detail)}
              badge={badgeOf(row)}
              checked={row === chosen}
              onChoose={() => row !== 'custom' && choosePreset(row)}
              summary={
                <span className={styles.costs}>
                  {estimates[row] ? (
                    <Costs estimate={estimates[row]} targets={targets} />
                  ) : (
                    orders[row] && !failure && <span className="muted">{text(MEASURING)}</span>
                  )}
                </span>
              }
            />
          );
        })}
        <Failure cause={failure} />
        {order && estimate && (
          <Advice category={category.name} {...{ order, estimate, estimates, targets }} />
        )}
        <MoreOptions />
      </form>
    </Dialog>
  );
}

function introduce(labelled: number): Message {
  return labelled > 0
    ? {
        en: `It learns from ${counted(labelled, 'labelled page')} and your corrections. Times and memory are estimates for this device. An encoder is downloaded only once.`,
        ja: `ラベル付きの ${formatCount(labelled)} ページと、あなたの修正から学習します。時間とメモリはこの端末での見積もりです。エンコーダのダウンロードは初回だけです。`,
      }
    : {
        en: 'There is no page to learn from yet. Drop a _dist.json file with its pages, or label a page and mark it done.',
        ja: '学習に使えるページがまだありません。_dist.json とそのページをドロップするか、ページにラベルを付けて完了にしてください。',
      };
}
