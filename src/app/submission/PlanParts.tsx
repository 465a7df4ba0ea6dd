import type { ReactNode } from 'react';
import type { Message } from '../../corpus/problem.ts';
import { useText } from '../i18n/index.ts';
import { Figures } from '../ui/Figures.tsx';
import { formatCount } from '../ui/format.ts';

interface Noted {
  readonly category: string;
  readonly warnings: readonly Message[];
  readonly notes: readonly Message[];
}

type Column<Plan> = readonly [label: Message, count: (plan: Plan) => number];

interface CountsProps<Plan> {
  readonly plans: readonly Plan[];
  readonly columns: readonly Column<Plan>[];
}

/** Headline numbers for one category, and a table for several. */
export function Counts<Plan extends Noted>({ plans, columns }: CountsProps<Plan>): ReactNode {
  const text = useText();
  if (plans.length === 1) {
    return (
      <Figures
        figures={columns.map(([label, count]) => [text(label), formatCount(count(plans[0]))])}
      />
    );
  }
  return (
    <table className="table">
      <thead>
        <tr>
          <th scope="col">{text({ en: 'Category', ja: 'カテゴリ' })}</th>
          {columns.map(([label]) => (
            <th key={label.en} scope="col" className="number">
              {text(label)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {plans.map((plan) => (
          <tr key={plan.category}>
            <th scope="row">{plan.category}</th>
            {columns.map(([label, count]) => (
              <td key={label.en} className="number">
                {formatCount(count(plan))}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Warnings first. Among several categories, each says whose it is. */
export function Notes({ plans }: { readonly plans: readonly Noted[] }): ReactNode {
  const text = useText();
  const notices = (kind: 'warnings' | 'notes', className: string): ReactNode =>
    plans.flatMap((plan) =>
      plan[kind].map((message) => (
        <p key={plan.category + message.en} className={className}>
          {plans.length > 1 && <strong>{plan.category}: </strong>}
          {text(message)}
        </p>
      )),
    );
  return (
    <>
      {notices('warnings', 'notice warning')}
      {notices('notes', 'notice')}
    </>
  );
}

interface ConsentProps {
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
  readonly label: Message;
}

/** Something that is done only if the user says so. */
export function Consent({ checked, onChange, label }: ConsentProps): ReactNode {
  const text = useText();
  return (
    <label className="notice warning">
      <input type="checkbox" checked={checked} onChange={() => onChange(!checked)} /> {text(label)}
    </label>
  );
}
