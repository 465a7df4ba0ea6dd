import { UserError } from '../corpus/problem.ts';
import type { Host, JobControl } from '../jobs/job.ts';
import type { EncoderFiles } from '../model/encoder-files.ts';
import { fetchEncoder, type HubOptions } from '../model/hub.ts';
import type { BackendName, Precision, Runtime } from '../runtime/runtime.ts';
import { browserCache } from '../storage/blob-cache.ts';

export interface HostSettings {
  /** The address of the page, beside which the app's own files lie. */
  readonly appUrl: string;
  /** Present only if the user has asked for a download. `hubUrl` is a mirror of Hugging Face. */
  readonly downloads?: { readonly hubUrl?: string };
}

export interface EncoderName {
  readonly name: string;
  readonly revision?: string;
}

export type HostEvent = { readonly runtime: RuntimeReport } | { readonly missing: EncoderName };

/** What models run on, for the user to see. */
export interface RuntimeReport extends Pick<Runtime, 'name' | 'threads'> {
  /** Absent for a ready graph, which runs as it was exported. */
  readonly precision?: Precision;
  readonly dropped: readonly { readonly name: BackendName; readonly cause: string }[];
}

const DOWNLOADING = { en: 'Downloading the encoder', ja: 'エンコーダをダウンロードしています' };

/** For browsers that keep their memory to themselves. */
const USUAL_GIBIBYTES = 8;
/** The system and the other tabs need the rest. */
const MEMORY_SHARE = 0.6;

export function browserHost(
  { appUrl, downloads }: HostSettings,
  notify: (event: HostEvent) => void,
): Host {
  const { deviceMemory = USUAL_GIBIBYTES } = navigator as { deviceMemory?: number };
  let runtime: Promise<Runtime> | undefined;
  let report: RuntimeReport;
  const startRuntime = async (): Promise<Runtime> => {
    const { runtime: chosen, dropped } = await (await import('./device.ts')).chooseFastest();
    const { name, precision, threads } = chosen;
    report = { name, precision, threads, dropped };
    notify({ runtime: report });
    return chosen;
  };
  return {
    cache: browserCache,
    memoryBytes: MEMORY_SHARE * deviceMemory * 2 ** 30,
    runtime: () => (runtime ??= startRuntime()),
    onPrecision: (precision) => notify({ runtime: { ...report, precision } }),
    dictionaryFile: (name) => fetchAppFile(`dictionary/${name}.bin`, appUrl),
    encoder: (name, revision, control) =>
      downloads
        ? fetchEncoder(name, { ...hubOptions(downloads.hubUrl, control), revision })
        : keptEncoder({ name, revision }, notify),
  };
}

/** Stops at the first file that is not in the cache, where a download would begin. */
function keptEncoder(
  encoder: EncoderName,
  notify: (event: HostEvent) => void,
): Promise<EncoderFiles> {
  const { name, revision } = encoder;
  const get = async (key: string): Promise<Blob> => {
    const file = await browserCache.get(key);
    if (file) return file;
    notify({ missing: encoder });
    throw new UserError({
      en: `Download the encoder ${name} first.`,
      ja: `先にエンコーダ ${name} をダウンロードしてください。`,
    });
  };
  return fetchEncoder(name, { revision, cache: { ...browserCache, get } });
}

export function hubOptions(hubUrl: string | undefined, { signal, report }: JobControl): HubOptions {
  return {
    hubUrl,
    cache: browserCache,
    signal,
    onProgress: (done, total) => report({ stage: DOWNLOADING, done, total }),
  };
}

export async function fetchAppFile(path: string, appUrl: string): Promise<Blob> {
  const response = await fetch(new URL(path, appUrl)).catch(() => undefined);
  if (response?.ok) return response.blob();
  throw new UserError({
    en: `The app's file ${path} could not be loaded. Check that its server is running, and try again.`,
    ja: `アプリのファイル ${path} を読み込めません。サーバーが動いているか確かめて、やり直してください。`,
  });
}
