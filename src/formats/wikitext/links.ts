import { bare, GAP, link } from './markup.ts';

const FILE = /^(?:file|image|ファイル|画像)\s*:/i;
const CATEGORY = /^(?:category|カテゴリ)\s*:/i;
/** The same article in another language, which is listed beside the page and not in it. */
const OTHER_LANGUAGE = /^(?:[a-z]{2}|simple|zh-[a-z-]+):/;
const THUMBNAIL = /^(?:thumb(?:nail)?|frame|サムネイル|フレーム)$/i;
const FILE_OPTION =
  /^(?:(?:alt|link|upright|page|class|lang|thumb|thumbtime|start|end|代替文|リンク)\s*=.*|upright ?[\d.]*|[\dx]+ ?(?:px|ピクセル)+|left|right|cent(?:er|re)|none|border|frameless|top|middle|bottom|左|右|中央|なし|境界|フレームなし|)$/is;

/** `[[target|label]]`, split at its pipes. */
export function renderLink(parts: readonly string[]): string {
  const target = parts[0].trim();
  if (FILE.test(target)) return captionOf(parts.slice(1).map((part) => part.trim()));
  if (CATEGORY.test(target) || (parts.length === 1 && OTHER_LANGUAGE.test(target))) return '';
  return link(parts.slice(1).join('|') || target.replace(/^[:#]/, ''));
}

/** No image is shown, but the caption under one is part of the article. */
function captionOf(options: readonly string[]): string {
  const caption = options.findLast((part) => !FILE_OPTION.test(part) && !THUMBNAIL.test(part));
  if (!caption || !bare(caption) || !options.some((part) => THUMBNAIL.test(part))) return GAP;
  const oneLine = caption.replaceAll('\n', ' ');
  return `<div class="thumb tright"><div class="thumbinner">${oneLine}</div></div>`;
}

const EXTERNAL_LINK = /\[((?:https?:|ftp:|mailto:|\/\/)[^\s[\]<>]+)([\s<][^\]\n]{0,999})?\]/gi;

/** `[address label]` shows its label. */
export function renderExternalLinks(text: string): string {
  return text.replace(EXTERNAL_LINK, (_, address: string, label = '') =>
    link(label.trim() || address),
  );
}
