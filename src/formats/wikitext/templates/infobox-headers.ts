import { setOf, tableOf } from '../markup.ts';

/** Parameters are looked up in lower case, without spaces, underscores, hyphens and numbering. */
export function parameterKey(parameter: string): string {
  return parameter.toLowerCase().replace(/[\s_-]/g, '');
}

/** These name the subject, and head the box. */
export const TITLES = setOf(`
  name title above 名前 名称 人名 氏名 芸名 タイトル 社名 会社名 正式名称 日本語国名 都道府県名 自治体名 島名
  楽器名 番組名 作品名 空港名 駅名 校名 学校名 大学名 選手名 officialname nomcommune`);

/** The row header for a parameter whose name is English, or is not what Wikipedia shows. */
export const HEADERS = tableOf(`
  生年=生誕 没年=死没 生地=出生地 没地=死没地 国略称=国 面積値=面積 人口値=人口 人口密度値=人口密度
  name,title=名称 nativename,nativenamea,nativenamer,localname=現地名 othernames,alias,aka,othername=別名
  fullname=フルネーム birthname,realname=出生名 nickname=愛称 born=生誕 died=死没
  birthdate,dateofbirth=生年月日 birthplace,placeofbirth=出生地 deathdate,dateofdeath=没年月日
  deathplace,placeofdeath=死没地 deathcause=死因 restingplace=墓地 residence=居住地 origin,hometown=出身地
  nationality=国籍 citizenship=市民権 ethnicity=民族 religion,religions=宗教 gender=性別 blood=血液型
  education=教育 almamater=出身校 schoolbackground=学歴 occupation,profession=職業 employer=雇用者
  workinstitution,workinstitutions,workplaces=研究機関 field,fields=研究分野 doctoraladvisor=博士課程指導教員
  knownfor=主な業績 notableworks,works=代表作 awards,award,prizes=受賞歴 debutworks=デビュー作
  yearsactive,period=活動期間 spouse=配偶者 partner=パートナー children=子供 parents=親 father=父親
  mother=母親 relatives,relations=親族 party=所属政党 office=役職 predecessor=前任 successor=後任
  termstart=就任日 termend=退任日 height=高さ weight=重量 position=ポジション team,club,currentclub=所属
  era=時代 region,région=地域 schooltradition=学派 maininterests=研究分野 notableideas=主な概念
  influences=影響を受けた人物 influenced=影響を与えた人物 movement=運動 subject=主題
  genre=ジャンル label=レーベル instrument=担当楽器 associatedacts=共同作業者 production=事務所
  currentmembers,members=メンバー pastmembers=旧メンバー artist=アーティスト album=収録アルバム
  aside=A面 bside=B面 released,releasedate=リリース recorded=録音 format=規格 writer=作詞・作曲
  lyricist=作詞 composer,music=作曲 producer=プロデュース chartposition=チャート最高順位
  certification=ゴールドディスク lastsingle,lastalbum=前作 thissingle,thisalbum=本作
  nextsingle,nextalbum=次作 director=監督 starring=出演者 runtime=上映時間 distributor=配給
  budget=製作費 gross=興行収入 author=作者 translator=訳者 illustrator=イラスト publisher=発行元
  published,pubdate=発行日 pages=ページ数 language,languages,langs=言語 date=日付 year=年 version=バージョン
  developer=開発元 designer=設計者 architect=設計 manufacturer=製造元 platform=対応機種
  operatingsystem=対応OS programminglanguage=プログラミング言語 latestreleaseversion=最新版
  latestreleasedate=最新版の公開日 license=ライセンス copyleft=コピーレフト extension=拡張子
  mime=MIMEタイプ standard=国際標準 type=種類 status=現況 website,url,homepage,siteweb,web=公式サイト
  owner=所有者 operator=運営者 owneroper=所有者・運営者 founder,founders=設立者
  founded,foundation,established,formation=設立 dissolved,defunct=解散 opened=開業 closed=閉鎖
  built,completed=完成 headquarters,hq=本部 industry=業種 products=製品 services=事業内容
  keypeople=主要人物 revenue=売上高 numemployees,employees=従業員数 parent=親組織
  subsid,subsidiaries=子会社 capacity=収容人数 motto=標語 country=国 state=州 province=県 city=都市
  département=県 arrondissement=郡 maire,mayor=市長 mandat=任期 cp,postalcode=郵便番号 insee=INSEEコード
  intercomm=自治体間連合 nomhab,demonym=住民の呼称 altmoy=平均標高 altmini=最低標高 altmaxi=最高標高
  sans,population,pop,populationtotal=人口 datesans,populationasof=人口の時点 dens,density=人口密度
  location,place,address=所在地 cityserved=主な都市 hub=拠点航空会社 coordinates,coords=座標
  latitude=緯度 longitude=経度 elevation=標高 elevationm=標高 elevationf,elevationft=標高
  area=面積 km2,areakm2,areatotalkm2=面積 hectares=面積 length=長さ width=幅 depth=深さ
  capital=首都 largestcity,cities=主な都市 countries=国数 timezone,time=時間帯 utcoffset=UTCとの時差
  gdpppp=GDP（PPP） gdpnominal=GDP（名目） gdppercapita=1人あたりGDP hdi=人間開発指数
  iata=IATAコード icao=ICAOコード rnumber=滑走路の方向 rlengthm=滑走路の長さ
  rlengthf=滑走路の長さ rwidthm=滑走路の幅 rsurface=滑走路の表面 statyear=統計年
  pronunciation=発音 states=話される国 speakers=話者数 rank=順位 family,fam=言語系統 ancestor=祖語
  dialects=方言 stand=標準語 script=表記体系 nation=公用語 minority=少数言語として承認 agency=統制機関
  iso1=ISO_639-1 iso2,iso2b,iso2t=ISO_639-2 iso3=ISO_639-3 glotto=Glottolog lingua=Linguasphere
  group=名称 popplace,regions=居住地域 rels=宗教 scriptures=聖典 related=関連 court=裁判所
  datedecided=判決日 opinions=意見 judges=裁判官 result=結果 cause=原因 symptoms=症状 treatment=治療
  iupacname=IUPAC名 formula=化学式 molarmass=モル質量 appearance=外観 meltingpt=融点 boilingpt=沸点
  notablestudents=主な指導学生 poptime=総人口 scrips=聖典 dependencies=属領 internet=ドメイン
  solubility=溶解度 casno=CAS登録番号 footnotes,footnote,notes,note,below,misc=備考 module=詳細`);

/** The unit that Wikipedia's template writes after a bare number. */
export const UNITS = tableOf(`
  面積値,km2,areakm2,areatotalkm2=km<sup>2</sup> 人口値,populationtotal=人 人口密度値,dens=人/km<sup>2</sup>
  延床面積,敷地面積,建築面積=m<sup>2</sup> hectares=ha elevationm,rlengthm,rwidthm=m
  elevationf,elevationft,rlengthf=ft`);

/** The kind of work that each part of `Infobox animanga` is about. */
export const MEDIA = tableOf(`
  manga=漫画 novel=小説 tvanime=アニメ ova=OVA movie=映画 game=ゲーム radiodrama=ラジオドラマ
  tvdrama=ドラマ`);

/** Parameters that give another's header, with the one that they head. `#` is any numbering. */
export const HEADED_BY = tableOf(`
  label#=data# 元首等肩書=元首等氏名 首相等肩書=首相等氏名 他元首等肩書#=他元首等氏名#
  確立形態#=確立年月日# 下位区分種類#=下位区分名# 最高行政執行者称号=最高行政執行者名 成立区分#=成立日#
  シンボル名=歌など,鳥など 下位分類名=下位分類 subdivisiontype#=subdivisionname# leadertitle#=leadername#
  establishedtitle#=establisheddate# blank#name=blank#info stat#header=stat#data`);

/** Images, their captions and sizes, and settings of the box itself. */
export const UNSHOWN =
  /画像|写真|ロゴ|地図|位置図|スクリーンショット|アイコン|キャプション|サイン$|[旗章](?:の説明|リンク)?$|(?:^|背景|文字|枠)色$|大きさ$|^(?:脚注|説明文|枠幅|幅|規模)$|image|^img|photo|logo|caption|^alt$|^map|pushpin|icon$|^flag|^seal|signature|cover|size$|style$|class$|colou?r|^background$|^label\d+$|^(?:x|y|embed|child|float|align|notice|collapsed?|glotto(?:ref)?name)$/;
