import { bare, tableOf } from '../markup.ts';
import type { Templates } from './call.ts';

const SYMBOLS = tableOf(`
  km2,sqkm=km<sup>2</sup> m2,sqm=m<sup>2</sup> cm2=cm<sup>2</sup> m3=m<sup>3</sup> km3=km<sup>3</sup>
  cm3=cm<sup>3</sup> sqmi,mi2=mi<sup>2</sup> sqft,ft2=ft<sup>2</sup> cuft,ft3=ft<sup>3</sup>
  m3/s=m<sup>3</sup>/s C=°C F=°F kmh=km/h kn=ノット nmi=海里 acre=エーカー LT=英トン ST=米トン`);
const RANGE_WORDS = tableOf('-,–,to,to(-)=- and=と or=または x,×,by=× +/-=±');
const NUMBER = /^[-−+]?[\d,.]+(?:[+/]\d+)*$/;

/** A quantity is shown in the unit that the article gives, with no conversion. */
export const UNITS: Templates = {
  'convert|cvt|単位変換': ({ values }) => {
    const words: string[] = [];
    // A range, as in `1|to|2|m`, or a sum, as in `5|ft|6|in`. A number at the end is a precision.
    for (let at = 0; at + 1 < values.length && NUMBER.test(bare(values[at])); at += 2) {
      const unit = values[at + 1];
      words.push(grouped(values[at]), RANGE_WORDS.get(unit) ?? symbolOf(unit));
    }
    return words.join(' ') || undefined;
  },
  val: ({ values: [number, error], named }) => {
    const [power, unit] = [named.get('e'), named.get('u') ?? named.get('ul')];
    const text = number + (error ? `±${error}` : '') + (power ? timesTen(power) : '');
    return number && (unit ? `${text} ${symbolOf(unit)}` : text);
  },
  'height|身長': ({ named }) =>
    ['m', 'cm', 'ft', 'in']
      .flatMap((unit) => (named.get(unit) ? `${named.get(unit)} ${unit}` : []))
      .join(' ') || undefined,
  'formatnum:|nts|ntsc|commas': ({ values: [number = '', raw] }) =>
    raw === 'R' ? number.replaceAll(',', '') : grouped(number),
  'e|10^': ({ values }) => timesTen(values[0] ?? ''),
  'frac|分数|sfrac': ({ values }) =>
    values.length > 2
      ? `${values[0]} ${values[1]}/${values[2]}`
      : ['1', ...values].slice(-2).join('/'),
  'km2|m2|m3': ({ key, values }) => `${values[0] ?? ''} ${symbolOf(key)}`.trim(),
  'us$|usd': ({ values }) => `US$${values[0] ?? ''}`,
  'jpy|yen|円': ({ values }) => `${values[0] ?? ''}円`,
  'chem|化学式': ({ values }) =>
    values.map((value) => (/^\d+$/.test(value) ? `<sub>${value}</sub>` : value)).join(''),
};

function symbolOf(unit: string): string {
  return SYMBOLS.get(unit) ?? unit;
}

function timesTen(power: string): string {
  return `×10<sup>${power}</sup>`;
}

function grouped(number: string): string {
  return number.replace(/^[-−]?\d{4,30}(?!\d)/, (whole) =>
    whole.replace(/\B(?=(?:\d{3})+$)/g, ','),
  );
}
