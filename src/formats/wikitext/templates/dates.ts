import { bare } from '../markup.ts';
import type { Call, Templates } from './call.ts';

/** A year, then a month and a day as far as they are known. */
type Day = readonly number[];

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
/** Each with its first day. */
const ERAS: readonly (readonly [name: string, first: Day])[] = [
  ['明治', [1868, 1, 25]],
  ['大正', [1912, 7, 30]],
  ['昭和', [1926, 12, 25]],
  ['平成', [1989, 1, 8]],
  ['令和', [2019, 5, 1]],
];

/** An age that counts up to today is never shown, so that a page reads the same on any day. */
export const DATES: Templates = {
  '生年月日と年齢|生年と年齢|生年月日|birth date and age|birth date|bda|birth year and age|death date':
    firstDate,
  'start date|start date and age|end date|end date and age|film date|dts|date|開始日|終了日|日付':
    firstDate,
  '死亡年月日と没年齢|没年月日と年齢': ({ values }) => death(dayOf(values), dayOf(values.slice(3))),
  'death date and age|dda': ({ values }) => death(dayOf(values.slice(3)), dayOf(values)),
  没年齢: (call) => {
    const age = ageOf(call);
    return age && `${age}歳没`;
  },
  '年数|年齢|age': ageOf,
  'age in days': ({ values }) => {
    const [from, to] = [dayOf(values), dayOf(values.slice(3))];
    if (from.length < 3 || to.length < 3) return undefined;
    const time = ([year, month, day]: Day): number => Date.UTC(year, month - 1, day);
    return String((time(to) - time(from)) / 86_400_000);
  },
  和暦: ({ values }) => {
    const day = dayOf(values);
    const era = eraYears(day);
    return day.length > 0 ? `${day[0]}年${era && `（${era}）`}` : undefined;
  },
  ...Object.fromEntries(
    ERAS.map(([name, [first]]) => [
      name,
      ({ values }: Call) => {
        const year = values[0] === '元' ? 1 : dayOf(values).at(0);
        return year ? `${eraYear(name, year)}（${first + year - 1}年）` : undefined;
      },
    ]),
  ),
};

function dayOf(values: readonly string[]): Day {
  const first = bare(values[0] ?? '').normalize('NFKC');
  const words = /^\d{4}[-/]\d\d?(?:[-/]\d\d?)?$/.test(first)
    ? first.split(/[-/]/)
    : values.slice(0, 3).map((value) => bare(value).normalize('NFKC'));
  const numbers = words.map((word, nth) => {
    const month = nth === 1 ? MONTHS.indexOf(word.slice(0, 3).toLowerCase()) + 1 : 0;
    return month || (/^-?\d{1,4}$/.test(word) ? Number(word) : 0);
  });
  return numbers.includes(0) ? numbers.slice(0, numbers.indexOf(0)) : numbers;
}

function written(day: Day): string {
  const text = day.map((number, nth) => `${Math.abs(number)}${'年月日'[nth]}`).join('');
  return day[0] < 0 ? `紀元前${text}` : text;
}

function firstDate({ values }: Call): string | undefined {
  // A date that is already in words stays as it is.
  return written(dayOf(values)) || values.at(0);
}

function death(born: Day, died: Day): string | undefined {
  if (died.length === 0) return undefined;
  const age = yearsBetween(born, died);
  return written(died) + (age === undefined ? '' : `（${age}歳没）`);
}

function ageOf({ values }: Call): string | undefined {
  return yearsBetween(dayOf(values), dayOf(values.slice(3)))?.toString();
}

function yearsBetween(from: Day, to: Day): number | undefined {
  if (from.length < 3 || to.length < 3) return undefined;
  const noYearZero = Number(from[0] < 0 && to[0] > 0);
  return to[0] - from[0] - noYearZero - Number(compare(to.slice(1), from.slice(1)) < 0);
}

/** Zero if they agree as far as both are known. */
function compare(a: Day, b: Day): number {
  return a.map((number, nth) => number - b[nth]).find(Boolean) ?? 0;
}

/** Both eras, for a year in which one ended. */
function eraYears(day: Day): string {
  return ERAS.filter(([, first], nth) => {
    const next = ERAS.at(nth + 1)?.[1];
    const ended =
      next && (compare(day, next) > 0 || (day.length === 3 && compare(day, next) === 0));
    return compare(day, first) >= 0 && !ended;
  })
    .map(([name, [first]]) => eraYear(name, day[0] - first + 1))
    .join('/');
}

function eraYear(name: string, year: number): string {
  return `${name}${year === 1 ? '元' : year}年`;
}
