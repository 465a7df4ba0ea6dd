import { wholeOf } from '../expand.ts';
import { bare, GAP } from '../markup.ts';
import type { Call, Templates } from './call.ts';
import { formula } from './formula.ts';

/** MediaWiki's own words. `#time` and `CURRENTYEAR` are not here, since they tell today's date. */
export const FUNCTIONS: Templates = {
  '#if:': ({ values }) => values[values[0] ? 1 : 2] ?? '',
  '#ifeq:': ({ values }) => values[values[0] === values[1] ? 2 : 3] ?? '',
  '#switch:': chooseCase,
  '#expr:': ({ values }) => calculate(values[0]),
  '#tag:': ({ values }) => (/^(?:ref|references|gallery)$/i.test(values[0]) ? '' : values.at(1)),
  '#math:': ({ values }) => formula(values[1] ?? ''),
  'lc:': ({ values }) => values[0].toLowerCase(),
  'uc:': ({ values }) => values[0].toUpperCase(),
  'pagename|fullpagename|basepagename|subjectpagename|ページ名': ({ pageTitle }) => pageTitle,
  '!': () => '|',
  '!!': () => '||',
  '!-': () => '|-',
  '(!': () => '{|',
  '!)': () => '|}',
  '=': () => '=',
};

function chooseCase({ values: [wanted], parts }: Call): string {
  const cases = parts.slice(1);
  const first = cases.findIndex(({ key, text }) => (key ?? text).trim() === wanted);
  // Cases without a result share the next one's.
  const chosen = first < 0 ? undefined : cases.slice(first).find(({ key }) => key !== undefined);
  const fallback = cases.find(({ key }) => key?.trim() === '#default');
  const last = cases.at(-1);
  return ((chosen ?? fallback)?.text ?? (last && !last.key ? wholeOf(last) : '')).trim();
}

const MAX_EXPRESSION_LENGTH = 200;
/** From the loosest to the tightest. */
const OPERATORS: readonly ReadonlyMap<string, (a: number, b: number) => number>[] = [
  new Map([['round', (a, digits) => Math.round(a * 10 ** digits) / 10 ** digits]]),
  new Map([
    ['+', (a, b) => a + b],
    ['-', (a, b) => a - b],
  ]),
  new Map([
    ['*', (a, b) => a * b],
    ['/', (a, b) => a / b],
  ]),
];

/** The arithmetic with which infoboxes work out densities and shares. */
function calculate(expression: string): string | undefined {
  if (expression.length > MAX_EXPRESSION_LENGTH || expression.includes(GAP)) return undefined;
  const tokens: string[] = bare(expression).match(/[\d.]+|round|\S/g) ?? [];
  const operand = (): number => {
    const token = tokens.shift();
    if (token === '-') return -operand();
    if (token !== '(') return Number(token);
    const inner = operation(0);
    return tokens.shift() === ')' ? inner : NaN;
  };
  const operation = (level: number): number => {
    if (level === OPERATORS.length) return operand();
    let value = operation(level + 1);
    for (let apply; (apply = OPERATORS[level].get(tokens[0]));) {
      tokens.shift();
      value = apply(value, operation(level + 1));
    }
    return value;
  };
  const result = operation(0);
  if (tokens.length > 0 || !Number.isFinite(result)) return undefined;
  return String(Number(result.toPrecision(14)));
}
