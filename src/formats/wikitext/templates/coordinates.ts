import { bare } from '../markup.ts';
import type { Templates } from './call.ts';

export const COORDINATES: Templates = {
  'coord|coord2|coor dms|coor dm|coor d|coor title dms|ウィキ座標|ウィキ座標度|ウィキ座標度分|ウィキ座標度分秒|ウィキ座標2段度分秒':
    ({ values }) => coordinates(values),
};

/** From `35|42|45|N|139|46|47|E`, with fewer numbers, or from two signed degrees. */
export function coordinates(values: readonly string[]): string | undefined {
  const words = values.slice(0, 8).map((value) => bare(value).toUpperCase());
  const north = words.findIndex((word) => word === 'N' || word === 'S');
  const east = words.findIndex((word) => word === 'E' || word === 'W');
  const lettered = north > 0 && east > north;
  const latitude = lettered
    ? angle(words.slice(0, north), words[north] === 'S', '北緯', '南緯')
    : angle(words.slice(0, 1), false, '北緯', '南緯');
  const longitude = lettered
    ? angle(words.slice(north + 1, east), words[east] === 'W', '東経', '西経')
    : angle(words.slice(1, 2), false, '東経', '西経');
  if (!latitude || !longitude) return undefined;
  // The classes are Wikipedia's, which models trained on SHINRA's pages know.
  return `<span class="latitude">${latitude}</span> <span class="longitude">${longitude}</span>`;
}

function angle(parts: readonly string[], opposite: boolean, plus: string, minus: string): string {
  const [degrees = ''] = parts;
  if (!/^[-+]?[\d.]+$/.test(degrees)) return '';
  const text = parts
    .slice(0, 3)
    .map((part, nth) => part && part.replace(/^[-+]?0*(?=\d)/, '') + '度分秒'[nth]);
  return (opposite !== degrees.startsWith('-') ? minus : plus) + text.join('');
}
