import { useState, type ReactNode } from 'react';
import type { Message } from '../../corpus/problem.ts';
import type { ImportPreview } from '../../jobs/import/preview.ts';
import { useText } from '../i18n/index.ts';
import { formatBytes, formatCount } from '../ui/format.ts';
import styles from './files.module.css';

interface Props<Rows> {
  readonly rows: Rows;
  readonly picked: readonly string[];
  readonly onPick: (picked: readonly string[]) => void;
}

export function FoundCategories({
  rows,
  ...picking
}: Props<ImportPreview['categories']>): ReactNode {
  return (
    <PickTable
      {...picking}
      columns={[
        { en: 'Pages', ja: 'ページ' },
        { en: 'Labelled', ja: 'ラベル付き' },
        { en: 'New', ja: '未読み込み' },
        { en: 'Files', ja: 'ファイル' },
        { en: 'Space', ja: '必要な容量' },
      ]}
      rows={rows.map(({ name, pages, labelledPages, newPages, sourceBytes, neededBytes }) => ({
        name,
        cells: [
          ...[pages, labelledPages, newPages].map(formatCount),
          ...[sourceBytes, neededBytes].map(formatBytes),
        ],
      }))}
    />
  );
}

export function DefinedCategories({
  rows,
  ...picking
}: Props<ImportPreview['definitions']>): ReactNode {
  const text = useText();
  const [query, setQuery] = useState('');
  const wanted = query.normalize('NFKC').trim().toLowerCase();
  const shown = rows.filter(({ name, japaneseName = '' }) =>
    `${name} ${japaneseName}`.normalize('NFKC').toLowerCase().includes(wanted),
  );
  const filter = text({ en: 'Filter categories', ja: 'カテゴリを絞り込む' });
  return (
    <>
      <p>
        {text({
          en: 'Tick the categories to start now. The definitions of all are kept, for pages that you add later.',
          ja: '今すぐ作成するカテゴリを選んでください。定義はすべて保存し、後から追加するページにも使います。',
        })}
      </p>
      <input
        type="search"
        className="field"
        aria-label={filter}
        placeholder={filter}
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      <PickTable
        {...picking}
        columns={[{ en: 'Attributes', ja: '属性' }]}
        rows={shown.map(({ name, japaneseName, attributes }) => ({
          name,
          detail: japaneseName,
          cells: [formatCount(attributes)],
        }))}
      />
    </>
  );
}

interface TableProps extends Props<readonly { name: string; detail?: string; cells: string[] }[]> {
  readonly columns: readonly Message[];
}

function PickTable({ rows, columns, picked, onPick }: TableProps): ReactNode {
  const text = useText();
  const set = (names: readonly string[], isOn: boolean): void =>
    onPick([...picked.filter((name) => !names.includes(name)), ...(isOn ? names : [])]);
  const names = rows.map(({ name }) => name);
  return (
    <div className={styles.picks}>
      <table className="table">
        <thead>
          <tr>
            <th scope="col">
              <label>
                <input
                  type="checkbox"
                  checked={names.length > 0 && names.every((name) => picked.includes(name))}
                  onChange={({ target }) => set(names, target.checked)}
                />
                {text({ en: 'All categories', ja: 'すべてのカテゴリ' })}
              </label>
            </th>
            {columns.map((column) => (
              <th key={column.en} scope="col" className="number">
                {text(column)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, detail, cells }) => (
            <tr key={name}>
              <th scope="row">
                <label>
                  <input
                    type="checkbox"
                    checked={picked.includes(name)}
                    onChange={({ target }) => set([name], target.checked)}
                  />
                  {name}
                  {detail && <span className="muted">{detail}</span>}
                </label>
              </th>
              {cells.map((cell, nth) => (
                <td key={nth} className="number">
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
