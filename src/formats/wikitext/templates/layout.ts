import { asBlock, joined, oneOf, type Call, type Template, type Templates } from './call.ts';

const listOf =
  (tag: string): Template =>
  ({ values }) => {
    const items = values.filter(Boolean).map((value) => `<li>${asBlock(value)}</li>`);
    return items.length > 0 ? `<${tag}>${items.join('')}</${tag}>` : '';
  };
const blocks: Template = ({ values }) => values.map(asBlock).join('');

/** Templates that arrange lists, quotations and rows of tables. */
export const LAYOUT: Templates = {
  'ubl|unbulleted list|ublist|ul|bulleted list|collapsible list|箇条書き': listOf('ul'),
  'ordered list|ol|番号付きリスト': listOf('ol'),
  'hlist|hlist-comma': ({ values }) => joined(values, '、'),
  'plainlist|plain list|flatlist|col|no col break|表2列|表3列|flexbox|flex-item': blocks,
  'columns-list|col-list|hidden': (call) =>
    asBlock(oneOf(call, 'content') || (call.values.at(-1) ?? '')),
  'hidden begin': (call) => `<div><b>${oneOf(call, 'title', 'header')}</b></div>`,
  'quotation|quote|bquote|cquote|squote|blockquote|quote box|引用|indent': (call) => {
    const text = oneOf(call, 'text', 'quote') || call.values[0] || '';
    const by = call.key === 'cquote' ? '' : joined(call.values.slice(1), '、');
    return `<blockquote>${asBlock(text)}${by && `<br>—${by}`}</blockquote>`;
  },
  'legend|legend2': ({ values }) => (values[1] ? `<div>${values[1]}</div>` : ''),

  's-start|start box|先代次代始': () => '\n{| class="wikitable"\n',
  'end|s-end|end box': () => '\n|}\n',
  's-bef|s-vac|s-new': (call) => `\n|-\n${succession(call, '先代', 'before')}`,
  's-ttl': (call) =>
    cell(
      joined(
        ['title', 'years', 'years2'].map((key) => call.named.get(key)),
        '<br>',
      ),
    ),
  's-aft|s-inc|s-non': (call) => succession(call, '次代', 'after'),
  'succession box': (call) =>
    table([
      ['先代', oneOf(call, 'title'), '次代'],
      ['before', 'years', 'after'].map((key) => oneOf(call, key)),
    ]),
  '先代次代|先代次代2': (call) => {
    const [title, years, before, after] = ['タイトル', '年', '先代名', '次代名'].map(
      (key, nth) => oneOf(call, key) || (call.values[nth] ?? ''),
    );
    return table([
      ['先代', title, '次代'],
      [before, years, after],
    ]);
  },
  前後番組: (call) => {
    const head = ['放送局', '放送枠', '前番組', '次番組'];
    const rows = ['', ...'23456789'].map((nth) => head.map((key) => oneOf(call, nth + key)));
    return table([head, ...rows]);
  },
  'airport-dest-list|airport destination list|空港就航地': (call) => {
    const width = call.named.has('3rdcoltitle') ? 3 : 2;
    const head = ['航空会社', '就航地', oneOf(call, '3rdcoltitle')].slice(0, width);
    const rows = Array.from({ length: Math.ceil(call.values.length / width) }, (_, nth) =>
      call.values.slice(nth * width, (nth + 1) * width),
    );
    return table([head, ...rows]);
  },
  地域区分表: (call) => table([['名称', '人口', '主府', '備考']], oneOf(call, 'CONTENTS')),
  地域区分表列: (call) =>
    row(
      'td',
      [['NAMEJ', 'NAMEL'], ['POP'], ['CAPJ', 'CAPL'], ['ETC']].map((keys) =>
        joined(
          keys.map((key) => call.named.get(key)),
          '<br>',
        ),
      ),
    ),
  'bar box': (call) =>
    table([], `<caption>${oneOf(call, 'title')}</caption>${oneOf(call, 'bars')}`),
  'bar percent': ({ values: [name = '', , share, shown] }) =>
    row('td', [name, shown || (share ? `${share}%` : '')]),
};

function succession(call: Call, label: string, key: string): string {
  const name = oneOf(call, key, 'reason');
  return cell(name && `${oneOf(call, '表記') || label}<br>${name}`);
}

function cell(content: string): string {
  return `<td>\n${content}\n</td>`;
}

function row(tag: 'th' | 'td', cells: readonly string[]): string {
  return `<tr>${cells.map((text) => `<${tag}>${asBlock(text)}</${tag}>`).join('')}</tr>`;
}

/** The first row holds the headers. */
function table(rows: readonly (readonly string[])[], more = ''): string {
  const written = rows.map((cells, nth) => row(nth === 0 ? 'th' : 'td', cells));
  return `<table class="wikitable">${written.join('')}${more}</table>`;
}
