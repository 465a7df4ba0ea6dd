import stringWidth from 'string-width';
import { print, printable } from './terminal.ts';

/** A column of names, and columns of figures. */
export function printTable(rows: readonly (readonly string[])[]): void {
  const names = rows.map(([name]) => printable(name));
  // Japanese characters take two columns.
  const width = names.reduce((widest, name) => Math.max(widest, stringWidth(name)), 0);
  for (const [nth, [, ...cells]] of rows.entries()) {
    const padding = ' '.repeat(width - stringWidth(names[nth]));
    print((names[nth] + padding + cells.map((cell) => cell.padStart(11)).join('')).trimEnd());
  }
}
