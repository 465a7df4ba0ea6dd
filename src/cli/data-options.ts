import type { Command } from 'commander';
import { readIds, type DumpFilter } from '../formats/dump/filter.ts';
import { readText } from '../formats/input-file.ts';
import { DiskFile } from './disk-files.ts';
import { repeatable } from './options.ts';

export interface DataOptions {
  readonly category?: string;
  readonly title?: readonly string[];
  /** The path of a list. */
  readonly ids?: string;
  readonly template?: readonly string[];
  readonly wikiCategory?: readonly string[];
}

/** The app's filters for a Wikipedia dump. */
export function withDumpOptions(command: Command): Command {
  return command
    .option('--title <pattern>', 'a dump’s articles of this title; * is any text', repeatable)
    .option('--ids <file>', 'a dump’s articles whose page ids the file lists')
    .option('--template <name>', 'a dump’s articles that use this infobox or template', repeatable)
    .option('--wiki-category <name>', 'a dump’s articles in this Wikipedia category', repeatable);
}

/** Fails where a filter that was asked for would let everything through. */
export async function dumpFilter(options: DataOptions, dumps: number): Promise<DumpFilter> {
  const { title: titles, template: templates, wikiCategory: wikiCategories } = options;
  const ids =
    options.ids === undefined ? undefined : readIds(await readText(new DiskFile(options.ids)));
  if (ids?.length === 0) throw new Error(`${options.ids} lists no page ids.`);
  const filter = { titles, ids, templates, wikiCategories };
  const entries = Object.values(filter).flatMap((list) => list ?? []);
  if (entries.some((entry) => entry.trim() === '')) throw new Error('A filter cannot be empty.');
  if (entries.length > 0 && dumps === 0) {
    throw new Error(
      '--title, --ids, --template and --wiki-category choose from a Wikipedia dump, and DATA has none.',
    );
  }
  return filter;
}
