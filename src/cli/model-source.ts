import { openAsBlob } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { CONFIG, type EncoderFiles } from '../model/encoder-files.ts';
import {
  ATTRIBUTES_FILE,
  fetchClassifier,
  fetchSettings,
  findForeignModel,
  openCheckpoint,
  openClassifier,
  type Checkpoint,
  type Classifier,
} from '../model/foreign-files.ts';
import type { HubOptions } from '../model/hub.ts';
import { MODEL_EXTENSION } from '../model/model-file.ts';
import { listFiles } from './input.ts';
import { statIfAny } from './output.ts';

/** What a name can only be if it is a path. */
const PATH = /^[./~]|\\|\/.*\/|\.(?:model|pth?|bin|safetensors|onnx|shinra-model)$/;

/** Opens models and encoders that the user names by path or by their name on the hub. */
export class ModelSource {
  /** Every file that was opened, which no output may overwrite. */
  readonly paths: string[] = [];
  private readonly hub: HubOptions;

  constructor(hub: HubOptions) {
    this.hub = hub;
  }

  async foreignModel(source: string, attributes?: string): Promise<Checkpoint | Classifier> {
    const found = await statIfAny(source);
    if (!found && !PATH.test(source)) return fetchClassifier(source, this.hub);
    if (found?.isDirectory()) {
      const { name, files } = await this.folder(source);
      const all = new Map(Array.from(files, ([path, file]) => [`${name}/${path}`, file]));
      if (attributes) all.set(`${name}/${ATTRIBUTES_FILE}`, await this.file(attributes));
      return (await findForeignModel(all)) ?? openClassifier({ name, files });
    }
    const [file, folder] = [await this.file(source), dirname(resolve(source))];
    if (source.endsWith('.onnx')) {
      const root =
        basename(folder) === 'onnx' && !(await statIfAny(join(folder, CONFIG)))
          ? dirname(folder)
          : folder;
      return openClassifier(await this.folder(root), pathWithin(root, source));
    }
    const beside = join(folder, ATTRIBUTES_FILE);
    const list = attributes ?? ((await statIfAny(beside)) && beside);
    return openCheckpoint(basename(source), file, list ? await this.file(list) : undefined);
  }

  /** An encoder's configuration and tokenizer. */
  async settings(name: string): Promise<EncoderFiles> {
    const found = await statIfAny(name);
    if (found?.isDirectory()) return this.folder(name);
    if (found || PATH.test(name)) throw new Error(`--encoder ${name} is not a folder.`);
    return fetchSettings(name, this.hub);
  }

  async file(path: string): Promise<Blob> {
    const found = await statIfAny(path);
    if (!found?.isFile()) throw new Error(`${path} ${found ? 'is not a file' : 'does not exist'}.`);
    this.paths.push(path);
    return openAsBlob(path);
  }

  private async folder(folder: string): Promise<EncoderFiles> {
    const files = new Map<string, Blob>();
    for (const { path } of await listFiles([folder])) {
      // A model that an earlier run wrote here may be written again.
      if (!path.endsWith(MODEL_EXTENSION))
        files.set(pathWithin(folder, path), await this.file(path));
    }
    return { name: basename(resolve(folder)), files };
  }
}

function pathWithin(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, '/');
}
