/** Decides which categories each page belongs to. */
import { append, sole } from '../../corpus/lists.ts';
import type { Definition, TargetList } from '../../formats/ene.ts';
import { stemOf, type Whereabouts } from '../../formats/paths.ts';
import { SOURCE_KINDS, UNSORTED, type Category, type Store } from '../store.ts';
import { fold } from './names.ts';
import type { ImportRequest } from './report.ts';
import { definitionOf } from './schema.ts';
import type { Survey } from './survey.ts';

/** The pages of which a category has a source or records. */
export async function storedIds(store: Store, category: string): Promise<Set<string>> {
  const lists = await Promise.all([
    store.labelledIds(category),
    ...SOURCE_KINDS.map((kind) => store.idsWithSource(category, kind)),
  ]);
  return new Set(lists.flat());
}

export interface References {
  readonly definitions: readonly Definition[];
  readonly targets?: TargetList;
}

type Named = Pick<Category, 'name' | 'ene' | 'sample'>;

export class Sorter {
  /** By folded name: those of the store, and those that this import names. */
  private readonly categories = new Map<string, Named>();
  /** The categories that this import's labels and folders name. */
  readonly named = new Set<string>();
  private readonly owners = new Map<string, string[]>();
  /** The owners of each page by their labels alone. */
  private labellers = new Map<string, string[]>();
  private readonly byEne = new Map<string, string | undefined>();
  private readonly references: References;
  private fallback = UNSORTED;
  private canWait = false;

  private constructor(references: References) {
    this.references = references;
  }

  /** `labelled` has the categories of this import's labels, with their pages. */
  static async open(
    store: Store,
    request: ImportRequest,
    survey: Survey,
    labelled: readonly (Named & { readonly ids: Iterable<string> })[],
    references: References,
  ): Promise<Sorter> {
    const sorter = new Sorter(references);
    sorter.canWait = store.shelf !== undefined;
    const known = await store.categories();
    for (const one of [...known, ...labelled]) sorter.categories.set(fold(one.name), one);
    for (const { name, ids } of labelled) sorter.own(sorter.name(name), ids);

    const places = [...survey.places.values()];
    const lists = known.filter(({ sample, name }) => !sample && name !== UNSORTED);
    for (const { name } of lists) sorter.own(name, await store.labelledIds(name));
    sorter.labellers = structuredClone(sorter.owners);
    // `<Cat>/tokens/` names a category, unless labels say that its pages belong to another.
    const unclaimed = places.filter(
      ({ isTokens, ids }) => isTokens && ![...ids].some((id) => sorter.owners.has(id)),
    );
    for (const { category } of places) if (category) sorter.name(category);
    for (const { folder } of unclaimed) if (folder) sorter.name(folder);
    for (const place of [...places, ...survey.vocabularies]) {
      const name = sorter.namedBy(place);
      if (name) sorter.name(name);
    }

    const loose = places.filter((place) => !sorter.namedBy(place)).flatMap(({ ids }) => [...ids]);
    const waiting = request.sample ? [] : [...(await storedIds(store, UNSORTED))];
    if (loose.length + waiting.length > 0) {
      for (const { name } of lists) sorter.own(name, await storedIds(store, name));
      for (const place of places) sorter.own(sorter.namedBy(place), place.ids);
      for (const { path, records } of survey.results) {
        const home = sorter.known(stemOf(path));
        for (const { pageId, ene } of records) sorter.own(home ?? sorter.withEne(ene), [pageId]);
      }
    }
    const asked = request.category && !sorter.categories.get(fold(request.category))?.sample;
    const candidates = [...lists.map(({ name }) => name), ...sorter.named];
    sorter.fallback =
      sole(sorter.named) ??
      sole([...loose, ...waiting].flatMap((id) => sorter.owners.get(id) ?? [])) ??
      (asked ? (sorter.known(request.category!) ?? request.category) : sole(candidates)) ??
      UNSORTED;
    return sorter;
  }

  /** For a page, or with no `id` for a `vocab.txt`. */
  categoriesOf(file: Whereabouts & { readonly id?: string }): string[] {
    const named = this.namedBy(file);
    if (named) return [named];
    const { id } = file;
    const found = id === undefined ? [] : (this.listed(id) ?? this.owners.get(id) ?? []);
    return found.length > 0 ? found : [this.fallback];
  }

  /** Where the target list sends a page: to `UNSORTED` if nothing names any of its ENE ids yet. */
  listed(id: string): string[] | undefined {
    const enes = this.references.targets?.get(id);
    if (!enes?.length) return undefined;
    const names = new Set(enes.flatMap((ene) => this.listedAs(ene) ?? []));
    for (const name of this.labellers.get(id) ?? []) names.add(name);
    return names.size > 0 ? [...names] : [UNSORTED];
  }

  /** Whether labels, a result or a stored page claim it for some category. */
  isOwned(id: string): boolean {
    return this.owners.has(id);
  }

  /** The category that a file's folders name, if they do. */
  namedBy({ category, folder }: Whereabouts): string | undefined {
    const name = this.known(category ?? folder ?? '');
    return name === UNSORTED && !category ? undefined : name;
  }

  /** A category's own spelling of its name. */
  known(name: string): string | undefined {
    return this.categories.get(fold(name))?.name;
  }

  eneOf(name: string): string | undefined {
    return this.categories.get(fold(name))?.ene;
  }

  private listedAs(ene: string): string | undefined {
    if (!this.byEne.has(ene)) {
      const { definitions } = this.references;
      const defined = definitions.find((definition) => definition.ene === ene)?.name;
      // A category of an older edition may have this id and mean something else by it.
      const holder = [...this.categories.values()].find(
        (one) => !one.sample && (definitionOf(one, definitions)?.ene ?? one.ene) === ene,
      );
      const name = holder?.name ?? defined ?? (this.canWait ? undefined : ene);
      if (name && !holder) this.categories.set(fold(name), { name, ene });
      this.byEne.set(ene, name);
    }
    return this.byEne.get(ene);
  }

  private withEne(ene: string | undefined): string | undefined {
    const holders = [...this.categories.values()].filter((one) => !one.sample && one.ene === ene);
    return ene === undefined ? undefined : sole(holders)?.name;
  }

  private name(given: string): string {
    if (!this.known(given)) this.categories.set(fold(given), { name: given });
    const name = this.known(given)!;
    if (name !== UNSORTED) this.named.add(name);
    return name;
  }

  private own(name: string | undefined, ids: Iterable<string>): void {
    if (!name || name === UNSORTED) return;
    for (const id of ids) if (!this.owners.get(id)?.includes(name)) append(this.owners, id, name);
  }
}
