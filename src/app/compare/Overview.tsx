import type { ReactNode } from 'react';
import { ERROR_KINDS } from '../../extract/errors.ts';
import { attributeLabel } from '../../jobs/attributes.ts';
import type { Category, PageSummary } from '../../jobs/store.ts';
import { agreementOf } from '../../review/agreement.ts';
import type { Comparison } from '../../workers/tasks.ts';
import { Busy } from '../deciding/Busy.tsx';
import { useText } from '../i18n/index.ts';
import { useIsBusy } from '../jobs/state.ts';
import type { TaskState } from '../jobs/use-task.ts';
import { href, navigate, type Route } from '../route.ts';
import { Field, Fields } from '../ui/Fields.tsx';
import { Figures } from '../ui/Figures.tsx';
import { counted, formatCount, formatScore } from '../ui/format.ts';
import { Section } from '../ui/Section.tsx';
import styles from './compare.module.css';
import { AGREEMENT, DIFFERENCE_NAMES, SIDES, type LabelSet, type Sides } from './sets.ts';

interface Props {
  readonly category: Category;
  readonly route: Route;
  readonly pages: readonly PageSummary[];
  readonly sets: readonly LabelSet[];
  readonly sides: Sides;
  readonly task: TaskState<Comparison>;
  readonly predict: (model: LabelSet, ids: readonly string[]) => void;
}

const GROUPS = [
  ['people', { en: 'People’s labels', ja: '人が付けたラベル' }],
  ['model', { en: 'Models', ja: 'モデル' }],
  ['result', { en: 'Result sets', ja: '結果セット' }],
] as const;

export function Overview(props: Props): ReactNode {
  const { route, sets, sides, task } = props;
  const text = useText();
  const comparison = task.value;
  const first = comparison?.pages.find(({ unsettled }) => unsettled > 0);
  return (
    <Section
      title={text({ en: 'Compare two sets of labels', ja: '2 つのラベルを比べる' })}
      intro={text({
        en: 'Only pages that both cover count. Spans agree if their attribute and edges are the same.',
        ja: '両方にあるページだけを数えます。属性と始点・終点がすべて同じスパンを一致とします。',
      })}
      actions={
        first && (
          <a className="button primary" href={href({ ...route, pageId: first.id })}>
            {text({ en: 'Settle the differences', ja: '相違を解決する' })}
          </a>
        )
      }
    >
      <Fields>
        {SIDES.map((side) => (
          <Field
            key={side}
            label={text({ en: `Set ${side.toUpperCase()}`, ja: `セット ${side.toUpperCase()}` })}
          >
            <select
              className="field"
              value={sides[side].id}
              onChange={({ target }) =>
                navigate({ ...route, params: { ...route.params, [side]: target.value } })
              }
            >
              {GROUPS.filter(([kind]) => sets.some((set) => set.kind === kind)).map(
                ([kind, name]) => (
                  <optgroup key={kind} label={text(name)}>
                    {sets
                      .filter((set) => set.kind === kind)
                      .map((set) => (
                        <option key={set.id} value={set.id}>
                          {text(set.name)}
                        </option>
                      ))}
                  </optgroup>
                ),
              )}
            </select>
          </Field>
        ))}
      </Fields>
      {comparison ? <Summary {...props} comparison={comparison} /> : <Busy task={task} />}
    </Section>
  );
}

function Summary(props: Props & { readonly comparison: Comparison }): ReactNode {
  const { category, route, pages, sides, predict, comparison } = props;
  const text = useText();
  const isPredicting = useIsBusy('prediction');
  const { overall, kinds, lacking } = comparison;
  const { attribute, ...unfiltered } = route.params!;
  const shared = comparison.pages.length;
  const coversNothing = shared + lacking.a.length + lacking.b.length === 0;
  const has = (kind: LabelSet['kind']): boolean => SIDES.some((side) => sides[side].kind === kind);
  const sum = (figure: 'differences' | 'unsettled'): string =>
    formatCount(comparison.pages.reduce((total, page) => total + page[figure], 0));

  return (
    <>
      {SIDES.map((side) => {
        const ids = coversNothing && !has('people') ? pages.map(({ id }) => id) : lacking[side];
        const letter = side.toUpperCase();
        if (sides[side].kind !== 'model' || ids.length === 0) return null;
        return (
          <p key={side} className={`notice ${styles.offer}`}>
            {text({
              en: `Model ${letter} has not predicted ${counted(ids.length, 'page')} that could be compared.`,
              ja: `比較できるページのうち ${formatCount(ids.length)} 件を、モデル ${letter} はまだ予測していません。`,
            })}
            <button
              className="button small"
              disabled={isPredicting}
              onClick={() => predict(sides[side], ids)}
            >
              {text({ en: `Predict with ${letter}`, ja: `${letter} で予測` })}
            </button>
          </p>
        );
      })}
      {attribute && (
        <p className={`notice ${styles.offer}`}>
          {text({
            en: `The figures and the pages are those of ${attributeLabel(category, attribute)} alone.`,
            ja: `「${attributeLabel(category, attribute)}」だけの数値とページを表示しています。`,
          })}
          <a className="button small" href={href({ ...route, params: unfiltered })}>
            {text({ en: 'Show all attributes', ja: 'すべての属性を表示' })}
          </a>
        </p>
      )}
      {shared === 0 ? (
        <p className="muted">
          {text({
            en: `No page is in both sets: A covers ${counted(lacking.b.length, 'page')} and B ${counted(lacking.a.length, 'page')}. Choose other sets, or add a result file. Your review covers a target page once you mark it done.`,
            ja: `両方にあるページがありません（A は ${formatCount(lacking.b.length)} 件、B は ${formatCount(lacking.a.length)} 件）。ほかのセットを選ぶか、結果ファイルを追加してください。対象ページは、完了にすると自分の確認結果に含まれます。`,
          })}
        </p>
      ) : (
        <>
          <Figures
            figures={[
              [text(AGREEMENT), formatScore(agreementOf(overall))],
              [text({ en: 'Pages', ja: 'ページ' }), formatCount(shared)],
              [text({ en: 'Spans in both', ja: '一致したスパン' }), formatCount(overall.same)],
              [text({ en: 'Differences', ja: '相違' }), sum('differences')],
              [text({ en: 'Unsettled', ja: '未解決' }), sum('unsettled')],
            ]}
          />
          <Figures
            figures={ERROR_KINDS.map((kind) => [
              text(DIFFERENCE_NAMES[kind]),
              formatCount(kinds[kind]),
            ])}
          />
          {has('model') && has('people') && (
            <p className="muted">
              {text({
                en: 'A model agrees closely with pages that it learnt from. For its accuracy on other pages, see Scores.',
                ja: 'モデルは学習に使ったページとはよく一致します。未知のページでの精度は「スコア」で確認してください。',
              })}
            </p>
          )}
        </>
      )}
    </>
  );
}
