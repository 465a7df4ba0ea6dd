import { readHead, type InputFile } from '../../formats/input-file.ts';
import { roleOf } from '../../formats/paths.ts';
import type { EncoderFiles } from '../../model/encoder-files.ts';
import { MODEL_EXTENSION } from '../../model/model-file.ts';

export interface GivenFile extends InputFile {
  readonly blob: File;
}

export function pickedFiles(files: Iterable<File>): GivenFile[] {
  return Array.from(files, (blob) => ({ path: blob.webkitRelativePath || blob.name, blob }));
}

/** Must be called during the drop event, after which the browser takes the items back. */
export function droppedFiles({ items }: DataTransfer): () => Promise<GivenFile[]> {
  const roots = Array.from(items, (item) => item.webkitGetAsEntry() ?? item.getAsFile());
  const read = async (root: (typeof roots)[number]): Promise<GivenFile[]> =>
    root instanceof File ? pickedFiles([root]) : root ? filesUnder(root) : [];
  return async () => (await Promise.all(roots.map(read))).flat();
}

async function filesUnder(entry: FileSystemEntry): Promise<GivenFile[]> {
  if (entry.isFile) {
    const blob = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [{ path: entry.fullPath.slice(1), blob }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: GivenFile[][] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map(filesUnder))));
  }
}

const ENCODER_WEIGHTS = /(?:\.safetensors|pytorch_model[^/]*\.bin)$/;
const ANY_WEIGHTS = /\.(?:safetensors|bin|model|pth?|ckpt|onnx)$/;
const CONFIG = /(?:^|\/)config\.json$/;

interface SortedFiles {
  /** Our own model files. */
  readonly models: File[];
  /** Weights from elsewhere, and what lies with them: an encoder, a checkpoint or a classifier. */
  readonly weighty: GivenFile[];
  /** What those would be, taken as a pretrained encoder. */
  readonly encoder?: EncoderFiles;
  readonly data: GivenFile[];
}

/** A zip's first entry is named 30 bytes in. PyTorch's checkpoints are zips that begin with this. */
const TORCH_ENTRY = /^PK.{28}[^/]*\/data\.pkl/s;

/** Some browsers and drives add `.zip` to a checkpoint's name. It gets its own name back. */
export async function withCheckpointsNamed(files: readonly GivenFile[]): Promise<GivenFile[]> {
  const named = [...files];
  for (const [nth, { path, blob }] of files.entries()) {
    if (!/\.zip$/i.test(path)) continue;
    const head = String.fromCharCode(...(await readHead(blob, 300)));
    const bare = path.slice(0, -'.zip'.length);
    if (TORCH_ENTRY.test(head))
      named[nth] = { path: ANY_WEIGHTS.test(bare) ? bare : `${bare}.pt`, blob };
  }
  return named;
}

/** Tells models from data, whose `vocab.txt` means something else. */
export function sortFiles(files: readonly GivenFile[]): SortedFiles {
  const isModel = ({ path }: GivenFile): boolean => path.toLowerCase().endsWith(MODEL_EXTENSION);
  const rest = files.filter((file) => !isModel(file));
  const foldersWith = (name: RegExp): string[] =>
    rest.filter(({ path }) => name.test(path)).map(folderOf);
  const [home] = foldersWith(ENCODER_WEIGHTS);
  const hasWeights = foldersWith(ANY_WEIGHTS).length > 0;
  const tokenizers = new Set([...foldersWith(ENCODER_WEIGHTS), ...foldersWith(CONFIG)]);
  const homes = [...new Set([...foldersWith(ANY_WEIGHTS), ...tokenizers])];
  // A model's folder also holds a README, other exports and caches, and may hold data too.
  const isWeighty = (file: GivenFile): boolean => {
    if (!hasWeights) return false;
    if (/(?:^|\/)attributes\.txt$/.test(file.path)) return true;
    if (!homes.some((home) => isUnder(home, file))) return false;
    const role = roleOf(file.path);
    if (role.kind === 'vocabulary') return tokenizers.has(folderOf(file));
    if (role.kind === 'archive') return false;
    if (role.kind === 'records') return [...tokenizers].some((home) => isUnder(home, file));
    return role.kind !== 'labels' && !('id' in role);
  };
  return {
    models: files.filter(isModel).map(({ blob }) => blob),
    weighty: rest.filter(isWeighty),
    encoder: home === undefined ? undefined : encoderFolder(rest, home),
    data: rest.filter((file) => !isWeighty(file)),
  };
}

/** The files that lie directly in `home`, or else in the outermost folder. */
export function encoderFolder(
  files: readonly GivenFile[],
  home = files[0].path.split('/')[0],
): EncoderFiles {
  const own = files.filter((file) => folderOf(file) === home);
  return {
    name: home.split('/').at(-1) || 'encoder',
    files: new Map(own.map(({ blob }) => [blob.name, blob])),
  };
}

function isUnder(folder: string, { path }: GivenFile): boolean {
  return !folder || path.startsWith(`${folder}/`);
}

function folderOf({ path }: GivenFile): string {
  return path.split('/').slice(0, -1).join('/');
}
