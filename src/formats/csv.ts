/** CSV for Excel, which guesses the encoding of a file and the type of every cell. */
import Papa from 'papaparse';

/** Without it, Japanese Excel reads the file as Shift_JIS. */
const BYTE_ORDER_MARK = '\ufeff';
/** What an Excel cell holds, in UTF-16 units. The rest would spill into the rows below. */
const CELL_LENGTH = 32_767;

const FORMULA = /^(?:[\t\r\n]|[\s\p{C}]*[=+\-@−])/u;
/** Numbers and dates that Excel shows as they were written. From 12 digits on it uses exponents. */
const FAITHFUL = [
  /^(?:0|[1-9]\d{0,10})$/,
  /^(?:0|[1-9]\d{0,4})\.\d{0,4}[1-9]$/,
  /^[1-9]\d{0,2}(?:,\d{3}){1,4}$/,
  /^(?:0|[1-9]\d{0,2})(?:\.\d{1,2})?%$/,
  /^(?:19|[2-9]\d)\d\d年[1-9]\d?月[1-9]\d?日$/,
];
const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';
/** What it reads as something else: 007, 1-2-3 (an address), 3/4, 1E5, (5), 4:30, 1961年11月, H2-3. */
const CONVERTED = [
  /^(?=.*\d)[\d\s.,:/\-+%()$¥€£]+(?:[ap]m)?$/i,
  /^(?:\d+[年月日時分秒] ?){2,6}$/,
  /^[\d.,]+e[+-]?\d+$/i,
  /^(?:[mtshr]|明治|大正|昭和|平成|令和)[\d元]+[-./年]\d+(?:[-./月]\d+日?|月)?$/i,
  new RegExp(`^(?=.*\\d)[\\d\\s/-]*${MONTH}[\\d\\s.,/-]*$`, 'i'),
  /^(?:true|false|#n\/a|#[a-z/0]+[!?])$/i,
];

/** The first line of a file. */
export function csvHeader(cells: readonly string[]): string {
  return BYTE_ORDER_MARK + csvLine(cells);
}

export function csvLine(cells: readonly string[]): string {
  return `${Papa.unparse([cells.map((cell) => fitted(asText(cell)))], { quotes: true })}\r\n`;
}

/** An apostrophe keeps Excel from running a cell or changing it. Japanese Excel ignores width. */
function asText(cell: string): string {
  const narrow = cell.normalize('NFKC');
  const isConverted =
    !FAITHFUL.some((form) => form.test(cell)) &&
    // A list of values is text already.
    !cell.includes('\n') &&
    CONVERTED.some((form) => form.test(narrow.trim()));
  return FORMULA.test(narrow) || isConverted ? `'${cell}` : cell;
}

function fitted(cell: string): string {
  if (cell.length <= CELL_LENGTH) return cell;
  return `${cell.slice(0, CELL_LENGTH - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}
