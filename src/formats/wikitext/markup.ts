/**
 * Stands where something was left out, until the brackets that it leaves empty have gone too.
 * It is a control character, which no article holds.
 */
export const GAP = '\x7f';

/** `<a>` is plain text in wikitext, so expanded links have a tag of their own. */
export const LINK_TAG = 'wikilink';

export function link(label: string): string {
  return `<${LINK_TAG}>${label.replace(/[|:](?![^<>]{0,200}>)/g, asReference)}</${LINK_TAG}>`;
}

/** Text that later stages will not read as markup. Character references in it still count. */
export function literal(text: string): string {
  return text.replace(/[<>[\]{}|'*:=!_-]|(?<!&)#|^;/gm, asReference);
}

function asReference(character: string): string {
  return `&#${character.charCodeAt(0)};`;
}

/** A value without its tags and gaps, to compare or to compute with. */
export function bare(markup: string): string {
  return markup.replace(/<[^<>]*>|\x7f|'{2,}/g, '').trim();
}

export function setOf(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Reads a table of `key=value` entries between white space. `a,b=c` gives both keys a value. */
export function tableOf(entries: string): ReadonlyMap<string, string> {
  return new Map(
    [...setOf(entries)].flatMap((entry) => {
      const [keys, value] = entry.split('=');
      return keys.split(',').map((key) => [key, value] as const);
    }),
  );
}
