/** Stored pages whose category has only now become known. */
import { append } from '../../corpus/lists.ts';
import type { InputFile } from '../../formats/input-file.ts';
import { SOURCE_KINDS, UNSORTED, type SourceKind, type Store } from '../store.ts';
import type { Sorter } from './sort.ts';
import type { PageFile } from './sources.ts';

export interface Move {
  readonly from: string;
  readonly id: string;
  /** Its sources, as loose files again. */
  readonly files: readonly PageFile[];
  readonly to: readonly string[];
  /** False where it belongs there too, or people have worked on it there. */
  readonly leaves: boolean;
}

/** What waits in `UNSORTED`, and with `relist` the loose pages that a target list sends elsewhere. */
export async function findMoves(store: Store, sorter: Sorter, relist: boolean): Promise<Move[]> {
  const moves: Move[] = [];
  const present = new Map<string, Set<string>>();
  const lacks = async (category: string, id: string): Promise<boolean> => {
    if (!present.has(category)) {
      present.set(category, new Set((await store.summaries(category)).map((page) => page.id)));
    }
    return !present.get(category)!.has(id);
  };

  for (const { name: from, sample } of await store.categories()) {
    if (sample || (from !== UNSORTED && !relist)) continue;
    const kinds = await kindsById(store, from);
    const worked = await Promise.all([
      store.decidedIds(from),
      store.finishedIds(from),
      store.labelledIds(from),
    ]);
    const pinned = new Set(worked.flat());
    const ids =
      from === UNSORTED
        ? kinds.keys()
        : (await store.summaries(from)).flatMap(({ id, loose }) => (loose ? id : []));
    for (const id of ids) {
      const listed = sorter.listed(id);
      const isClaimed = from === UNSORTED && (sorter.named.size > 0 || sorter.isOwned(id));
      // Tokens mean nothing without their category's vocabulary.
      if (from !== UNSORTED && kinds.get(id)!.includes('tokens')) continue;
      const homes = listed ?? (isClaimed && !pinned.has(id) ? sorter.categoriesOf({ id }) : [from]);
      const leaves = !homes.includes(from) && !pinned.has(id);
      const to: string[] = [];
      for (const home of homes) {
        if (home !== from && (leaves || (home !== UNSORTED && (await lacks(home, id)))))
          to.push(home);
      }
      if (to.length === 0) continue;
      const files = kinds.get(id)!.map((kind) => ({
        kind,
        file: storedFile(
          `${id}.${kind === 'html' ? 'html' : 'txt'}`,
          async () => (await store.sources(from, id))[kind]!,
        ),
      }));
      moves.push({ from, id, files, to, leaves });
    }
  }
  return moves;
}

async function kindsById(store: Store, category: string): Promise<Map<string, SourceKind[]>> {
  const kinds = new Map<string, SourceKind[]>();
  for (const kind of SOURCE_KINDS) {
    for (const id of await store.idsWithSource(category, kind)) append(kinds, id, kind);
  }
  return kinds;
}

export function storedFile(path: string, read: () => Promise<string>): InputFile {
  const arrayBuffer = async (): Promise<ArrayBuffer> =>
    new TextEncoder().encode(await read()).buffer;
  // It moves, and so takes no more space.
  return { path, blob: { size: 0, arrayBuffer } };
}
