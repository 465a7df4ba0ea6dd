/** Notes, notices to editors, navigation, images and spacing. They hold no value of the article. */
const NAMES = `
  sfn|sfnp|sfnm|sfnref|harvid|r|rp|efn|efn2|refnest|refn|ref|ref label|note|note label|cref2|reflist
  notelist|notelist2|refbegin|refend|脚注ヘルプ|脚注リスト|normdaten|authority control|典拠管理
  main|main2|main article|see|see also|seealso|also|further|details|詳細記事|関連記事|for|about|混同
  otheruses|otheruseslist|other uses|redirect|redirect2|redirectlist|別人|同名の人物|aimai|曖昧さ回避
  人名の曖昧さ回避|selfref|wikipediapage|pathnav|pathnavbox|navboxes|navbox|prefix|intitle|hatnote
  要出典|fact|citation needed|要検証|要説明|要曖昧さ回避|要ページ番号|ページ番号|誰|誰2|いつ|どこ|full
  full citation needed|リンク切れ|出典無効|信頼性要検証|出典の明記|出典明記|複数の問題|独自研究|参照方法
  未検証|存命人物の出典明記|存命人物の出典皆無|更新|精度|観点|npov|一次資料|単一の出典|脚注の不足|特筆性
  no footnotes|more footnotes|関連項目過剰|雑多な内容の箇条書き|外部リンクの注意|最新の出来事の関連|告知|law
  empty section|節スタブ|半保護|保護|pp|pp-vandalism|特殊文字|jis2004|記事名の制約|wikify|宣伝|暫定記事名
  featured article|good article|リダイレクトの所属カテゴリ|anchor|anchors|toc limit|tocright|otoc|ktoc
  commons|commonscat|commons&cat|commons category|commonscat-inline|sisterlinks|multimedia|portal
  ウィキポータルリンク|ウィキプロジェクトリンク|ウィキトラベル インライン|osm box|osmrelation|座標一覧
  flagicon|flagicon2|flag icon|flagicon image|flagdeco|maplink|maplink2|mapframe|基礎自治体位置図
  日本の都道府県内自治体位置図|photomontage|multiple image|double image|double image aside|wide image
  vertical images list|gallery|css image crop|file clip|image label|試聴|listen|color sample|colorbox
  clear|clearleft|clearright|-|after float|wrap|nowrap begin|nowrap end|0|display none|increase|decrease
  steady|div col|div col end|colbegin|colend|col-begin|col-break|col-2|col-3|col-end|multicol
  multicol-break|multicol-end|columns-start|column|columns-end|flexbox start|flexbox end|flex-item start
  flex-item end|endplainlist|endflatlist|hidden end|rh|都市圏color|infobox animanga/footer
  defaultsort:|デフォルトソート:|displaytitle:|小文字|lowercase`;
const SILENT = new Set(NAMES.trim().split(/\||\n */));
const FAMILIES = /stub$|スタブ$| icon$|^wik(?:i|tionary)|^location map|labelled map$|-footer$/;

export function isSilent(key: string): boolean {
  return SILENT.has(key) || FAMILIES.test(key);
}
