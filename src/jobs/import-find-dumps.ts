import { walkFiles } from '../formats/archive/walk.ts';
import { readChunks, readHead, type InputFile, type OnShare } from '../formats/input-file.ts';
import { SNIFF_BYTES, sniffDump, type Dump, type DumpFormat } from './import-dump.ts';

export interface FoundDump {
  readonly file: InputFile;
  /** Absent for an archive of a dump's parts, which are found as it is read. */
  readonly format?: DumpFormat;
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
    for await (const { path, blob } of walkFiles([watched(file, setShare)], onFault)) {
      const head = await readHead(blob, SNIFF_BYTES).catch((error) => onFault(path, error));
      const format = head && sniffDump(path, head);
      if (format) yield { path, format, bytes: readChunks(blob), share: getShare };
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
