/** The size of a value such as 約1億2,000万人, 2.5km or 昭和35年4月, so that a column sorts by meaning. */
import { foldText } from './fold.ts';

/** The year before each era's first. */
const ERAS: Record<string, number> = { 明治: 1867, 大正: 1911, 昭和: 1925, 平成: 1988, 令和: 2018 };
const MYRIADS: Record<string, number> = { 万: 1e4, 億: 1e8, 兆: 1e12 };
const WITHIN_MYRIAD: Record<string, number> = { 百: 1e2, 千: 1e3 };
/** In metres and square metres. The first that fits counts, so areas come before lengths. */
const UNITS: readonly (readonly [RegExp, number])[] = [
  [/^(?:km2|平方キロ)/, 1e6],
  [/^(?:ha\b|ヘクタール)/, 1e4],
  [/^(?:km\b|キロメートル)/, 1e3],
  [/^(?:cm\b|センチメートル)/, 1e-2],
  [/^(?:mm\b|ミリメートル)/, 1e-3],
  [/^(?:ft\b|フィート)/, 0.3048],
];

const APPROXIMATELY = /^(?:約|およそ|西暦|推定)\s*/;
const JAPANESE_DATE = new RegExp(
  `^(紀元前|${Object.keys(ERAS).join('|')})?(\\d+|元)年(?:\\([^)]*\\))?(?:(\\d+)月(?:(\\d+)日)?)?`,
);
const NUMERIC_DATE = /^()(\d{4})[-/](\d\d?)(?:[-/](\d\d?))?(?!\d)/;
const DAY_OF_YEAR = /^()()(\d\d?)月(?:(\d\d?)日)?/;
const NUMBER = /^([-−▲]|マイナス)?((?:\d+(?:,\d{3})*(?:\.\d+)?[百千万億兆]*)+)\s*(.*)/;

/** Undefined for a value that does not begin with a number or a date. */
export function quantityOf(value: string): number | undefined {
  const text = foldText(value).trim().replace(APPROXIMATELY, '');
  return dateOf(text) ?? numberOf(text);
}

/** In years, so that it falls in among bare years. */
function dateOf(text: string): number | undefined {
  const match = JAPANESE_DATE.exec(text) ?? NUMERIC_DATE.exec(text) ?? DAY_OF_YEAR.exec(text);
  if (!match) return undefined;
  const [, era, count, month = 0, day = 0] = match;
  const years = count === '元' ? 1 : Number(count);
  const year = era === '紀元前' ? -years : years + (era ? ERAS[era] : 0);
  return year + (Number(month) + Number(day) / 32) / 13;
}

function numberOf(text: string): number | undefined {
  const match = NUMBER.exec(text);
  if (!match) return undefined;
  const [, minus, figures, unit] = match;
  let [total, group] = [0, 0];
  for (const [, digits, small, myriad] of figures.matchAll(/([\d,.]+)([百千]?)([万億兆]?)/g)) {
    group += parseFloat(digits.replaceAll(',', '')) * (WITHIN_MYRIAD[small] ?? 1);
    if (myriad) [total, group] = [total + group * MYRIADS[myriad], 0];
  }
  const scale = UNITS.find(([name]) => name.test(unit))?.[1] ?? 1;
  return (minus ? -1 : 1) * (total + group) * scale;
}
