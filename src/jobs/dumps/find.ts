import { UserError } from '../../corpus/problem.ts';
import { walkFiles } from '../../formats/archive/walk.ts';
import { SNIFF_BYTES, sniffDump, type DumpFormat } from '../../formats/dump/sniff.ts';
import { readChunks, readHead, type InputFile, type OnShare } from '../../formats/input-file.ts';
import { roleOf } from '../../formats/paths.ts';
import type { Dump } from './pages.ts';

export interface FoundDump {
  readonly file: InputFile;
  /** Absent for an archive of a dump's parts, which are found as it is read. */
  readonly format?: DumpFormat;
}

const LARGE_DUMP_BYTES = 64e6;
const AFTER_DUMP = {
  en: 'Not loaded, nor the pages and labels after it: they follow a large dump in their archive. Unpack it, and add the folder.',
  ja: 'アーカイブ内で大きなダンプの後ろにあるため、これ以降のページとラベルは読み込みませんでした。展開してからフォルダを追加してください。',
};

/** Past a dump this large in a tar, the rest is taken to be its other parts. */
export function endsSurvey({ blob, sequential }: InputFile): boolean {
  return !!sequential && blob.size > LARGE_DUMP_BYTES;
}

/** The dumps, to be read one after the other. */
export async function* openDumps(
  found: readonly FoundDump[],
  onFault: (path: string, error: unknown) => void,
): AsyncGenerator<Dump> {
  for (const { file, format } of found) {
    let share = 0;
    const [setShare, getShare] = [(read: number) => (share = read), () => share];
    if (format) {
      yield { path: file.path, format, bytes: readChunks(file.blob, setShare), share: getShare };
      continue;
    }
    let [isUnsurveyed, isTold] = [false, false];
    for await (const entry of walkFiles([watched(file, setShare)], onFault)) {
      const { path, blob } = entry;
      const role = roleOf(path);
      if ('id' in role || role.kind === 'labels') {
        if (isUnsurveyed && !isTold) onFault(path, new UserError(AFTER_DUMP));
        isTold = isUnsurveyed;
        continue;
      }
      const head = await readHead(blob, SNIFF_BYTES).catch((error) => onFault(path, error));
      const format = head && sniffDump(path, head);
      if (!format) continue;
      isUnsurveyed ||= endsSurvey(entry);
      yield { path, format, bytes: readChunks(blob), share: getShare };
    }
  }
}

/** An archive that tells where in it reading has got to. */
export function watched({ path, blob }: InputFile, onShare: OnShare): InputFile {
  return {
    path,
    blob: {
      get size() {
        return blob.size;
      },
      arrayBuffer: () => blob.arrayBuffer(),
      slice(start, end) {
        onShare(Math.min(end / blob.size, 1));
        return blob.slice!(start, end);
      },
    },
  };
}
