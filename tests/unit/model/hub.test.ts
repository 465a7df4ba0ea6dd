import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { CATALOGUE, DEFAULT_ENCODER } from '../../../src/model/catalogue.ts';
import { encoderFromFolder } from '../../../src/model/encoder-files.ts';
import { fetchClassifier, fetchSettings } from '../../../src/model/foreign-files.ts';
import { fetchEncoder } from '../../../src/model/hub.ts';
import { tinyBert } from '../../support/tiny-bert.ts';

const NAME = 'owner/tiny';
const COMMIT = 'c0ffee'.padEnd(40, '0');
const WEIGHTS = 'model.safetensors';
const tinyWith = (changes) => new Map([...tinyBert().files, ...Object.entries(changes)]);

/** A hub with one model. `tamper(path, bytes, response)` may answer a download itself. */
async function startHub({ files = tinyBert().files, tamper = () => false, status = 200 } = {}) {
  const contents = new Map();
  for (const [path, file] of files) contents.set(path, Buffer.from(await file.arrayBuffer()));
  const tree = Array.from(contents, ([path, bytes]) => ({
    path,
    size: bytes.length,
    oid: createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex'),
    lfs: path === WEIGHTS ? { oid: createHash('sha256').update(bytes).digest('hex') } : undefined,
  }));
  const downloads = [];
  const server = createServer(({ url }, response) => {
    response.statusCode = status;
    if (url === `/api/models/${NAME}/revision/main`) return response.end(`{"sha":"${COMMIT}"}`);
    if (url.startsWith(`/api/models/${NAME}/tree/${COMMIT}`)) {
      const isNested = url.endsWith('/onnx');
      return response.end(
        JSON.stringify(tree.filter(({ path }) => path.includes('/') === isNested)),
      );
    }
    const path = url.replace(`/${NAME}/resolve/${COMMIT}/`, '');
    downloads.push(path);
    if (!tamper(path, contents.get(path), response)) response.end(contents.get(path));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => server.close().closeAllConnections();
  onTestFinished(stop);
  const stored = new Map();
  const cache = {
    get: async (key) => stored.get(key),
    put: async (key, value) => stored.set(key, await new Response(value).blob()),
  };
  const options = { cache, hubUrl: `http://127.0.0.1:${server.address().port}/` };
  return { options, downloads, stored, stop };
}

test('an encoder is downloaded once, with progress, and then found offline by name or commit', async () => {
  const files = tinyWith({ 'pytorch_model.bin': new Blob(['unused']) });
  const { options, downloads, stop } = await startHub({ files });
  const progress = [];
  const onProgress = (...counts) => progress.push(counts);
  const encoder = await fetchEncoder(NAME, { ...options, onProgress });
  const total = new Blob([...tinyBert().files.values()]).size;
  expect(encoder.revision).toBe(COMMIT);
  expect(downloads).toEqual(['config.json', 'tokenizer_config.json', 'vocab.txt', WEIGHTS]);
  expect(progress.at(-1)).toEqual([total, total]);
  stop();
  for (const revision of [undefined, COMMIT]) {
    const again = await fetchEncoder(NAME, { ...options, revision });
    expect(await again.files.get(WEIGHTS).text()).toBe(await files.get(WEIGHTS).text());
  }
  await expect(fetchEncoder('owner/other', options)).rejects.toThrow('cannot be reached');
});

test.each([
  ['ends early', WEIGHTS, 'interrupted', (bytes, out) => out.end(bytes.subarray(0, 99))],
  ['is cut off', WEIGHTS, 'interrupted', (_, out) => out.write('a', () => out.destroy())],
  ['has other bytes', WEIGHTS, 'checksum', (bytes, out) => out.end(bytes.toReversed())],
  ['is too long', WEIGHTS, 'checksum', (bytes, out) => out.end(Buffer.concat([bytes, bytes]))],
  ['is not in LFS', 'vocab.txt', 'checksum', (bytes, out) => out.end(bytes.toReversed())],
])('a bad download that %s is never kept, and is fetched again', async (_, file, cause, spoil) => {
  let spoiling = true;
  const tamper = (path, bytes, out) => spoiling && path === file && (spoil(bytes, out), true);
  const { options, stored, downloads } = await startHub({ tamper });
  await expect(fetchEncoder(NAME, options)).rejects.toThrow(cause);
  expect([...stored.keys()].filter((key) => key.endsWith(file))).toEqual([]);
  spoiling = false;
  await fetchEncoder(NAME, options);
  expect(downloads.filter((path) => path === 'config.json')).toHaveLength(1);
  expect(downloads.filter((path) => path === file)).toHaveLength(2);
});

test('a download that keeps breaking off goes on from where it stopped', async () => {
  const starts = [];
  const tamper = (path, bytes, out) => {
    if (path !== WEIGHTS) return false;
    const start = Number(/\d+/.exec(out.req.headers.range)?.[0] ?? 0);
    starts.push(start);
    out.writeHead(start ? 206 : 200, { 'accept-ranges': 'bytes' });
    return out.end(bytes.subarray(start, start + 100_000));
  };
  const { files } = await fetchEncoder(NAME, (await startHub({ tamper })).options);
  expect(await files.get(WEIGHTS).text()).toBe(await tinyBert().files.get(WEIGHTS).text());
  expect(starts).toEqual([0, 100_000, 200_000]);
});

test('an encoder’s settings come without its weights', async () => {
  const { options, downloads } = await startHub();
  await fetchSettings(NAME, options);
  expect(downloads).toEqual(['config.json', 'tokenizer_config.json', 'vocab.txt']);
  await expect(fetchClassifier(NAME, options)).rejects.toThrow('not a token-classification');
  expect(downloads).not.toContain(WEIGHTS);
});

test('a classifier with no weights comes as its ONNX export', async () => {
  const config = {
    architectures: ['DistilBertForTokenClassification'],
    id2label: { 0: 'O', 1: 'PER' },
  };
  const files = tinyWith({
    'config.json': new Blob([JSON.stringify(config)]),
    onnx: new Blob(),
    'onnx/model_quantized.onnx': new Blob(['graph']),
  });
  files.delete(WEIGHTS);
  const classifier = await fetchClassifier(NAME, (await startHub({ files })).options);
  expect(await classifier.files.get(classifier.weights).text()).toBe('graph');
});

test('a cached file that has lost its end is downloaded again', async () => {
  const { options, stored } = await startHub();
  const whole = (await fetchEncoder(NAME, options)).files.get(WEIGHTS);
  for (const [key, file] of stored) if (file === whole) stored.set(key, file.slice(0, 9));
  expect((await fetchEncoder(NAME, options)).files.get(WEIGHTS).size).toBe(whole.size);
});

test('cancelling a stalled download rejects with the reason', async () => {
  const controller = new AbortController();
  const tamper = (path, _, response) => path === 'config.json' && (response.write('{'), true);
  const { options, stored } = await startHub({ tamper });
  const onProgress = () => controller.abort('enough');
  const fetching = fetchEncoder(NAME, { ...options, signal: controller.signal, onProgress });
  await expect(fetching).rejects.toBe('enough');
  expect(stored.size).toBe(0);
});

test.each([
  ['config.json', '{"model_type":"gpt2"}', 'gpt2'],
  ['tokenizer_config.json', '{"tokenizer_class":"T5Tokenizer"}', 'T5Tokenizer'],
])('an unsupported %s stops the download before the weights', async (file, json, cause) => {
  const { options, downloads } = await startHub({ files: tinyWith({ [file]: new Blob([json]) }) });
  await expect(fetchEncoder(NAME, options)).rejects.toThrow(cause);
  expect(downloads).not.toContain(WEIGHTS);
});

test.each([
  [401, 'no public model'],
  [403, 'refuses access'],
  [404, 'no public model'],
  [503, 'Try again later'],
])('HTTP %i is explained', async (status, cause) => {
  await expect(fetchEncoder(NAME, (await startHub({ status })).options)).rejects.toThrow(cause);
});

test('a path is not taken for a name, nor another kind of server for a hub', async () => {
  const { options } = await startHub();
  await expect(fetchEncoder('../tiny', options)).rejects.toThrow("not a model's name");
  await expect(fetchEncoder('owner/other', options)).rejects.toThrow('did not answer as');
});

test('a folder gives only the files that are needed, and names one that is missing', async () => {
  const folder = tinyWith({ 'README.md': new Blob() });
  const { files } = await encoderFromFolder('mine', folder);
  expect([...files.keys()].sort()).toEqual([...tinyBert().files.keys()].sort());
  for (const name of files.keys()) {
    const lacking = new Map([...folder].filter(([other]) => other !== name));
    await expect(encoderFromFolder('mine', lacking)).rejects.toThrow(name);
  }
});

test('the default encoder is one that we have run', () => {
  expect(CATALOGUE.find(({ name }) => name === DEFAULT_ENCODER).tested).toBe(true);
});
