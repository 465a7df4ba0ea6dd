import { useId, useState, type ReactNode } from 'react';
import { attributesInUse, labelOf } from '../../jobs/attributes.ts';
import { withRowMapping, type FrequentRow } from '../../jobs/infobox-survey.ts';
import type { Category } from '../../jobs/store.ts';
import { editCategory } from '../../storage/schema-edits.ts';
import { useAttempt } from '../attributes/use-attempt.ts';
import { useText } from '../i18n/index.ts';
import { useTask } from '../jobs/use-task.ts';
import { store } from '../store.ts';
import { Failure } from '../ui/Failure.tsx';
import { counted } from '../ui/format.ts';
import { ProgressBar } from '../ui/ProgressBar.tsx';
import styles from './learning.module.css';

interface Props {
  readonly category: Category;
  readonly onApplied?: () => void;
}

interface Choice {
  readonly isUsed: boolean;
  readonly label: string;
}

const ROWS_INTRO = {
  en: 'The rows that these pages’ infoboxes share. A chosen row suggests values for its attribute until a trained model knows that attribute. Give two rows the same name to join them.',
  ja: 'ページの基礎情報（Infobox）によく現れる行です。選んだ行は、学習済みモデルがその属性を覚えるまで、値の候補になります。同じ属性名を付けると、複数の行をまとめられます。',
};
const NO_ROWS = {
  en: 'No infobox was found. It takes pages that came as HTML or wikitext. Add attributes by name instead.',
  ja: '基礎情報が見つかりませんでした。HTML かウィキテキストのページが必要です。属性は名前を入力して追加してください。',
};
/** With no attributes yet, rows that this share of the infoboxes have are chosen to begin with. */
const COMMON = 0.4;

/** Which infobox row gives which attribute. */
export function RowMapping({ category, onApplied }: Props): ReactNode {
  const text = useText();
  const names = useId();
  const survey = useTask('surveyInfoboxes', category.name);
  const [changes, setChanges] = useState<ReadonlyMap<string, Choice>>(new Map());
  const { failure, attempt } = useAttempt();
  if (survey.failure) return <Failure cause={survey.failure} />;
  if (!survey.value) return <ProgressBar progress={survey.progress} />;

  const attributes = attributesInUse(category);
  const owners = new Map(
    attributes.flatMap((one) => (one.headers ?? []).map((header) => [header, one])),
  );
  const unseen = [...owners.keys()].filter(
    (header) => !survey.value!.some((row) => row.header === header),
  );
  const rows = [...survey.value, ...unseen.map((header) => ({ header, share: 0, examples: [] }))];
  if (rows.length === 0) return <p className="muted">{text(NO_ROWS)}</p>;

  const choiceOf = ({ header, share }: FrequentRow): Choice => {
    const owner = owners.get(header);
    const isUsed = owner !== undefined || (attributes.length === 0 && share >= COMMON);
    return changes.get(header) ?? { isUsed, label: owner ? labelOf(owner) : header };
  };
  const used = rows.filter((row) => choiceOf(row).isUsed).length;
  const apply = async (): Promise<void> => {
    const mapping = new Map(
      rows.map((row) => [row.header, choiceOf(row).isUsed ? choiceOf(row).label : undefined]),
    );
    if (
      !(await attempt(() =>
        editCategory(store, category.name, (old) => withRowMapping(old, mapping)),
      ))
    )
      return;
    setChanges(new Map());
    onApplied?.();
  };

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        void apply();
      }}
    >
      <p className="muted">{text(ROWS_INTRO)}</p>
      <div className={styles.rows}>
        <table className="table">
          <thead>
            <tr>
              <th>{text({ en: 'Row', ja: '行' })}</th>
              <th className="number">{text({ en: 'Found', ja: '出現率' })}</th>
              <th>{text({ en: 'Examples', ja: '値の例' })}</th>
              <th>{text({ en: 'Attribute', ja: '属性' })}</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <Row
                key={row.header}
                {...{ row, names, choice: choiceOf(row) }}
                onChange={(choice) => setChanges(new Map(changes).set(row.header, choice))}
              />
            ))}
          </tbody>
        </table>
      </div>
      <datalist id={names}>
        {attributes.map((one) => (
          <option key={one.name} value={labelOf(one)} />
        ))}
      </datalist>
      <div className={styles.apply}>
        <button
          className="button primary"
          disabled={attributes.length > 0 ? changes.size === 0 : used === 0}
        >
          {text({ en: `Use ${counted(used, 'row')}`, ja: `${used} 行を使う` })}
        </button>
        <Failure cause={failure} />
      </div>
    </form>
  );
}

interface RowProps {
  readonly row: FrequentRow;
  readonly choice: Choice;
  /** The id of the list of attributes. */
  readonly names: string;
  readonly onChange: (choice: Choice) => void;
}

function Row({ row: { header, share, examples }, choice, names, onChange }: RowProps): ReactNode {
  const text = useText();
  return (
    <tr>
      <th scope="row">
        <label lang="ja">
          <input
            type="checkbox"
            checked={choice.isUsed}
            onChange={({ target }) => onChange({ ...choice, isUsed: target.checked })}
          />
          {header}
        </label>
      </th>
      <td className="number">{Math.round(100 * share)}%</td>
      <td className={styles.examples} lang="ja" title={examples.join('\n')}>
        {examples.join('、')}
      </td>
      <td>
        <input
          className="field"
          list={names}
          aria-label={text({ en: `Attribute for ${header}`, ja: `「${header}」の属性` })}
          value={choice.label}
          onChange={({ target }) => onChange({ isUsed: true, label: target.value })}
        />
      </td>
    </tr>
  );
}
