import { useMemo, useState, type ReactNode } from 'react';
import { messageOf, type Message } from '../../corpus/problem.ts';
import { readIds, type DumpFilter } from '../../formats/dump/filter.ts';
import { readText } from '../../formats/input-file.ts';
import { summed, type Counts } from '../../jobs/dumps/counts.ts';
import type { DumpPreview } from '../../jobs/dumps/preview.ts';
import { PickButton } from '../files/PickButton.tsx';
import { useText } from '../i18n/index.ts';
import { FieldGroup } from '../ui/Fields.tsx';
import { formatCount } from '../ui/format.ts';
import styles from './dumps.module.css';

type List = keyof DumpFilter;

interface Props {
  readonly previews: readonly DumpPreview[];
  readonly filter: DumpFilter;
  readonly onChange: (filter: DumpFilter) => void;
}

const LABELS: Record<List, Message> = {
  templates: { en: 'Infobox template', ja: '基礎情報テンプレート' },
  wikiCategories: { en: 'Wiki category', ja: 'Wikipedia のカテゴリ' },
  titles: { en: 'Title', ja: 'タイトル' },
  ids: { en: 'Page ids', ja: 'ページ ID' },
};
const OFFERED = 5;

/** A field for each list of a filter, with the names that are frequent in the dump to pick from. */
export function FilterFields({ previews, filter, onChange }: Props): ReactNode {
  const text = useText();
  const [typed, setTyped] = useState<Partial<Record<List, string>>>({});
  const [fault, setFault] = useState<Message>();
  const frequent = useMemo(
    () => ({
      templates: summed(previews.map(({ infoboxes }) => infoboxes)),
      wikiCategories: summed(previews.map(({ wikiCategories }) => wikiCategories)),
    }),
    [previews],
  );
  const valueOf = (list: List): string => typed[list] ?? filter[list]?.join('\n') ?? '';
  const set = (list: List, value: string): void => {
    setTyped({ ...typed, [list]: value });
    setFault(undefined);
    onChange({ ...filter, [list]: list === 'ids' ? readIds(value) : linesOf(value) });
  };
  const field = (list: List, button?: ReactNode): ReactNode => (
    <FieldGroup label={text(LABELS[list])}>
      <textarea
        className={`field ${styles.list}`}
        aria-label={text(LABELS[list])}
        placeholder={text({ en: 'Any', ja: '指定なし' })}
        rows={1}
        spellCheck={false}
        value={valueOf(list)}
        onChange={({ target }) => set(list, target.value)}
      />
      {button}
    </FieldGroup>
  );
  // Extracted text has neither templates nor categories.
  const fieldWithNames = (list: keyof typeof frequent): ReactNode =>
    previews.some(({ articles }) => articles.some((article) => article[list].length > 0)) && (
      <>
        {field(list)}
        <Names counts={frequent[list]} value={valueOf(list)} onPick={(value) => set(list, value)} />
      </>
    );

  return (
    <>
      {fieldWithNames('templates')}
      {fieldWithNames('wikiCategories')}
      {field('titles')}
      {field(
        'ids',
        <PickButton
          pick="file"
          onPick={([file]) =>
            readText(file).then(
              (list) => set('ids', list),
              (error) => setFault(messageOf(error)),
            )
          }
        >
          {text({ en: 'From a file…', ja: 'ファイルから…' })}
        </PickButton>,
      )}
      {fault && (
        <p role="alert" className={styles.fault}>
          {text(fault)}
        </p>
      )}
      <p className="muted">
        {text({
          en: 'One a line. * stands for any text, as in *空港. An article must match a line of each field that you fill in.',
          ja: '1 行に 1 つ入力します。* は任意の文字列です（例: *空港）。入力したすべての欄で、いずれかの行に合う記事を読み込みます。',
        })}
      </p>
    </>
  );
}

interface NamesProps {
  readonly counts: Counts;
  readonly value: string;
  readonly onPick: (value: string) => void;
}

/** The most frequent names, or those that hold a last line that is not yet a whole name. */
function Names({ counts, value, onPick }: NamesProps): ReactNode {
  const lines = linesOf(value);
  const last = lines.at(-1) ?? '*';
  const unfinished = !last.includes('*') && !counts.some(([name]) => name === last);
  const begun = unfinished && !value.endsWith('\n') ? lines.pop()!.toLowerCase() : '';
  const offered = counts.filter(
    ([name]) => name.toLowerCase().includes(begun) && !lines.includes(name),
  );
  return (
    <p className={styles.names}>
      {offered.slice(0, OFFERED).map(([name, count]) => (
        <button
          key={name}
          type="button"
          className="button small"
          onClick={() => onPick([...lines, name].join('\n'))}
        >
          {name} <span className="muted">{formatCount(count)}</span>
        </button>
      ))}
    </p>
  );
}

function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '');
}
