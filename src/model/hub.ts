import { createSHA1, createSHA256 } from 'hash-wasm';
import * as v from 'valibot';
import { UserError, type Message } from '../corpus/problem.ts';
import type { BlobCache } from '../runtime/blob-cache.ts';
import { checkSettings, neededFiles, type EncoderFiles } from './encoder-files.ts';

export interface HubOptions {
  /** A commit, branch or tag. Without one, the `main` that was first downloaded stays in use. */
  readonly revision?: string;
  /** A mirror of the hub, with the same API. */
  readonly hubUrl?: string;
  readonly cache: BlobCache;
  readonly signal?: AbortSignal;
  onProgress?(doneBytes: number, totalBytes: number): void;
}

const HUB_URL = 'https://huggingface.co';
const NAME = /^(?:\w[\w.-]*\/)?\w[\w.-]*$/;
const ONNX_FOLDER = 'onnx';
/** Milliseconds before each try at going on with a download that broke off. */
const RESUME_DELAYS = [0, 2000, 10_000];

const commitSchema = v.object({ sha: v.pipe(v.string(), v.hexadecimal()) });
const fileSchema = v.object({
  path: v.string(),
  size: v.number(),
  /** Git's SHA-1 of the file, or of its pointer where it is in LFS. */
  oid: v.string(),
  lfs: v.optional(v.object({ oid: v.string() })),
});
type HubFile = v.InferOutput<typeof fileSchema>;

interface Listing {
  readonly commit: string;
  readonly files: readonly HubFile[];
}

/** Picks from a repository's files. The large one is fetched only if the settings pass `check`. */
export interface Wanted {
  choose(available: ReadonlyMap<string, unknown>): { settings: string[]; weights?: string };
  check(settings: ReadonlyMap<string, Blob>): Promise<unknown>;
}

/** An encoder by its name on the hub. Once it is in the cache, no request is made. */
export function fetchEncoder(name: string, options: HubOptions): Promise<EncoderFiles> {
  return fetchFiles(name, { choose: neededFiles, check: checkSettings }, options);
}

export async function fetchFiles(
  name: string,
  { choose, check }: Wanted,
  options: HubOptions,
): Promise<EncoderFiles> {
  const { revision = 'main', cache, signal, onProgress } = options;
  const repository = new Repository(name, options);
  const keyOf = (at: string, file: string): string => `encoders/${name}@${at}/${file}`;
  const cached = await cache.get(keyOf(revision, 'listing'));
  const listing: Listing = cached
    ? JSON.parse(await cached.text())
    : await repository.list(revision);
  const available = new Map(listing.files.map((file) => [file.path, file]));
  const { settings, weights } = choose(available);
  const paths = weights ? [...settings, weights] : settings;
  const total = paths.reduce((sum, path) => sum + available.get(path)!.size, 0);
  const files = new Map<string, Blob>();
  let done = 0;

  async function obtain(path: string): Promise<void> {
    signal?.throwIfAborted();
    const file = available.get(path)!;
    const key = keyOf(listing.commit, path);
    let blob = await cache.get(key);
    if (blob?.size !== file.size) {
      await repository.download(listing.commit, file, key, (bytes) =>
        onProgress?.(done + bytes, total),
      );
      blob = await cache.get(key);
    }
    if (!blob) throw new Error(`The cache did not keep ${key}.`);
    files.set(path, blob);
    done += file.size;
  }

  for (const path of settings) await obtain(path);
  if (!cached || (weights && !(await cache.get(keyOf(listing.commit, weights)))))
    await check(files);
  if (weights) await obtain(weights);
  if (!cached) {
    // A model names its encoder by commit, and must find it offline too.
    for (const at of new Set([listing.commit, revision])) {
      await cache.put(keyOf(at, 'listing'), new Blob([JSON.stringify(listing)]));
    }
  }
  return { name, revision: listing.commit, files };
}

class Repository {
  private readonly name: string;
  private readonly hub: string;
  private readonly options: HubOptions;

  constructor(name: string, options: HubOptions) {
    if (!NAME.test(name)) {
      throw new UserError({
        en: `${JSON.stringify(name)} is not a model's name. A name looks like owner/model.`,
        ja: `${JSON.stringify(name)} はモデル名ではありません。「所有者/モデル」の形で指定してください。`,
      });
    }
    this.name = name;
    this.hub = (options.hubUrl || HUB_URL).replace(/\/+$/, '');
    this.options = options;
  }

  async list(revision: string): Promise<Listing> {
    const { sha } = await this.ask(`revision/${encodeURIComponent(revision)}`, commitSchema);
    const files = await this.ask(`tree/${sha}`, v.array(fileSchema));
    if (files.some(({ path }) => path === ONNX_FOLDER)) {
      files.push(...(await this.ask(`tree/${sha}/${ONNX_FOLDER}`, v.array(fileSchema))));
    }
    return { commit: sha, files };
  }

  /** The stream fails before its end unless the file is right, so the cache never shows a wrong one. */
  async download(
    commit: string,
    { path, size, oid, lfs }: HubFile,
    key: string,
    onBytes: (received: number) => void,
  ): Promise<void> {
    const hash = lfs ? await createSHA256() : (await createSHA1()).update(`blob ${size}\0`);
    const address = `${this.name}/resolve/${commit}/${path}`;
    const response = await this.get(address);
    const canResume = response.headers.get('accept-ranges') === 'bytes';
    let reader = response.body!.getReader();
    let [received, resumedAt] = [0, 0];
    const read = async (): Promise<Uint8Array | undefined> => {
      const chunk = (await reader.read().catch(() => undefined))?.value;
      if (chunk || !canResume || received === size || received === resumedAt) return chunk;
      reader = (await this.rest(address, (resumedAt = received))) ?? reader;
      return read();
    };
    let failure: UserError | undefined;
    const fail = (text: Message): never => {
      throw (failure = new UserError(text));
    };
    const checked = new ReadableStream<Uint8Array>({
      async pull(controller) {
        const value = await read();
        if (!value) {
          if (received < size) fail(interrupted(path));
          if (hash.digest() !== (lfs?.oid ?? oid)) fail(damaged(path));
          return controller.close();
        }
        if ((received += value.length) > size) fail(damaged(path));
        hash.update(value);
        controller.enqueue(value);
        onBytes(received);
      },
    });
    try {
      await this.options.cache.put(key, checked);
    } catch (error) {
      this.options.signal?.throwIfAborted();
      await reader.cancel().catch(() => undefined);
      // Browsers put an error of their own in place of the stream's.
      throw failure ?? error;
    }
  }

  /** A file from byte `start` on, if the hub will give that. */
  private async rest(
    address: string,
    start: number,
  ): Promise<ReadableStreamDefaultReader<Uint8Array<ArrayBuffer>> | undefined> {
    for (const delay of RESUME_DELAYS) {
      await new Promise((resume) => setTimeout(resume, delay));
      const response = await this.get(address, { range: `bytes=${start}-` }).catch(() => undefined);
      if (response?.status === 206) return response.body!.getReader();
      await response?.body?.cancel();
      if (response || this.options.signal?.aborted) break;
    }
    return undefined;
  }

  private async ask<Answer>(
    question: string,
    schema: v.GenericSchema<unknown, Answer>,
  ): Promise<Answer> {
    const response = await this.get(`api/models/${this.name}/${question}`);
    const answer = v.safeParse(schema, await response.json().catch(() => undefined));
    this.options.signal?.throwIfAborted();
    if (answer.success) return answer.output;
    throw new UserError({
      en: `${this.hub} did not answer as a model hub does. Check the address, and any proxy or sign-in page.`,
      ja: `${this.hub} の応答がモデルハブのものではありません。アドレス、プロキシ、認証ページの有無を確認してください。`,
    });
  }

  /** A plain GET with no header but `range`, so that a browser needs no preflight, even across redirects. */
  private async get(path: string, headers?: { range: string }): Promise<Response> {
    const { signal } = this.options;
    const init: RequestInit = { signal, headers, cache: 'no-store', referrerPolicy: 'no-referrer' };
    const response = await fetch(`${this.hub}/${path}`, init).catch((cause) => {
      signal?.throwIfAborted();
      throw new UserError(unreachable(this.name, this.hub), { cause });
    });
    if (response.ok) return response;
    await response.body?.cancel();
    throw new UserError(refused(this.name, this.hub, response.status));
  }
}

function unreachable(name: string, hub: string): Message {
  return {
    en: `${name} is not downloaded yet, and ${hub} cannot be reached. Check the connection, or use a mirror, a folder or the lite encoder.`,
    ja: `${name} は未ダウンロードで、${hub} に接続できません。接続を確認するか、ミラー、フォルダー、または lite エンコーダーを使ってください。`,
  };
}

function refused(name: string, hub: string, status: number): Message {
  // The hub says 401 of a name that does not exist, so as not to reveal private ones.
  if (status === 401 || status === 404) {
    return {
      en: `${hub} has no public model ${name}, or not that revision (HTTP ${status}). Check the name. A private model can be used from a folder.`,
      ja: `${hub} に公開モデル ${name}（またはそのリビジョン）がありません（HTTP ${status}）。名前を確認してください。非公開のモデルはフォルダーから使えます。`,
    };
  }
  if (status === 403) {
    return {
      en: `${hub} refuses access to ${name} (HTTP 403). Download it another way and use it from a folder.`,
      ja: `${hub} が ${name} へのアクセスを拒否しました（HTTP 403）。別の方法でダウンロードし、フォルダーから使ってください。`,
    };
  }
  return {
    en: `${hub} could not serve ${name} (HTTP ${status}). Try again later.`,
    ja: `${hub} から ${name} を取得できませんでした（HTTP ${status}）。しばらくしてからやり直してください。`,
  };
}

function interrupted(path: string): Message {
  return {
    en: `The download of ${path} was interrupted. Try again.`,
    ja: `${path} のダウンロードが中断されました。もう一度お試しください。`,
  };
}

function damaged(path: string): Message {
  return {
    en: `The downloaded ${path} does not match the hub's checksum, and was discarded. Try again.`,
    ja: `ダウンロードした ${path} がハブのチェックサムと一致しないため、破棄しました。もう一度お試しください。`,
  };
}
