import { bare } from '../markup.ts';
import { asBlock, oneOf, type Call } from './call.ts';
import { coordinates } from './coordinates.ts';
import {
  HEADED_BY,
  HEADERS,
  MEDIA,
  parameterKey,
  TITLES,
  UNITS,
  UNSHOWN,
} from './infobox-headers.ts';
import { isSilent } from './silent.ts';

const NAMED_AS_ONE = /^(?:infobox|基礎情報|chembox|drugbox|taxobox)/;
const NO_BOX = /^(?:cite|citation|前後番組|先代次代|succession box|quot)|列$/;
const JAPANESE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
const FILE_NAME = /\.(?:jpe?g|png|svg|gif|tiff?|webp|og[agv])$/i;
/** Nothing, or what is left around a number that came from another page. */
const ONLY_A_UNIT = /^(?:人|人\/km2|km2|%|年月日)?$/;
const MIN_ROWS = 3;

/** Values that are spread over several parameters. */
const ANGLES = [
  '緯度度 緯度分 緯度秒 N(北緯)及びS(南緯) 経度度 経度分 経度秒 E(東経)及びW(西経)',
  'latd latm lats latNS longd longm longs longEW',
  'lat_deg lat_min lat_sec lat_dir lon_deg lon_min lon_sec lon_dir',
].map((names) => names.split(' '));
const DAYS = [
  ['生年月日', '生年', '生月', '生日'],
  ['没年月日', '没年', '没月', '没日'],
];

/** Many have no telling name, but all set out their named parameters one to a line. */
export function isInfobox({ key, named, parts }: Call): boolean {
  if (isSilent(key) || NO_BOX.test(key)) return false;
  if (NAMED_AS_ONE.test(key)) return true;
  if (named.size < MIN_ROWS) return false;
  const rows = parts.filter(({ key: name = '', text }) => {
    const known = JAPANESE.test(name) || HEADERS.has(parameterKey(name));
    return known && /\n[ \t]*$/.test(text.slice(-20));
  });
  return rows.length >= MIN_ROWS;
}

/** A table with a row for each parameter that has a value, in the article's order. */
export function renderInfobox(call: Call): string {
  const values = joinedValues(call);
  const headers = takeHeaders(values);
  const rows: string[] = [];
  let title = '';
  for (const [parameter, value] of values) {
    const key = parameterKey(parameter);
    const text = bare(value);
    const given = headers.get(key);
    if (ONLY_A_UNIT.test(text) || FILE_NAME.test(text) || (!given && UNSHOWN.test(key))) continue;
    if (!title && TITLES.has(key)) title = wideRow(value);
    else if (/^(?:sub)?header\d*$/.test(key)) rows.push(wideRow(value));
    else if (/^data\d+$/.test(key) && !given) rows.push(wideRow(value, 'td'));
    else {
      const unit = /^[\d,.]+$/.test(text) ? (lookUp(UNITS, key) ?? '') : '';
      rows.push(
        `<tr><th>${given ?? headerOf(parameter)}</th><td>${asBlock(value + unit)}</td></tr>`,
      );
    }
  }
  const medium = MEDIA.get(call.key.replace('infobox animanga/', ''));
  return `<table class="infobox">${medium ? wideRow(medium) : ''}${title}${rows.join('')}</table>`;
}

function lookUp(table: ReadonlyMap<string, string>, key: string): string | undefined {
  return table.get(key) ?? table.get(key.replace(/\d/g, ''));
}

function wideRow(value: string, tag = 'th'): string {
  return `<tr><${tag} colspan="2">${asBlock(value)}</${tag}></tr>`;
}

function headerOf(parameter: string): string {
  const known = lookUp(HEADERS, parameterKey(parameter));
  // `職名2` is a second 職名, but `ISO 3166-2` is a name.
  return (known ?? parameter.replace(/(?<=[^ -~])(?:\d{1,2}|[ _]?ref)$/, '')).replaceAll('_', ' ');
}

/** The parameters, with each date or position that is given in parts as one value. */
function joinedValues(call: Call): Map<string, string> {
  const replaced = new Map<string, readonly [string, string] | undefined>();
  const replace = (names: readonly string[], header: string, value: string | undefined): void => {
    if (!value) return;
    for (const name of names) replaced.set(name, name === names[0] ? [header, value] : undefined);
  };
  for (const names of ANGLES) {
    const words = names.map((name, nth) => oneOf(call, name) || { 3: 'N', 7: 'E' }[nth] || '');
    replace(names, '座標', coordinates(words));
  }
  for (const [header, ...names] of DAYS) {
    const numbers = names.map((name) => bare(oneOf(call, name)));
    const date = numbers.map((number, nth) => number && number + '年月日'[nth]).join('');
    if (numbers.every((number) => /^\d*$/.test(number))) replace(names, header, date);
  }
  const entries = [...call.named].map((entry) =>
    replaced.has(entry[0]) ? replaced.get(entry[0]) : entry,
  );
  return new Map(
    entries.filter((entry) => entry !== undefined && entry[1] !== '').map((entry) => entry!),
  );
}

/** Removes the parameters that head another, and gives their values by the other's key. */
function takeHeaders(values: Map<string, string>): Map<string, string> {
  const keys = new Set([...values.keys()].map(parameterKey));
  const headers = new Map<string, string>();
  for (const [parameter, value] of values) {
    const key = parameterKey(parameter);
    const number = /\d+/.exec(key)?.[0] ?? '';
    const pattern = number ? key.replace(number, '#') : key;
    const headed = HEADED_BY.get(pattern) ?? HEADED_BY.get(`${key}#`);
    const target = headed
      ?.replace('#', number)
      .split(',')
      .find((other) => keys.has(other));
    if (!target) continue;
    headers.set(target, value);
    values.delete(parameter);
  }
  return headers;
}
