import { link } from '../markup.ts';
import { joined, oneOf, type Call, type Template, type Templates } from './call.ts';

const first: Template = (call) => call.values[0] || oneOf(call, 'text');
const second: Template = ({ values }) => values[1] ?? '';
const last: Template = ({ values }) => values.at(-1) ?? '';
const inTag =
  (tag: string): Template =>
  ({ values }) =>
    values[0] ? `<${tag}>${values[0]}</${tag}>` : '';
const prefixed =
  (prefix: string): Template =>
  ({ values }) =>
    values[0] ? prefix + values[0] : '';

/** Templates that style, annotate or link a few words. */
export const TEXT: Templates = {
  'nowrap|nobr|nobold|noitalic|big|larger|large|unicode|inline-block|underline|u|em|strong|center|left|right|右|math|mvar|code|kbd|samp|abbr|tooltip|ilq|visible anchor|vanchor|nastaliq|ipa-all':
    first,
  'jis2004フォント|jis90フォント|補助漢字フォント|拡張漢字|cp932フォント|高線|下げ核|読み|pdflink|pdf|icd9':
    (call) => (call.key === '拡張漢字' ? last(call) : first(call)),
  '要出典範囲|要検証範囲|独自研究範囲|いつ範囲|誰範囲|誰範囲2|疑問点範囲|信頼性要検証範囲|未検証範囲':
    first,
  'color|colour|fontsize|font size|sort|legend0|audio|bgcolor': second,
  'fontcolor|font color|resize|font|wt': last,
  'small|smaller': inTag('small'),
  sup: inTag('sup'),
  sub: inTag('sub'),
  'nbsp|spaces|pad|sp|space|thinsp': () => ' ',
  'br|break': () => '<br>',
  'ndash|snd': () => '–',
  mdash: () => '—',
  '·|・|dot|•': () => '・',
  "'": () => '&#39;',
  '〒': ({ values }) => `〒${values[0] ?? ''}`,
  'yes|no|n/a|won|nom': ({ key, values }) =>
    values[0] || ({ won: '受賞', nom: 'ノミネート', yes: 'Yes', no: 'No' }[key] ?? 'N/A'),

  'ruby|ルビ|ruby-ja|読み仮名|読み仮名 ruby不使用': ({ values: [base = '', ...readings] }) => {
    const reading = joined(readings, '、');
    return reading ? `${base}（${reading}）` : base;
  },
  '仮リンク|ill|ill2|illm|日本語版にない記事リンク|link-interwiki': (call) => {
    const label = oneOf(call, 'label', 'lt') || call.values[0];
    return label && link(label);
  },
  'interlang|enlink': ({ key, values }) =>
    link(values[2] || values[key === 'enlink' ? 0 : 1] || ''),
  '節リンク|section link': ({ values }) => link(joined(values, '§')),
  'url|official url': ({ values }) => values[0] && link(values[1] || values[0]),
  'official website|official|公式ウェブサイト|公式サイト': (call) =>
    link(oneOf(call, 'name') || call.values[1] || '公式ウェブサイト'),
  ...Object.fromEntries(
    ['Twitter', 'Facebook', 'Instagram', 'YouTube', 'Tumblr', 'Pixiv'].map((site) => [
      site.toLowerCase(),
      (call: Call) =>
        `${link(oneOf(call, 'name', 'title') || call.values[1] || call.pageTitle)} - ${site}`,
    ]),
  ),
  'wayback|archive.today|webarchive': (call) => link(oneOf(call, 'title') || 'アーカイブ'),
  kotobank: (call) =>
    `${link(oneOf(call, 'word') || call.values[0] || call.pageTitle)} - コトバンク`,
  'isbn|isbn2|isbnt': prefixed('ISBN '),
  issn: prefixed('ISSN '),
  doi: prefixed('doi&#58;'),
  icd10: ({ values: [letter = '', group = '', detail] }) => joined([letter + group, detail], '.'),
  'harv|harvnb|harvp|harvtxt': ({ values }) => joined(values, ' '),
  'cite|citation|cite book|cite journal|cite web|cite web2|cite news|cite report|cite album-notes':
    citation,
  awards: (call) => {
    const [year, title] = [oneOf(call, 'year'), oneOf(call, 'title')];
    return joined([year && `${year}年`, oneOf(call, 'award'), title && `『${title}』`], ' ');
  },
  都市圏: ({ values: [city = '', myriads, rest = ''] }) =>
    myriads ? `${city} 都市圏<br>${myriads}万${rest}人` : undefined,
};

/** Outside a note, these list an author's works as often as sources. */
function citation(call: Call): string {
  const author =
    oneOf(call, 'author', 'author1', 'editor') ||
    joined([oneOf(call, 'last', 'last1'), oneOf(call, 'first', 'first1')], ' ');
  const [title, periodical] = [oneOf(call, 'title'), oneOf(call, 'journal', 'newspaper')];
  const isbn = oneOf(call, 'isbn', 'ISBN');
  const details = [periodical, oneOf(call, 'publisher'), oneOf(call, 'date', 'year')];
  const quoted = title && (periodical ? `「${title}」` : `『${title}』`);
  return author + quoted + joined([...details, isbn && `ISBN ${isbn}`], '、');
}
