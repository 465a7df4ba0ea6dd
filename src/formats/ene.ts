/** The two files that speak of categories by their Extended Named Entity ids. */
import * as v from 'valibot';
import type { Problem } from '../corpus/problem.ts';
import type { InputFile } from './input-file.ts';
import { readValues } from './json-values.ts';
import { Name, PageId } from './record-reader.ts';

/** A category as the ENE hierarchy defines it. */
export interface Definition {
  readonly ene: string;
  /** In English, as SHINRA's files are named. */
  readonly name: string;
  readonly japaneseName?: string;
  readonly description?: string;
  /** `extracted` is false for those that the extraction task leaves out. */
  readonly attributes: readonly { name: string; description?: string; extracted: boolean }[];
}

/** The 2022 edition's targets: each page's id, and the ENE ids of its categories. */
export type TargetList = ReadonlyMap<string, readonly string[]>;

const EneId = v.pipe(v.union([Name, v.number()]), v.transform(String));
const Text = v.optional(
  v.pipe(
    v.nullable(v.string()),
    v.transform((text) => text?.trim() || undefined),
  ),
);
const DefinitionFields = v.object({
  ENE_id: EneId,
  name: v.object({ en: Name, ja: Text }),
  definition: v.nullish(v.object({ en: Text, ja: Text })),
  attributes: v.nullish(
    v.array(v.object({ name: Name, description: Text, extraction_task: v.nullish(v.boolean()) })),
  ),
});
const TargetFields = v.object({
  page_id: PageId,
  ENEs: v.record(v.string(), v.array(v.object({ ENE: EneId }))),
});

export function readDefinitions(
  file: InputFile,
): Promise<{ values: Definition[]; problems: Problem[] }> {
  return readValues(file, DefinitionFields, ({ ENE_id, name, definition, attributes }) => ({
    ene: ENE_id,
    name: name.en,
    japaneseName: name.ja,
    description: definition?.ja ?? definition?.en,
    attributes: (attributes ?? []).map(({ name, description, extraction_task }) => {
      return { name, description, extracted: extraction_task !== false };
    }),
  }));
}

export function readTargets(
  file: InputFile,
): Promise<{ values: [id: string, enes: string[]][]; problems: Problem[] }> {
  // A million pages share a few hundred lists.
  const lists = new Map<string, string[]>();
  return readValues(file, TargetFields, ({ page_id, ENEs }) => {
    const enes = [...new Set(Object.values(ENEs).flatMap((list) => list.map(({ ENE }) => ENE)))];
    const key = enes.join();
    if (!lists.has(key)) lists.set(key, enes);
    return [page_id, lists.get(key)!];
  });
}
