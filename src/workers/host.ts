import { UserError } from '../corpus/problem.ts';
import type { Host, JobControl } from '../jobs/job.ts';
import { fetchEncoder, type HubOptions } from '../model/hub.ts';
import type { BackendName, Runtime } from '../runtime/runtime.ts';
import { browserCache } from '../storage/blob-cache.ts';

export interface HostSettings {
  /** The address of the page, beside which the app's own files lie. */
  readonly appUrl: string;
  /** A mirror to use in place of Hugging Face. */
  readonly hubUrl?: string;
}

/** What models run on, for the user to see. */
export interface RuntimeReport extends Omit<Runtime, 'ort'> {
  readonly dropped: readonly { readonly name: BackendName; readonly cause: string }[];
}

const DOWNLOADING = { en: 'Downloading the encoder', ja: 'エンコーダをダウンロードしています' };

/** For browsers that keep their memory to themselves. */
const USUAL_GIBIBYTES = 8;
/** The system and the other tabs need the rest. */
const MEMORY_SHARE = 0.6;

/** A worker checks its backend once, however many tasks it runs. */
let runtime: Promise<Runtime> | undefined;

export function browserHost(
  { appUrl, hubUrl }: HostSettings,
  onRuntime: (report: RuntimeReport) => void,
): Host {
  const { deviceMemory = USUAL_GIBIBYTES } = navigator as { deviceMemory?: number };
  return {
    cache: browserCache,
    memoryBytes: MEMORY_SHARE * deviceMemory * 2 ** 30,
    runtime: () => (runtime ??= startRuntime(onRuntime)),
    dictionaryFile: (name) => fetchAppFile(`dictionary/${name}.bin`, appUrl),
    encoder: (name, revision, control) =>
      fetchEncoder(name, { ...hubOptions(hubUrl, control), revision }),
  };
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

async function startRuntime(onRuntime: (report: RuntimeReport) => void): Promise<Runtime> {
  const { runtime, dropped } = await (await import('./device.ts')).chooseFastest();
  const { name, precision, threads } = runtime;
  onRuntime({ name, precision, threads, dropped });
  return runtime;
}
