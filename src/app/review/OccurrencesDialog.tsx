import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { messageOf, type Message } from '../../corpus/problem.ts';
import { listOccurrences, type Action, type Occurrence } from '../../review/occurrences.ts';
import { useText } from '../i18n/index.ts';
import { useTask } from '../jobs/use-task.ts';
import { CANCEL, Dialog } from '../ui/Dialog.tsx';
import { Failure } from '../ui/Failure.tsx';
import { counted, formatCount } from '../ui/format.ts';
import { ProgressBar } from '../ui/ProgressBar.tsx';
import { changeOccurrences } from './change-occurrences.ts';
import type { PlacedMark } from './marks.ts';
import { OccurrenceList } from './OccurrenceList.tsx';
import styles from './occurrences.module.css';
import type { Review } from './use-review.ts';

interface Props {
  readonly review: Review;
  readonly mark: PlacedMark;
  readonly inCategory: boolean;
  readonly onClose: () => void;
}

const ACTION_NAMES: Record<Action, Message> = {
  label: { en: 'Label', ja: '属性を付ける' },
  relabel: { en: 'Relabel', ja: '属性を変更' },
  reject: { en: 'Reject', ja: '却下' },
};

/** Does one thing to every occurrence of a span's text, after showing each of them. */
export function OccurrencesDialog({ review, mark, onClose, ...props }: Props): ReactNode {
  const { category, pageId, page, marks, decisions, attributes } = review;
  const { quote } = mark;
  const text = useText();
  const [inCategory, setInCategory] = useState(props.inCategory);
  const [plan, setPlan] = useState(() => planFor(mark, review));
  const { action, attribute, to } = plan;
  const [failure, setFailure] = useState<Message>();
  const [isApplying, setIsApplying] = useState(false);

  const query = useMemo(() => ({ action, quote, attribute }), [action, quote, attribute]);
  const request = useMemo(
    () => ({ ...query, category, except: pageId }),
    [query, category, pageId],
  );
  const elsewhere = useTask('findOccurrences', inCategory ? request : undefined);
  const others = inCategory ? elsewhere.value : undefined;
  const found = useMemo(
    () => [...listOccurrences(page, { marks, decisions }, query), ...(others?.occurrences ?? [])],
    [page, marks, decisions, query, others],
  );

  /** What the reviewer has said of single occurrences. It holds for one query. */
  const [ticks, setTicks] = useState({ query, of: new Map<string, boolean>() });
  const ticked = ticks.query === query ? ticks.of : new Map<string, boolean>();
  const isChosen = ({ key, doubt }: Occurrence): boolean => ticked.get(key) ?? !doubt;
  const tick = (some: readonly Occurrence[], isOn: boolean): void =>
    setTicks({ query, of: new Map([...ticked, ...some.map(({ key }) => [key, isOn] as const)]) });
  const chosen = found.filter(isChosen);
  const pages = new Set(chosen.map((occurrence) => occurrence.pageId)).size;

  const isSearching = inCategory && !others;
  const canApply =
    chosen.length > 0 && !isSearching && !isApplying && (action !== 'relabel' || to !== attribute);
  const apply = (): void => {
    if (!canApply) return;
    setIsApplying(true);
    changeOccurrences(review, action, chosen, to).then(onClose, (error) => {
      setFailure(messageOf(error));
      setIsApplying(false);
    });
  };

  // After the dialog's own effect, which focuses its first control.
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => list.current!.focus(), []);

  const attributeField = (name: Message, field: 'attribute' | 'to'): ReactNode => (
    <select
      className="field"
      lang="ja"
      aria-label={text(name)}
      value={plan[field]}
      onChange={({ target }) => setPlan({ ...plan, [field]: target.value })}
    >
      {attributes.map(({ name, label }) => (
        <option key={name} value={name}>
          {label}
        </option>
      ))}
    </select>
  );

  return (
    <Dialog
      title={text({ en: `Every occurrence of “${quote}”`, ja: `すべての「${quote}」` })}
      onClose={onClose}
      aside={
        <span className={`muted ${styles.hint}`}>
          {text({
            en: '↑ ↓ move, Space ticks, Enter applies',
            ja: '↑ ↓ で移動、Space で切り替え、Enter で実行',
          })}
        </span>
      }
      dismiss={CANCEL}
      actions={
        <button className="button primary" disabled={!canApply} onClick={apply}>
          {text({
            en: `${ACTION_NAMES[action].en} ${formatCount(chosen.length)} on ${counted(pages, 'page')}`,
            ja: `${ACTION_NAMES[action].ja}（${formatCount(pages)} ページ、${formatCount(chosen.length)} 件）`,
          })}
        </button>
      }
    >
      <div className={styles.plan}>
        <select
          className="field"
          aria-label={text({ en: 'Action', ja: '操作' })}
          value={action}
          onChange={({ target }) => setPlan({ ...plan, action: target.value as Action })}
        >
          {Object.entries(ACTION_NAMES).map(([value, name]) => (
            <option key={value} value={value}>
              {text(name)}
            </option>
          ))}
        </select>
        {attributeField({ en: 'Attribute', ja: '属性' }, 'attribute')}
        {action === 'relabel' && '→'}
        {action === 'relabel' && attributeField({ en: 'New attribute', ja: '変更後の属性' }, 'to')}
        <select
          className="field"
          aria-label={text({ en: 'Where', ja: '範囲' })}
          value={String(inCategory)}
          onChange={({ target }) => setInCategory(target.value === 'true')}
        >
          <option value="false">{text({ en: 'On this page', ja: 'このページ' })}</option>
          <option value="true">{text({ en: 'In the category', ja: 'カテゴリ全体' })}</option>
        </select>
      </div>
      <label className={styles.all}>
        <input
          type="checkbox"
          disabled={found.length === 0}
          checked={chosen.length > 0 && chosen.length === found.length}
          onChange={({ target }) => tick(found, target.checked)}
        />
        {text({ en: `All ${formatCount(found.length)}`, ja: `全 ${formatCount(found.length)} 件` })}
        {isSearching && !elsewhere.failure && <ProgressBar progress={elsewhere.progress} />}
        {!isSearching && found.length === 0 && (
          <span className="muted">{text(inCategory ? NONE_IN_CATEGORY : NONE_ON_PAGE)}</span>
        )}
      </label>
      <OccurrenceList
        ref={list}
        occurrences={found}
        hue={review.hues.get(attribute)}
        showsPages={inCategory}
        isChosen={isChosen}
        onToggle={(occurrence) => tick([occurrence], !isChosen(occurrence))}
        onApply={apply}
      />
      {others?.isCut && <p className="notice warning">{text(CUT)}</p>}
      <Failure cause={failure ?? elsewhere.failure} />
    </Dialog>
  );
}

const NONE_ON_PAGE = {
  en: 'Nothing is left to change on this page. Try the category, or another action.',
  ja: 'このページに変更する箇所はありません。カテゴリ全体か、別の操作をお試しください。',
};
const NONE_IN_CATEGORY = {
  en: 'Nothing is left to change in this category.',
  ja: 'このカテゴリに変更する箇所はありません。',
};
const CUT = {
  en: 'There are more than can be listed at once. Apply these, then ask again for the rest.',
  ja: '一度に表示できる件数を超えています。これらを実行してから、残りをもう一度検索してください。',
};

/** What has just been done to one occurrence is probably wanted for the others. */
function planFor(
  { attribute, status, original }: PlacedMark,
  { names }: Review,
): { action: Action; attribute: string; to: string } {
  if (status === 'rejected') return { action: 'reject', attribute, to: attribute };
  const was = original && names.has(original.attribute) ? original.attribute : attribute;
  return { action: was === attribute ? 'label' : 'relabel', attribute: was, to: attribute };
}
