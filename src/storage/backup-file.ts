/**
 * A backup is a safetensors file, as a model is. Its metadata holds the manifest, and each batch of
 * rows is three byte tensors. The last tensor is a checksum of every byte before it.
 */
import * as v from 'valibot';
import { UserError } from '../corpus/problem.ts';
import { BACKUP_MANIFEST } from '../formats/backup.ts';
import { readSafetensors, writeSafetensors } from '../formats/safetensors.ts';
import { checksum, CHECKSUM_BYTES } from '../model/checksum.ts';
import { FORMAT_VERSION } from '../model/manifest.ts';
import { DATABASE_VERSION } from './database.ts';
import type { PackedRows } from './packed-rows.ts';

/** Of this layout, of the rows in it, and of the models among them. */
const VERSIONS = { backup: 1, database: DATABASE_VERSION, model: FORMAT_VERSION };
const PARTS = ['json', 'buffers', 'blobs'] as const;

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const ManifestSchema = v.object({
  createdAt: v.pipe(v.string(), v.isoTimestamp()),
  contents: v.object({
    categories: v.array(v.string()),
    pages: count,
    decisions: count,
    finished: count,
    models: count,
  }),
  /** Each batch's table. */
  batches: v.array(v.string()),
});

export type BackupManifest = v.InferOutput<typeof ManifestSchema>;

export interface Batch extends PackedRows {
  readonly table: string;
}

export interface Backup extends Omit<BackupManifest, 'batches'> {
  readonly batches: readonly Batch[];
}

const NEWER = {
  en: 'This backup is from a newer release of Shinra Studio. Update to restore it. Nothing was changed.',
  ja: 'このバックアップは新しい版の Shinra Studio で作られています。更新してから復元してください。何も変更していません。',
};
export const DAMAGED_BACKUP = {
  en: 'The backup is cut short or damaged. Copy it again, or use an earlier one. Nothing was changed.',
  ja: 'バックアップが途中で切れているか、壊れています。もう一度コピーするか、以前のものを使ってください。何も変更していません。',
};

/** Its parts are joined, not copied, so the file may be larger than memory. */
export async function packBackup({ batches, ...rest }: Backup): Promise<Blob> {
  const manifest = { versions: VERSIONS, ...rest, batches: batches.map(({ table }) => table) };
  const tensors = batches.flatMap((batch, nth) =>
    PARTS.map((part) => [`${nth}/${part}`, { data: batch[part] }] as const),
  );
  const blank = ['checksum', { data: new Uint8Array(CHECKSUM_BYTES) }] as const;
  const metadata = { [BACKUP_MANIFEST]: JSON.stringify(manifest) };
  const body = writeSafetensors([...tensors, blank], metadata).slice(0, -CHECKSUM_BYTES);
  // With a type that it knows, the browser may add its own extension to the name.
  return new Blob([body, await checksum(body)], { type: 'application/octet-stream' });
}

/** The file is read through once, so that no part of a damaged one is ever used. */
export async function openBackup(file: Blob): Promise<Backup> {
  const backup = await readHeader(file).catch((cause) => {
    const isUnread = cause instanceof DOMException || cause.text === NEWER;
    throw isUnread ? cause : new UserError(DAMAGED_BACKUP, { cause });
  });
  const stored = new Uint8Array(await file.slice(-CHECKSUM_BYTES).arrayBuffer());
  const actual = await checksum(file.slice(0, -CHECKSUM_BYTES));
  if (actual.some((byte, at) => byte !== stored[at])) throw new UserError(DAMAGED_BACKUP);
  return backup;
}

async function readHeader(file: Blob): Promise<Backup> {
  const { metadata, tensors } = await readSafetensors(file);
  const json = JSON.parse(metadata[BACKUP_MANIFEST]);
  if (Object.entries(VERSIONS).some(([what, known]) => json.versions[what] > known)) {
    throw new UserError(NEWER);
  }
  const manifest = v.parse(ManifestSchema, json);
  const batches = manifest.batches.map((table, nth) => {
    const [json, buffers, blobs] = PARTS.map((part) => tensors.get(`${nth}/${part}`)!.bytes);
    return { table, json, buffers, blobs };
  });
  return { ...manifest, batches };
}
