import type { ReactNode } from 'react';
import type { HeldOut, Manifest } from '../../model/manifest.ts';
import { useLanguage, useText } from '../i18n/index.ts';
import { formatCount, formatDate, formatInterval, formatScore } from '../ui/format.ts';
import { Section } from '../ui/Section.tsx';
import { describeMethod, shortName } from './describe.ts';
import styles from './models.module.css';

/** One model's figures in one row. */
interface Side {
  readonly f1: number;
  readonly support?: number;
  readonly interval?: readonly [number, number];
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

/** Two models' held-out scores, attribute by attribute. Both must have them. */
export function Comparison({ a, b }: { readonly a: Manifest; readonly b: Manifest }): ReactNode {
  const text = useText();
  const language = useLanguage();
  const both = [a.heldOut!, b.heldOut!];
  const average = (mean: 'micro' | 'macro'): Side[] =>
    both.map((heldOut) => ({ ...heldOut.scores[mean], interval: heldOut.intervals?.[mean] }));
  const bySupport = both
    .flatMap(({ scores }) => scores.attributes)
    .sort((x, y) => y.support - x.support);
  return (
    <Section
      title={text({ en: 'Comparison', ja: '比較' })}
      intro={text({
        en: 'F1 on held-out pages. A difference within the 95% intervals may be chance.',
        ja: '評価用ページでの F1 です。95% 区間に収まる差は偶然かもしれません。',
      })}
    >
      {basisOf(both[0]) !== basisOf(both[1]) && (
        <p className="notice warning">
          {text({
            en: 'These two were scored on different pages or labels, so compare them with care.',
            ja: '評価に使ったページまたはラベルが異なるため、単純には比べられません。',
          })}
        </p>
      )}
      <table ref={reveal} className={`table ${styles.comparison}`}>
        <thead>
          <tr>
            <th>{text({ en: 'Attribute', ja: '属性' })}</th>
            {[a, b].map((model) => (
              <th key={model.id} className="number">
                <strong>{shortName(model.encoder)}</strong>
                <div>{text(describeMethod(model))}</div>
                <div>{formatDate(model.createdAt, language)}</div>
              </th>
            ))}
            <th className="number">{text({ en: 'Difference', ja: '差' })}</th>
            <th className="number">{text({ en: 'Support', ja: '正解数' })}</th>
          </tr>
        </thead>
        <tbody className="averages">
          <Row name={text({ en: 'Micro average', ja: 'マイクロ平均' })} sides={average('micro')} />
          <Row name={text({ en: 'Macro average', ja: 'マクロ平均' })} sides={average('macro')} />
        </tbody>
        <tbody>
          {[...new Set(bySupport.map(({ attribute }) => attribute))].map((name) => (
            <Row
              key={name}
              name={name}
              sides={both.map(({ scores }) =>
                scores.attributes.find(({ attribute }) => attribute === name),
              )}
            />
          ))}
        </tbody>
      </table>
    </Section>
  );
}

function basisOf({ pages, scores }: HeldOut): string {
  return [pages, scores.micro.support].join();
}

function Row({ name, sides }: { name: string; sides: readonly (Side | undefined)[] }): ReactNode {
  const [a, b] = sides;
  const gain = a && b && Number(formatScore(b.f1 - a.f1));
  const supports = new Set(sides.flatMap((side) => side?.support ?? []));
  return (
    <tr>
      <th scope="row">{name}</th>
      {sides.map((side, nth) => (
        <td key={nth} className="number">
          {side?.interval && <small className="muted">{formatInterval(side.interval)} </small>}
          {side ? formatScore(side.f1) : '–'}
        </td>
      ))}
      <td className="number">
        {gain ? (
          <span className={gain > 0 ? styles.gain : styles.loss}>
            {(gain > 0 ? '+' : '−') + formatScore(Math.abs(gain))}
          </span>
        ) : (
          gain === 0 && formatScore(0)
        )}
      </td>
      <td className="number">{[...supports].map(formatCount).join(' / ')}</td>
    </tr>
  );
}
