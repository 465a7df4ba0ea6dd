import { mkdirSync, readdirSync, renameSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { OutputPaths } from '../formats/paths.ts';
import { readAhead, type Sequence } from '../jobs/read-ahead.ts';
import { modeOf, refuseInputs, statIfAny, withPartial, writeNew, type Content } from './output.ts';
import { terminalControl } from './terminal.ts';

const WRITING = { en: 'Writing files', ja: 'ファイルを書き出しています' };

export interface FolderFile {
  readonly path: string;
  content(): Content;
}

/**
 * Writes all the files into a hidden folder, and only then moves them into `out`: half a corpus
 * would pass for a whole one. Other files in `out` stay.
 */
export async function writeFolder(
  out: string,
  files: Sequence<FolderFile>,
  inputs: Iterable<string>,
): Promise<void> {
  const root = resolve(out);
  const found = await statIfAny(root);
  if (found && !found.isDirectory()) throw new Error(`${out} is a file. Name a folder.`);
  const claimed = new OutputPaths();
  const paths = Array.from(files, ({ path }) => claimed.claim(path));
  await refuseInputs(found ? paths.map((path) => join(out, path)) : [], inputs);

  await withPartial(found ? root : dirname(root), async (partial) => {
    for (const folder of new Set(paths.map(dirname)))
      mkdirSync(join(partial, folder), { recursive: true });
    const write = ({ path, content }: FolderFile): Promise<void> =>
      writeNew(join(partial, path), content(), modeOf(join(root, path)));
    const writing = readAhead(files, write, terminalControl(), WRITING);
    while (!(await writing.next()).done);
    // With no pause, in which a signal could come between two moves.
    for (const [from, to] of [...movesOf(partial, root)]) renameSync(from, to);
  });
}

/** A folder that is not there yet moves whole. A link to a file is replaced, not followed. */
function* movesOf(from: string, to: string): Generator<[from: string, to: string]> {
  const found = statSync(to, { throwIfNoEntry: false });
  if (!found || !statSync(from).isDirectory()) yield [from, to];
  else if (!found.isDirectory()) throw new Error(`${to} is a file, where a folder must go.`);
  else for (const name of readdirSync(from)) yield* movesOf(join(from, name), join(to, name));
}
