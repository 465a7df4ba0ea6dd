// One invented town as MediaWiki would show it: scripts, menus, an infobox, linked prose and a
// navigation box, with the plain text and the records that go with it.

export const CATEGORY = 'City';
const ENE = '1.5.1.1';

type Random = (below: number) => number;

function seeded(seed: number): Random {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (below) => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return Math.floor((((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32) * below);
  };
}

const KANJI =
  '山川田野原島海浜松竹梅桜杉森林石岩金銀水火風雲雪月星花草葉根谷沢池湖港橋道里村宮寺城門東西南北上下中大小高長新古白黒赤青緑春夏秋冬朝夕光明安平和豊富吉福神天人民生産業工商農学校文化史政治経済交通鉄線駅館園会社店場所地域区画計発展開設立合併移転改称記録調査研究教育医療観祭伝統建築保存';
const KANA =
  'アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロン';
const PARTICLES = [
  'の',
  'は',
  'が',
  'を',
  'に',
  'と',
  'で',
  'から',
  'による',
  'として',
  'や',
  '、',
];
const ENDINGS = ['である。', 'が行われた。', 'となった。', 'がある。', 'とされる。', 'を持つ。'];

const spell = (random: Random, letters: string, length: number): string =>
  Array.from({ length }, () => letters[random(letters.length)]).join('');

const fixed = seeded(-1);
const WORDS = Array.from({ length: 20_000 }, (_, nth) =>
  nth % 6 === 5 ? spell(fixed, KANA, 3 + fixed(4)) : spell(fixed, KANJI, 2 + fixed(2)),
);
/** Some words are common and most are rare, as in real text. */
const word = (random: Random): string => WORDS[random(1 + random(1 + random(WORDS.length)))];
const anchor = (text: string): string =>
  `<a href="/index.php/${encodeURIComponent(text)}" title="${text}">`;

const VALUES: Record<string, (random: Random) => string> = {
  国: (random) => `${WORDS[5 + 6 * random(30)]}共和国`,
  所在地: (random) => `${WORDS[6 * random(47)]}県`,
  人口: (random) => `${1 + random(900)},${100 + random(900)}人`,
  面積: (random) => `${1 + random(900)}.${random(100)}km²`,
  成立年: (random) => `${1880 + random(130)}年${1 + random(12)}月${1 + random(28)}日`,
  首長: (random) => `${spell(random, KANJI, 2)}${spell(random, KANJI, 1)}郎`,
  特産品: (random) => `${word(random)}焼`,
  観光地: (random) => `${word(random)}公園`,
  友好市区町村: (random) => `${word(random)}町`,
};
const FACTS = [
  ['特産品', '特産品として', 'が知られる。'],
  ['観光地', '観光客の多くは', 'を訪れる。'],
  ['友好市区町村', '姉妹都市の', 'と交流がある。'],
];

const SCRIPT = Array.from({ length: 110 }, () => {
  const name = (): string => spell(fixed, 'aeioubcdglmnprstw', 4 + fixed(6));
  return `"wg${name()}":"ext.${name()}.${name()}"`;
}).join(',');
const MENUS = Array.from({ length: 9 }, (_, menu) => ({
  open: `<div class="portal" role="navigation" id="p-${menu}" aria-labelledby="p-${menu}-label">`,
  items: Array.from({ length: 6 }, () => word(fixed) + word(fixed)),
}));

export interface TownPage {
  readonly id: string;
  readonly title: string;
  readonly html: string;
  readonly plain: string;
  /** SHINRA's records, with text offsets. */
  readonly records: readonly object[];
}

/**
 * Page number `nth`. At a `length` of 1 it has about 50 kB of HTML, and at 10 ten times that. At 0
 * it is only an infobox and a sentence, with no script or menu.
 */
export function townPage(nth: number, length = 1): TownPage {
  const random = seeded(nth);
  const id = String(1000 + nth);
  const title = `${spell(random, KANJI, 3)}市`;
  const records: object[] = [];
  let [html, plain, line, column] = ['', '', 0, 0];

  /** Markup, then text without line ends, then markup. */
  const put = (open: string, text = '', close = ''): void => {
    html += open + text + close;
    plain += text;
    column += text.length;
  };
  const end = (close = ''): void => {
    [html, plain, line, column] = [`${html}${close}\n`, `${plain}\n`, line + 1, 0];
  };
  const link = (text: string): void => put(anchor(text), text, '</a>');
  const value = (attribute: string): void => {
    const text = VALUES[attribute](random);
    const [start, stop] = [column, column + text.length].map((offset) => ({
      line_id: line,
      offset,
    }));
    records.push({ page_id: id, title, attribute, ENE, text_offset: { start, end: stop, text } });
    if (random(2)) link(text);
    else put('', text);
  };
  const sentence = (): void => {
    for (let words = 4 + random(8); words > 0; words--) {
      if (random(6) === 0) link(word(random));
      else put('', word(random));
      put('', words > 1 ? PARTICLES[random(PARTICLES.length)] : ENDINGS[random(ENDINGS.length)]);
    }
  };

  end('<!DOCTYPE html>');
  end('<html class="client-nojs" lang="ja" dir="ltr"><head><meta charset="UTF-8"/>');
  put('<title>', `${title} - Wikipedia Dump 20171103`);
  end('</title>');
  put(
    '<script>',
    `mw.config.set({"wgTitle":"${title}","wgArticleId":${id},${length > 0 ? SCRIPT : ''}});`,
  );
  end('</script>');
  end('<link rel="stylesheet" href="/load.php?debug=false&amp;lang=ja&amp;only=styles"/></head>');
  put('<body class="mediawiki ltr"><h1 id="firstHeading" class="firstHeading">', title);
  end('</h1>');
  put('<div id="jump-to-nav" class="mw-jump">', '移動先: 案内、 検索');
  end('</div>');
  put('<div id="mw-content-text" lang="ja"><table class="infobox"><tr><th colspan="2">', title);
  put('</th></tr>');
  for (const attribute of Object.keys(VALUES).slice(0, 6)) {
    put('<tr><th scope="row" style="text-align:left; white-space:nowrap;">', attribute);
    end('</th><td class="" style="" itemprop="">');
    value(attribute);
    put('</td></tr>');
  }
  end('</table>');
  put('<p><b>', title, '</b>');
  put('', 'は、');
  value('所在地');
  put('', 'にある市である。');
  end('</p>');

  if (length === 0) return { id, title, html, plain, records };
  const target = Math.round((44_000 + random(12_000)) * length) - 13_500;
  // Markup is mostly one byte a character, and text three.
  for (let section = 1; html.length + 2.4 * (plain.length - SCRIPT.length) < target; section++) {
    put(`<h2><span class="mw-headline" id="s${section}">`, word(random), '</span>');
    end('</h2>');
    for (let paragraphs = 1 + random(3); paragraphs > 0; paragraphs--) {
      put('<p>');
      for (let sentences = 1 + random(4); sentences > 0; sentences--) sentence();
      if (random(3) === 0) {
        const [attribute, before, after] = FACTS[random(FACTS.length)];
        put('', before);
        value(attribute);
        put('', after);
      }
      put(`<sup class="reference"><a href="#cite_note-${section}">`);
      [html, plain, column] = [`${html}&#91;注&#93;`, `${plain}[注]`, column + 3];
      end('</a></sup></p>');
    }
    put('<ul>');
    for (let items = random(9); items > 0; items--) {
      put('<li>');
      link(word(random));
      put('', `（${1900 + random(120)}年）`);
      end('</li>');
    }
    end('</ul>');
  }

  put('<table class="navbox"><tr><td class="navbox-list hlist"><ul>');
  for (let items = 0; items < 50; items++) {
    put('<li>');
    link(`${word(random)}市`);
    end('</li>');
  }
  end(
    `</ul></td></tr></table><!-- \nSaved in parser cache with key ${id}-${random(1e9)}\n--></div>`,
  );
  put(
    '<div class="printfooter">',
    `「https://example.org/index.php?oldid=${random(1e8)}」から取得`,
  );
  end('</div>');
  for (const { open, items } of MENUS) {
    end(`${open}<ul>`);
    for (const item of items) {
      put(`<li class="mw-list-item">${anchor(item)}`, item);
      end('</a></li>');
    }
    end('</ul></div>');
  }
  end('</body></html>');
  return { id, title, html, plain, records };
}
