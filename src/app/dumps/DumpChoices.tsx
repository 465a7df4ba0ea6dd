import { useMemo, type ReactNode } from 'react';
import { dumpNotes } from '../../jobs/dumps/notes.ts';
import { estimateDumps, type DumpEstimate } from '../../jobs/dumps/estimate.ts';
import type { DumpChoices as Choices } from '../../jobs/dumps/import.ts';
import type { DumpPreview } from '../../jobs/dumps/preview.ts';
import type { Category } from '../../jobs/store.ts';
import { useText } from '../i18n/index.ts';
import { Fields } from '../ui/Fields.tsx';
import { counted, formatBytes, formatCount } from '../ui/format.ts';
import { CategoryField } from './CategoryField.tsx';
import { FilterFields } from './FilterFields.tsx';
import styles from './dumps.module.css';

interface Props {
  readonly previews: readonly DumpPreview[];
  readonly categories: readonly Category[];
  /** Its category is '' until there is a usable name. */
  readonly choices: Choices;
  readonly onChange: (choices: Choices) => void;
}

const EXAMPLES = 8;

/** What the heads of some dumps hold, which of their articles to take, and where to put them. */
export function DumpChoices({ previews, categories, choices, onChange }: Props): ReactNode {
  const text = useText();
  const { category, filter } = choices;
  const estimate = useMemo(() => estimateDumps(previews, filter), [previews, filter]);
  const found = previews.reduce((sum, { articles }) => sum + articles.length, 0);
  const [articles, number] = [counted(found, 'article'), formatCount(found)];
  return (
    <section className={styles.choices}>
      <h3>{text({ en: 'Articles from Wikipedia', ja: 'Wikipedia の記事' })}</h3>
      <p className="muted">
        {text(
          estimate.exact
            ? { en: `Found ${articles}. `, ja: `記事が ${number} 件あります。` }
            : {
                en: `Found ${articles} in the first part, which is all that has been read so far. `,
                ja: `先頭部分だけを調べたところ、記事が ${number} 件ありました。`,
              },
        )}
        {dumpNotes(previews).map(text)}
      </p>
      <Fields>
        <CategoryField
          categories={categories}
          value={category}
          onChange={(name) => onChange({ category: name, filter })}
        />
        <FilterFields
          previews={previews}
          filter={filter}
          onChange={(changed) => onChange({ category, filter: changed })}
        />
      </Fields>
      <Outcome estimate={estimate} />
    </section>
  );
}

function Outcome({ estimate }: { readonly estimate: DumpEstimate }): ReactNode {
  const text = useText();
  const { matches, pages, bytes, exact } = estimate;
  const size = formatBytes(bytes);
  const total = {
    en: `${exact ? '' : 'About '}${counted(pages, 'article')} to import, in about ${size}`,
    ja: `${exact ? '' : '約 '}${formatCount(pages)} 件の記事を読み込みます（約 ${size}）`,
  };
  const titles = matches.slice(0, EXAMPLES).map(({ title }) => title);
  if (matches.length > EXAMPLES) titles.push('…');
  const none = exact
    ? {
        en: 'No article matches. Loosen the filter.',
        ja: '条件に合う記事がありません。条件を見直してください。',
      }
    : {
        en: 'None in the first part matches. The import searches the whole dump.',
        ja: '先頭部分には条件に合う記事がありません。読み込み時にダンプ全体から探します。',
      };
  return (
    <p role="status" className="notice">
      {pages > 0 && <strong className={styles.total}>{text(total)}</strong>}
      {text(titles.length > 0 ? { en: titles.join(', '), ja: titles.join('、') } : none)}
    </p>
  );
}
