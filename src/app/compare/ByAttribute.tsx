import type { ReactNode } from 'react';
import { attributeLabel } from '../../jobs/attributes.ts';
import type { Category } from '../../jobs/store.ts';
import { agreementOf, type Tally } from '../../review/agreement.ts';
import { useText } from '../i18n/index.ts';
import { href, type Route } from '../route.ts';
import { formatCount, formatScore } from '../ui/format.ts';
import { Section } from '../ui/Section.tsx';
import { AGREEMENT } from './sets.ts';

interface Props {
  readonly category: Category;
  readonly route: Route;
  readonly attributes: ReadonlyMap<string, Tally>;
}

export function ByAttribute({ category, route, attributes }: Props): ReactNode {
  const text = useText();
  if (attributes.size === 0) return null;
  const rows = [...attributes].sort(([, x], [, y]) => agreementOf(x) - agreementOf(y));
  const columns = [
    { en: 'In A', ja: 'A の数' },
    { en: 'In B', ja: 'B の数' },
    { en: 'In both', ja: '一致' },
    AGREEMENT,
  ];
  return (
    <Section
      title={text({ en: 'By attribute', ja: '属性ごとの一致度' })}
      intro={text({
        en: 'The least agreed first. Choose an attribute to see its differences alone.',
        ja: '一致度の低い順です。属性を選ぶと、その相違だけを表示します。',
      })}
    >
      <table className="table">
        <thead>
          <tr>
            <th scope="col">{text({ en: 'Attribute', ja: '属性' })}</th>
            {columns.map((column) => (
              <th key={column.en} scope="col" className="number">
                {text(column)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([attribute, tally]) => (
            <tr key={attribute} className={attribute === route.params!.attribute ? 'averages' : ''}>
              <th scope="row" lang="ja">
                <a href={href({ ...route, params: { ...route.params, attribute } })}>
                  {attributeLabel(category, attribute)}
                </a>
              </th>
              {[tally.a, tally.b, tally.same].map((count, nth) => (
                <td key={nth} className="number">
                  {formatCount(count)}
                </td>
              ))}
              <td className="number">{formatScore(agreementOf(tally))}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}
