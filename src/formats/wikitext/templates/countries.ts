import codes from 'i18n-iso-countries/codes.json' with { type: 'json' };
import english from 'i18n-iso-countries/langs/en.json' with { type: 'json' };
import japanese from 'i18n-iso-countries/langs/ja.json' with { type: 'json' };
import { link, tableOf } from '../markup.ts';
import type { Call, Templates } from './call.ts';

/** Where Wikipedia shows a shorter name than ISO's, and the sporting and historical codes. */
const OTHER_NAMES = tableOf(`
  CHN,PRC=中国 KOR=韓国 PRK=北朝鮮 RUS=ロシア IRN,IRI=イラン SYR=シリア LAO=ラオス MDA=モルドバ
  BOL=ボリビア BRN=ブルネイ VEN=ベネズエラ SWZ=エスワティニ ROC=中華民国 TPE=チャイニーズタイペイ
  UK=イギリス US=アメリカ合衆国 ENG=イングランド SCO=スコットランド WAL=ウェールズ NIR=北アイルランド
  GER=ドイツ FRG,BRD=西ドイツ GDR,DDR=東ドイツ SSR,URS,SUN=ソビエト連邦 YUG=ユーゴスラビア
  TCH,CSK=チェコスロバキア SCG=セルビア・モンテネグロ KOS=コソボ SUI=スイス NED=オランダ POR=ポルトガル
  DEN=デンマーク GRE=ギリシャ CRO=クロアチア BUL=ブルガリア SLO=スロベニア LAT=ラトビア MON=モナコ
  SIN=シンガポール MAS=マレーシア INA=インドネシア PHI=フィリピン VIE=ベトナム BAN=バングラデシュ
  SRI=スリランカ MGL=モンゴル KSA=サウジアラビア UAE=アラブ首長国連邦 RSA=南アフリカ共和国 NGR=ナイジェリア
  ALG=アルジェリア CHI=チリ URU=ウルグアイ PAR=パラグアイ CRC=コスタリカ PUR=プエルトリコ FIJ=フィジー
  EUR=欧州連合 MCK=満洲国`);

/** By ISO's three-letter code, and by English name in upper case. */
const NAMES = new Map(OTHER_NAMES);
for (const [two, three] of codes as [keyof typeof japanese.countries, string, ...string[]][]) {
  const name = OTHER_NAMES.get(three) ?? [japanese.countries[two]].flat()[0];
  for (const key of [three, english.countries[two]].flat()) NAMES.set(key.toUpperCase(), name);
}
NAMES.set('JPN1889', '大日本帝国').set('JPN1870', '大日本帝国').set('SOVIET UNION', 'ソビエト連邦');

export const COUNTRIES: Templates = {
  'flag|flagcountry|flagu|flag2|flaglink|国旗': ({ values: [country], named }) =>
    country && link(named.get('name') || (NAMES.get(country.toUpperCase()) ?? country)),
};

/** `{{JPN}}`, and `{{JPN1947}}` or `{{USA1912}}` for an earlier flag. */
export function countryByCode({ name }: Call): string | undefined {
  const code = /^([A-Z]{2,3})(?:\d{4})?$/.exec(name)?.[1];
  const country = code && (NAMES.get(name) ?? NAMES.get(code));
  return country && link(country);
}
