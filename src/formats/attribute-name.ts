/** What the official scorer renames, by ENE and name. */
const RENAMED = new Map([
  ['1.1 職業', '地位職業'],
  ['1.6.4.15 閉館年', '閉園年'],
  ['1.6.6.0 停車場名', '停車場'],
  ['1.6.4.2 軍備', 'DEL'],
]);

/** Names that differ only in the width of their ASCII characters are one attribute. */
export function widen(name: string): string {
  return name.replace(/[!-~]/g, (ascii) => String.fromCharCode(ascii.charCodeAt(0) + 0xfee0));
}

/** The name under which the official scorer counts an attribute. */
export function scorerName(name: string, ene: string | undefined): string {
  const wide = widen(name);
  return RENAMED.get(`${ene} ${wide}`) ?? wide;
}
