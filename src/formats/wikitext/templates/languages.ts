import { link, tableOf } from '../markup.ts';
import { joined, oneOf, type Call, type Templates } from './call.ts';

// A table, since `Intl.DisplayNames` differs between engines, and a page's text must not.
const NAMES = tableOf(`
  af=アフリカーンス am=アムハラ ain=アイヌ ang=古英 ar=アラビア az=アゼルバイジャン be=ベラルーシ
  bg=ブルガリア bn=ベンガル bo=チベット br=ブルトン bs=ボスニア ca=カタルーニャ cs=チェコ cy=ウェールズ
  da=デンマーク de=ドイツ dv=ディベヒ dz=ゾンカ egy=エジプト el=ギリシア en=英 eo=エスペラント es=スペイン
  et=エストニア eu=バスク fa=ペルシア fi=フィンランド fj=フィジー fo=フェロー fr=フランス ga=アイルランド
  gd=スコットランド・ゲール gl=ガリシア grc=古代ギリシア haw=ハワイ he=ヘブライ hi=ヒンディー hr=クロアチア
  ht=ハイチ hu=ハンガリー hy=アルメニア id=インドネシア is=アイスランド it=イタリア ja=日本 jv=ジャワ
  ka=グルジア kk=カザフ km=クメール ko=朝鮮 ku=クルド ky=キルギス la=ラテン lb=ルクセンブルク lo=ラーオ
  lt=リトアニア lv=ラトビア mg=マダガスカル mi=マオリ mk=マケドニア mn=モンゴル mr=マラーティー ms=マレー
  mt=マルタ my=ビルマ ne=ネパール nl=オランダ no,nb,nn=ノルウェー non=古ノルド oc=オック pa=パンジャーブ
  pi=パーリ pl=ポーランド ps=パシュトー pt=ポルトガル qu=ケチュア rm=ロマンシュ ro=ルーマニア ru=ロシア
  sa=サンスクリット si=シンハラ sk=スロバキア sl=スロベニア sm=サモア so=ソマリ sq=アルバニア sr=セルビア
  sv=スウェーデン sw=スワヒリ ta=タミル te=テルグ tg=タジク th=タイ tk=トルクメン tl=タガログ tr=トルコ
  tt=タタール ug=ウイグル uk=ウクライナ ur=ウルドゥー uz=ウズベク vi=ベトナム yi=イディッシュ yue=広東
  zh=中国 zu=ズールー`);
const SHORT_NAMES = tableOf(
  'en=英 de=独 fr=仏 it=伊 es=西 pt=葡 nl=蘭 ru=露 zh=中 ko=朝 la=羅 el=希 grc=古希 sa=梵 ja=日',
);

export const LANGUAGES: Templates = {
  'lang|rtl-lang|script': ({ values }) => values[1] ?? '',
  'transl|transliteration': ({ values }) => values.at(-1),
  'langwithname|rtl-langwithname': ({ values }) => labelled(values[1], values[2]),
  'llang|langx|native name': (call) =>
    labelled(oneOf(call, '言語記事名') || nameOf(call.values[0] ?? ''), call.values[1]),
  zh: (call) =>
    call.values[0] ||
    joined(
      [
        labelled('簡体字', oneOf(call, 's')),
        labelled('繁体字', oneOf(call, 't')),
        labelled('中国語', oneOf(call, 'c')),
        labelled('拼音', oneOf(call, 'p', 'hp')),
      ],
      '; ',
    ),
  '簡体字|繁体字': ({ name, values }) => labelled(name, values[0]),
  'ピン音|拼音': ({ values }) => labelled('拼音', values[0]),
  'ipa|ipa2': ({ values: [sounds] }) =>
    sounds && (/^[[/]/.test(sounds) ? sounds : phonetic(sounds)),
};

/** `{{lang-en|…}}`, `{{lang-en-short|…}}`, `{{en|…}}` and `{{IPA-en|…}}`. */
export function inLanguage({ key, values }: Call): string | undefined {
  const [text] = values;
  if (!text) return undefined;
  if (NAMES.has(key)) return text;
  if (/^ipac?-/.test(key)) return phonetic(key.startsWith('ipac') ? values.join('') : text);
  const code = /^lang-([a-z]+)/.exec(key)?.[1];
  if (!code) return undefined;
  return labelled((key.endsWith('-short') && SHORT_NAMES.get(code)) || nameOf(code), text);
}

function nameOf(code: string): string {
  const name = NAMES.get(code);
  return name ? `${name}語` : '';
}

function labelled(language: string | undefined, text = ''): string {
  return language && text ? `${link(language)}&#58; ${text}` : text;
}

function phonetic(sounds: string): string {
  return `&#91;${sounds}&#93;`;
}
