import type { Message, Problem } from '../corpus/problem.ts';
import type { InputFile } from '../formats/input-file.ts';
import { roleOf, type FileRole, type Whereabouts } from '../formats/paths.ts';
import { readLabels, type ReadLabels } from './import-labels.ts';
import type { ImportRequest } from './import-report.ts';
import type { PageFile } from './import-sources.ts';
import { SOURCE_KINDS, UNSORTED, type Category, type Store } from './store.ts';

/** One category's share of an import. */
export interface Batch extends ReadLabels {
  readonly vocabularies: InputFile[];
  readonly pages: Map<string, PageFile[]>;
  /** Pages that come from `UNSORTED`. */
  readonly adopted: Set<string>;
}

export interface Sorted {
  readonly batches: readonly Batch[];
  readonly problems: Problem[];
  readonly ignored: string[];
}

type Found<Role = FileRole> = Role & { readonly file: InputFile; readonly adopted?: boolean };
type Placeable = Found<Extract<FileRole, { kind: 'vocabulary' } | { id: string }>>;

const REFUSED: Partial<Record<FileRole['kind'], Message>> = {
  archive: {
    en: 'Archives cannot be read. Unpack it, and add the folder.',
    ja: 'アーカイブは読み込めません。展開してからフォルダを追加してください。',
  },
  dump: {
    en: 'Wikipedia dumps cannot be read. Add SHINRA’s HTML, plain text or token files.',
    ja: 'Wikipedia のダンプは読み込めません。森羅の HTML、プレーンテキスト、トークンのファイルを追加してください。',
  },
  records: {
    en: 'Not loaded: only a file named <Category>_dist.json counts as labels, so that a result is never trained on. A result can be scored; people’s labels need that name.',
    ja: '読み込みませんでした。結果ファイルで学習しないよう、<カテゴリ>_dist.json という名前のファイルだけをラベルとして扱います。結果は採点に使えます。正解ラベルであれば名前を変えてください。',
  },
};

/** Decides which category each file belongs to, and reads the labels, which help to decide. */
export async function sortFiles(store: Store, request: ImportRequest): Promise<Sorted> {
  // In the order of their paths, so that the order of dropping changes nothing.
  const found: Found[] = request.files
    .toSorted((a, b) => Number(a.path > b.path) - Number(a.path < b.path))
    .map((file) => ({ ...roleOf(file.path), file }));
  const known = new Map(
    (await store.categories()).map((category) => [fold(category.name), category]),
  );
  const batches = new Map<string, Batch>();
  const openBatch = async (name: string, labels: InputFile[] = []): Promise<Batch> => {
    if (!batches.has(fold(name))) {
      const fresh: Category = { name, attributes: [], ...(request.sample && { sample: true }) };
      const read = await readLabels(known.get(fold(name)) ?? fresh, labels);
      batches.set(fold(name), { ...read, vocabularies: [], pages: new Map(), adopted: new Set() });
    }
    return batches.get(fold(name))!;
  };

  const labelFiles = found.filter((item) => item.kind === 'labels');
  for (const { category } of labelFiles) {
    const own = labelFiles.filter((item) => fold(item.category) === fold(category));
    const originals = own.filter(({ forView }) => !forView);
    await openBatch(
      category,
      (originals.length > 0 ? originals : own).map(({ file }) => file),
    );
  }

  const placeable = found.filter(
    (item) => 'id' in item || item.kind === 'vocabulary',
  ) as Placeable[];
  const tokenFolders = await unclaimedTokenFolders(store, placeable, [...batches.values()]);
  const namedBy = ({ category, folder }: Whereabouts): string | undefined => {
    const isCategory = folder && (known.has(fold(folder)) || batches.has(fold(folder)));
    return category ?? (isCategory || tokenFolders.has(folder) ? folder : undefined);
  };
  let loose: Placeable[] = [];
  for (const item of placeable) {
    const name = namedBy(item);
    if (name === undefined) loose.push(item);
    else add(await openBatch(name), item);
  }

  const named = [...batches.keys()].filter((name) => name !== fold(UNSORTED));
  if (named.length > 0 && !request.sample && known.has(fold(UNSORTED))) {
    loose = loose.concat(await unsortedFiles(store));
  }
  if (loose.length > 0) {
    const candidates = new Map(
      [...known].filter(([, { name, sample }]) => !sample && name !== UNSORTED),
    );
    for (const name of named) candidates.set(name, batches.get(name)!.category);
    const owners = await ownersOf(store, candidates, batches);
    const ownerOf = (item: Placeable): string[] => ('id' in item && owners.get(item.id)) || [];
    const asked = request.category && !known.get(fold(request.category))?.sample;
    const fallback =
      sole(named) ??
      sole([...new Set(loose.flatMap(ownerOf))]) ??
      (asked ? request.category : sole([...candidates.keys()])) ??
      UNSORTED;
    for (const item of loose) {
      const name = sole(ownerOf(item)) ?? fallback;
      if (!(item.adopted && name === UNSORTED)) add(await openBatch(name), item);
    }
  }

  return {
    batches: [...batches.values()],
    problems: found.flatMap(({ kind, file }) =>
      REFUSED[kind] ? [{ file: file.path, cause: REFUSED[kind] }] : [],
    ),
    ignored: found.filter(({ kind }) => kind === 'other').map(({ file }) => file.path),
  };
}

function add({ vocabularies, pages, adopted }: Batch, item: Placeable): void {
  if (item.kind === 'vocabulary') vocabularies.push(item.file);
  else {
    pages.set(item.id, [...(pages.get(item.id) ?? []), { kind: item.kind, file: item.file }]);
    if (item.adopted) adopted.add(item.id);
  }
}

/** `<Cat>/tokens/` names a category, unless labels say that its pages belong to another. */
async function unclaimedTokenFolders(
  store: Store,
  items: readonly Placeable[],
  batches: readonly Batch[],
): Promise<Set<string | undefined>> {
  const lists = batches.map(({ byPage }) => [...byPage.keys()]);
  for (const { name, sample } of await store.categories()) {
    if (!sample) lists.push(await store.labelledIds(name));
  }
  const labelled = new Set(lists.flat());
  const tokens = items.flatMap((item) => (item.kind === 'tokens' ? item : []));
  const claimed = new Set(tokens.filter(({ id }) => labelled.has(id)).map(({ folder }) => folder));
  return new Set(tokens.map(({ folder }) => folder).filter((folder) => !claimed.has(folder)));
}

/** For each page id, the categories that already have that page or its labels. */
async function ownersOf(
  store: Store,
  candidates: ReadonlyMap<string, Category>,
  batches: ReadonlyMap<string, Batch>,
): Promise<Map<string, string[]>> {
  const owners = new Map<string, string[]>();
  for (const [key, { name }] of candidates) {
    const batch = batches.get(key);
    const lists = await Promise.all([
      store.labelledIds(name),
      ...SOURCE_KINDS.map((kind) => store.idsWithSource(name, kind)),
    ]);
    const ids = [...lists.flat(), ...(batch?.byPage.keys() ?? []), ...(batch?.pages.keys() ?? [])];
    for (const id of new Set(ids)) owners.set(id, [...(owners.get(id) ?? []), key]);
  }
  return owners;
}

/** What waits for a category, as loose files again. Pages with corrections stay with them. */
async function unsortedFiles(store: Store): Promise<Placeable[]> {
  const fileOf = (path: string, read: () => Promise<string | undefined>): InputFile => ({
    path,
    blob: { size: 0, arrayBuffer: async () => new TextEncoder().encode(await read()).buffer },
  });
  const decided = new Set(await store.decidedIds(UNSORTED));
  const items: Placeable[] = [];
  for (const kind of SOURCE_KINDS) {
    for (const id of await store.idsWithSource(UNSORTED, kind)) {
      const path = `${id}.${kind === 'html' ? 'html' : 'txt'}`;
      const file = fileOf(path, async () => (await store.sources(UNSORTED, id))[kind]);
      if (!decided.has(id)) items.push({ kind, id, file, adopted: true });
    }
  }
  const words = await store.vocabulary(UNSORTED);
  if (words) {
    const file = fileOf('vocab.txt', async () => words.join('\n'));
    items.push({ kind: 'vocabulary', file, adopted: true });
  }
  return items;
}

/** `HTML/AIRPORT/` and `Airport_dist.json` are one category. */
function fold(name: string): string {
  return name.toLowerCase();
}

function sole<Item>(items: readonly Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}
