import { once } from 'node:events';
import { appendFileSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import { packTar } from 'modern-tar';
import { beforeAll, expect, test, vi } from 'vitest';
import { builtCli } from '../../support/built-cli.ts';
import {
  bridge,
  bridgeCorpus,
  jsonLines,
  parseLines,
  tokenize,
} from '../../support/shinra-files.ts';

const { folder, read, write, start, run, succeed } = builtCli();
const range = (first, count) => Array.from({ length: count }, (_, nth) => first + nth);
const labelled = range(1, 16);
const corpus = bridgeCorpus(labelled, range(21, 80));
const MODEL = '--model models/bridge.shinra-model';
const idsIn = (text) => [...new Set(parseLines(text).map(({ page_id }) => Number(page_id)))];
const sorted = (text) => text.split('\n').sort();
const zipOf = (files) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([path, data]) => [
        path,
        typeof data === 'string' ? strToU8(data) : data,
      ]),
    ),
  );
let whole;

beforeAll(async () => {
  write(corpus, 'data');
  await succeed('train data --encoder lite --out models/bridge.shinra-model');
  const years = labelled.map((id) => ({ ...bridge(id).records[1], ENE: '8.8' }));
  write({ 'Tunnel_dist.json': jsonLines(years) }, 'tunnels');
  write(Object.fromEntries(labelled.map((id) => [`${id}.txt`, bridge(id).plain])), 'tunnels');
  await succeed('train tunnels --encoder lite --out models/tunnel.shinra-model');
  whole = await succeed(`predict data ${MODEL} --workers 1`);
  expect(idsIn(whole)).toEqual(range(21, 80));
}, 120_000);

test('the output is the same with any number of workers', async () => {
  expect(await succeed(`predict data ${MODEL} --workers 3`)).toBe(whole);
});

test('archives give the folder’s output, even with the labels last', async () => {
  const entries = Object.entries(corpus).reverse();
  const tar = await packTar(
    entries.map(([name, body]) => ({ header: { name, size: Buffer.byteLength(body) }, body })),
  );
  write({
    'data.tar.gz': gzipSync(tar),
    'data.zip': zipOf(corpus),
    'nested.zip': zipOf({ 'JP-5/inner.zip': zipOf(Object.fromEntries(entries)) }),
  });
  for (const archive of ['data.tar.gz', 'data.zip', 'nested.zip']) {
    expect(await succeed(`predict ${archive} ${MODEL}`), archive).toBe(whole);
  }
  const damaged = gzipSync(tar);
  damaged[damaged.length - 6] ^= 1;
  write({ 'damaged.tar.gz': damaged });
  expect(await run(`predict damaged.tar.gz ${MODEL}`)).toMatchObject({ code: 1, out: '' });
  await succeed('convert data.tar.gz --to shinra --out unpacked');
  expect(read('unpacked/html/Bridge/21.html')).toBe(bridge(21).html);
});

test('shards, joined, hold the records of one run, and each reads only its own pages', async () => {
  write({ ...corpus, 'html/Bridge/101.html': Uint8Array.of(0x8b) }, 'shared');
  const shards = await Promise.all(
    range(0, 3).map((nth) => run(`predict shared ${MODEL} --shard ${nth}/3`)),
  );
  expect(sorted(shards.map(({ out }) => out).join(''))).toEqual(sorted(whole));
  expect(idsIn(shards[1].out).slice(0, 2)).toEqual([22, 25]);
  expect(shards.map(({ err }) => err.includes('101.html'))).toEqual([false, false, true]);
});

test('one page without HTML leaves every shard without html_offset', async () => {
  write({ ...corpus, 'plain/Bridge/101.txt': bridge(101).plain }, 'mixed');
  const out = await succeed(`predict mixed ${MODEL} --shard 0/3`);
  expect(idsIn(out)).toHaveLength(27);
  expect(out).not.toContain('html_offset');
});

test('a late page whose HTML differs takes html_offset from a file, and stops a shard', async () => {
  write({ ...corpus, 'plain/Bridge/100.txt': `${bridge(100).plain}追記。\n` }, 'differs');
  await succeed(`predict differs ${MODEL} --out differs.json`);
  expect(idsIn(read('differs.json'))).toHaveLength(80);
  expect(read('differs.json')).toBe(await succeed(`predict differs ${MODEL} --text-offsets`));
  expect(read('differs.json')).not.toContain('html_offset');

  const shard = `predict differs ${MODEL} --shard 1/2 --out part.json`;
  expect(await run(shard)).toMatchObject({ code: 1, err: expect.stringContaining('Page 100') });
  expect(readdirSync(folder)).not.toContain('part.json');
  await succeed(`${shard} --text-offsets`);
  expect(idsIn(read('part.json'))).toHaveLength(40);
  expect(read('part.json')).not.toContain('html_offset');

  write({ 'plain/Bridge/21.txt': `${bridge(21).plain}追記。\n` }, 'differs');
  expect(await succeed(`predict differs ${MODEL} --shard 1/2`)).not.toContain('html_offset');
});

test('a killed run resumes with no record lost or repeated, but not with another model or other data', async () => {
  const long = (id) => bridge(id).plain.repeat(150);
  write(Object.fromEntries(range(1, 200).map((id) => [`${id}.txt`, long(id)])), 'long');
  const line = `predict long ${MODEL} --out killed.json`;
  const child = start(`${line} --workers 1`);
  const partial = join(folder, '.killed.json.partial');
  await vi.waitUntil(() => existsSync(join(partial, 'checkpoint.json')), {
    timeout: 60_000,
    interval: 2,
  });
  child.kill('SIGKILL');
  expect(await once(child, 'close')).toEqual([null, 'SIGKILL']);
  expect(readdirSync(folder)).not.toContain('killed.json');
  appendFileSync(join(partial, 'records-0'), '{"page_id":"torn');

  const refused = async (command, cause) =>
    expect(await run(command)).toMatchObject({ code: 1, err: expect.stringContaining(cause) });
  await refused(line.replace('bridge', 'tunnel'), 'had another model');
  await refused(`${line} --shard 0/2`, 'had other options');
  write({ 'long/1.txt': long(2) });
  await refused(line, 'had other data');
  write({ 'long/1.txt': long(1), 'long/201.txt': long(201) });
  await refused(line, 'had other data');
  rmSync(join(folder, 'long/201.txt'));

  const { err } = await run(`${line} --workers 2`);
  expect(err).toMatch(/Resuming after \d+ pages[^]*Pages: 200,/);
  expect(read('killed.json')).toBe(await succeed(`predict long ${MODEL}`));
  expect(existsSync(partial)).toBe(false);
}, 180_000);

test('the target list sends each page to its categories’ models', async () => {
  const target = (id, ...enes) => ({
    page_id: String(id),
    title: bridge(id).title,
    ENEs: { AUTO: enes.map((ENE) => ({ prob: 1, ENE })) },
  });
  const list = [target(31, '9.9'), target(32, '8.8', '9.9'), target(33, '8.8'), target(34, '7.7')];
  const pages = range(31, 4).map((id) => [`html/${id}.html`, bridge(id).html]);
  write({ ...Object.fromEntries(pages), 'targets.jsonl': jsonLines(list) }, '2022');
  const { err, code } = await run('predict 2022 --model models --out group');
  expect(code, err).toBe(0);
  expect(readdirSync(join(folder, 'group'))).toEqual(['Bridge.json', 'Tunnel.json']);
  expect(idsIn(read('group/Bridge.json'))).toEqual([31, 32]);
  expect(idsIn(read('group/Tunnel.json'))).toEqual([32, 33]);
  expect(parseLines(read('group/Tunnel.json'))[0]).toMatchObject({ ENE: '8.8' });
  expect(err).toMatch(/No model for .*7\.7/);
  expect(await succeed(`predict 2022 ${MODEL}`)).toBe(read('group/Bridge.json'));
});

test('each page of a doccano file goes to its own category, unless it is labelled', async () => {
  const line = (id, category, labelled) => ({
    id,
    category,
    labelled,
    label: [],
    text: bridge(id).plain,
  });
  const lines = [line(31, 'Bridge'), line(32, 'Tunnel'), line(33, 'Bridge', true)];
  write({ 'pages.jsonl': jsonLines(lines), 'html/Bridge/33.html': bridge(33).html }, 'doccano');
  await succeed('predict doccano --model models --out by-line');
  expect(idsIn(read('by-line/Bridge.json'))).toEqual([31]);
  expect(idsIn(read('by-line/Tunnel.json'))).toEqual([32]);
});

test('tokens are read only by their own vocab.txt, and are named if there is none', async () => {
  const tokenized = (under, ...ids) => {
    const { files, vocabulary } = tokenize(...ids.map((id) => bridge(id).plain));
    const pages = ids.map((id, nth) => [`tokens/${id}.txt`, files[nth]]);
    write({ 'vocab.txt': vocabulary, ...Object.fromEntries(pages) }, under);
    return files;
  };
  const [tokens] = tokenized('variants/a/Bridge', 31);
  tokenized('variants/b/Bridge', 32, 31);
  const both = await run(`predict variants ${MODEL}`);
  expect(both.err).toContain('A category takes one tokeniser’s files');
  expect(both.err).not.toContain('b/Bridge/tokens');
  expect(idsIn(both.out)).toEqual([31]);

  write({ '31.txt': tokens, '32.txt': bridge(32).plain }, 'loose');
  expect((await run(`predict loose ${MODEL}`)).err).toMatch(/31\.txt: .*without vocab\.txt/);
});

test('a dump is filtered as in the app, and its records pass check', async () => {
  const page = (id, more = '') => {
    const { title, town, year } = bridge(id);
    const text = `${more}\n\n🌉'''${title}'''は[[${town}]]にある橋。\n\nA&amp;B社が${year}に架けた。`;
    return `<page><title>${title}</title><ns>0</ns><id>${id}</id><revision><text>${text}</text></revision></page>\n`;
  };
  const pages = [page(41, '{{橋|名称=某}}'), page(42, '[[Category:吊橋]]'), page(53), page(41)];
  write({ 'wiki.xml.gz': gzipSync(`<mediawiki>\n${pages.join('')}</mediawiki>`), ids: '53\n42\n' });
  const chosen = async (filter) => idsIn(await succeed(`predict wiki.xml.gz ${MODEL} ${filter}`));
  expect(await chosen('--title 第4*')).toEqual([41, 42]);
  expect(await chosen('--template 橋')).toEqual([41]);
  expect(await chosen('--wiki-category 吊橋')).toEqual([42]);
  expect(await chosen('--ids ids --shard 1/2')).toEqual([53]);

  const { err } = await run(`predict wiki.xml.gz ${MODEL} --out wiki.json`);
  expect(err).toMatch(/Pages: 3,[^]*leaderboard/);
  expect(await succeed('check wiki.json wiki.xml.gz --category Bridge')).toContain('is a valid');
  await succeed('convert wiki.xml.gz --category Bridge --template 橋 --to shinra --out wiki');
  expect(readdirSync(join(folder, 'wiki/plain/Bridge'))).toEqual(['41.txt']);
  expect(await run(`predict wiki.xml.gz ${MODEL} --title 無 --out none/none.json`)).toMatchObject({
    code: 1,
    err: expect.stringContaining('no pages to predict'),
  });
  expect(readdirSync(join(folder, 'none'))).toEqual([]);

  const preview = await succeed('preview data wiki.xml.gz --title 第5*');
  expect(preview).toMatch(/Bridge +96 +16/);
  expect(preview).toContain('第53大橋');
  expect(preview).not.toContain('第41大橋');
}, 120_000);

test.each([
  [`predict data ${MODEL} --title 橋`, 'DATA has none'],
  ['predict data --model models', 'Name a folder with --out'],
  [`predict data ${MODEL} ${MODEL} --out twice`, 'are both for Bridge'],
  ['predict data --model data --out none', 'holds no .shinra-model file'],
  [`predict data ${MODEL} --out data/html/Bridge/21.html`, 'is an input'],
  [`predict data ${MODEL} --workers 0`, 'from 1 to'],
])('“%s” fails with its cause', async (line, cause) => {
  expect(await run(line)).toMatchObject({ code: 1, out: '', err: expect.stringContaining(cause) });
});
