// Each target damages a sound input and takes it the way that a user's file goes. It returns the
// problems that were reported, or throws.
import { readdirSync, readFileSync } from 'node:fs';
import { FileStore } from '../../src/cli/file-store.ts';
import { openPage } from '../../src/corpus/page.ts';
import { UserError } from '../../src/corpus/problem.ts';
import { renderArticle } from '../../src/formats/dump/render.ts';
import { streamRecords } from '../../src/formats/record-stream.ts';
import { readFloats } from '../../src/formats/safetensors.ts';
import { checkResult } from '../../src/jobs/check.ts';
import { FORMATS, openConversion } from '../../src/jobs/convert/convert.ts';
import { convertCheckpoint, convertClassifier } from '../../src/jobs/exchange/import-model.ts';
import { predictPages } from '../../src/jobs/predict.ts';
import { scoreFiles } from '../../src/jobs/score.ts';
import { checksum, CHECKSUM_BYTES } from '../../src/model/checksum.ts';
import { openCheckpoint, openClassifier } from '../../src/model/foreign-files.ts';
import { openModel } from '../../src/model/model-file.ts';
import { readTensors } from '../../src/model/weights.ts';
import { tar, tarGz, zip } from '../support/archives.ts';
import { PAGES, xmlDump } from '../support/dumps.ts';
import { host } from '../support/foreign.ts';
import {
  bridge,
  bridgeCorpus,
  control,
  drop,
  filesOf,
  jsonLines,
  tokenize,
} from '../support/shinra-files.ts';

const fixture = (path) => readFileSync(`tests/fixtures/${path}`);
const blobs = (contents) => new Map(filesOf(contents).map(({ path, blob }) => [path, blob]));

const DIST = 'annotation/Bridge_dist.json';
const corpus = bridgeCorpus([1], [2]);
const { files: tokens, vocabulary } = tokenize(bridge(1).plain);
const [TOKENS, VOCABULARY] = ['Bridge/tokens/1.txt', 'Bridge/vocab.txt'];
const tokenized = { [DIST]: corpus[DIST], [TOKENS]: tokens[0], [VOCABULARY]: vocabulary };
const result = jsonLines(bridge(2).records.map((record) => ({ ...record, score: 0.5 })));
const doccano = jsonLines([
  { id: 1, title: '橋', category: 'Bridge', text: '𠮷浜市の\r\n橋', label: [[0, 3, '所在地']] },
  {
    meta: { page_id: 2 },
    data: '青葉市',
    entities: [{ start_offset: 0, end_offset: 2, label: '名' }],
  },
]);
const references = {
  'ene.jsonl': jsonLines([
    {
      ENE_id: '9.9',
      name: { en: 'Bridge', ja: '橋名' },
      definition: { ja: '橋。' },
      attributes: [{ name: '所在地', description: '場所', extraction_task: true }],
    },
  ]),
  'targets.jsonl': jsonLines([{ page_id: '2', ENEs: { AUTO: [{ ENE: '9.9', prob: 1 }] } }]),
  '2.html': bridge(2).html,
};
const [{ title, text: wikitext }] = PAGES;
const ARTICLE = `${wikitext}\n== 節 ==\n{| class="a"\n|+ 表\n! 列 !! 列\n|-\n| colspan=2 | [[橋|はし]]<ref name=a>注</ref>\n|}\n* '''太''' [http://a.invalid 外]\n; 語 : 義\n[[File:a.png|thumb|図]]<math>x^2</math>&#x20BB7;`;
const dumps = {
  'dump.xml': xmlDump(),
  'cirrus.json': jsonLines([
    { index: { _id: '11', _type: 'page' } },
    { title, namespace: 0, text: '本文', source_text: ARTICLE, category: ['橋'] },
  ]),
  'enterprise.ndjson': jsonLines([
    {
      name: title,
      identifier: 11,
      article_body: { html: bridge(1).html },
      templates: [{ name: 'Template:橋' }],
    },
  ]),
  'pages.json': JSON.stringify([{ id: 11, title, text: '本文。\n続き。' }], null, 1),
  wiki_00: `<doc id="11" url="?curid=11" title="${title}">\n${title}\n\nA&amp;B。\n</doc>\n`,
  'saved.html': `<script>"wgArticleId":11,"wgCategories":["橋"]</script>${bridge(1).html}`,
};
const archives = {
  'a.zip': await zip(corpus, { lastModDate: new Date(2000, 0), extendedTimestamp: false }),
  'b.tar': await tar(corpus),
  'c.tar.gz': await tarGz(corpus),
  'd.tar.bz2': fixture('archives/bridge.tar.bz2'),
};
/** Every quoted or bare key in the templates' tables, so that a new template is fuzzed too. */
const TEMPLATES = readdirSync('src/formats/wikitext/templates').flatMap((name) =>
  Array.from(
    readFileSync(`src/formats/wikitext/templates/${name}`, 'utf8').matchAll(
      /^ {2}(?:'(.+?)'|([\p{L}\d]+))(?::|\()/gmu,
    ),
    ([, quoted, bare]) => (quoted ?? bare).split('|'),
  ).flat(),
);

/** Imports the files, one of `paths` damaged, and writes what loaded in every format. */
async function importing(contents, paths, pick, damage) {
  const [store, path] = [new FileStore(), pick(paths)];
  const damaged = { ...contents, [path]: damage(contents[path]) };
  const report = await drop(store, damaged, { dump: { category: 'Dump', filter: {} } });
  for (const { name: category } of await store.categories()) {
    const { files } = await openConversion(
      store,
      { category, format: pick(FORMATS) },
      control,
      () => {},
    );
    for (const { content } of files) for await (const piece of content()) void piece;
  }
  return [...report.problems, ...report.dumps.flatMap(({ problems }) => problems)];
}

function importingOne(files, pick, damage) {
  const path = pick(Object.keys(files));
  return importing({ [path]: files[path] }, [path], pick, damage);
}

/** A safetensors file whose header is still JSON of the stated length. */
function withHeader(bytes, change) {
  const end = 8 + Number(bytes.readBigUInt64LE());
  const header = Buffer.from(change(bytes.toString('utf8', 8, end)));
  return Buffer.concat([
    Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer),
    header,
    bytes.subarray(end),
  ]);
}

/** A tensor takes another's place, so that the file is well formed and its shapes are wrong. */
function swapped(bytes, { pick }) {
  return withHeader(bytes, (text) => {
    const header = JSON.parse(text);
    const names = Object.keys(header).filter((name) => name !== '__metadata__');
    return JSON.stringify({ ...header, [pick(names)]: header[pick(names)] });
  });
}

const damagedTensors = (bytes, m) => (m.below(2) ? swapped(bytes, m) : withHeader(bytes, m.json));

async function predicting({ file }) {
  const pages = [openPage('1', { html: bridge(1).html })];
  const noHub = new UserError({ en: 'There is no hub.', ja: 'ハブがありません。' });
  const offline = { ...host, encoder: () => Promise.reject(noHub) };
  for await (const page of predictPages(await openModel(file), pages, offline, control)) void page;
}

const settingsIn = (folder) =>
  Object.fromEntries(
    ['config.json', 'tokenizer_config.json', 'vocab.txt'].map((name) => [
      name,
      fixture(`${folder}/${name}`),
    ]),
  );

async function converted(weights, heads) {
  const list = new Blob([fixture('checkpoints/attributes.txt')]);
  const checkpoint = await openCheckpoint('best.model', new Blob([weights]), list);
  const encoder = { name: 'tiny', files: blobs(settingsIn('checkpoints/encoder')) };
  return convertCheckpoint(checkpoint, { category: 'Bridge', encoder, heads });
}

const { file: imported } = await converted(fixture('checkpoints/two-layer.model'), 'two-layer');
const importedModel = Buffer.from(await imported.arrayBuffer());

export const TARGETS = {
  records: (m) =>
    importing({ ...corpus, 'result.json': result }, [DIST, 'result.json'], m.pick, m.text),
  pages: (m) => importing(corpus, ['html/Bridge/1.html', 'plain/Bridge/1.txt'], m.pick, m.text),
  tokens: (m) =>
    importing({ ...(m.below(2) && corpus), ...tokenized }, [TOKENS, VOCABULARY], m.pick, m.text),
  doccano: (m) => importingOne({ 'doccano.jsonl': doccano }, m.pick, m.text),
  'ENE and target lists': (m) =>
    importing(references, ['ene.jsonl', 'targets.jsonl'], m.pick, m.text),
  dumps: (m) => importingOne(dumps, m.pick, m.text),
  archives: (m) => importingOne(archives, m.pick, (bytes) => m.binary(Buffer.from(bytes))),

  async 'scores and checks'(m) {
    const [sound, damaged] = filesOf({ 'a.json': result, 'b.json': m.text(result) });
    const store = new FileStore();
    await drop(store, corpus);
    const checked = await checkResult(store, 'Bridge', streamRecords(damaged), control);
    const pair = m.below(2) ? [sound, damaged] : [damaged, sound];
    return [...checked.problems, ...(await scoreFiles(...pair, {})).problems];
  },

  wikitext(m) {
    const value = (depth) =>
      depth < 2 && !m.below(5)
        ? call(depth + 1)
        : m.pick([m.word(), m.word(), 'km', 'N', '2001', '3']);
    const call = (depth) =>
      `{{${[m.pick(TEMPLATES), ...Array.from({ length: m.below(7) }, () => value(depth))].join('|')}}}`;
    const source = m.below(2)
      ? m.text(ARTICLE).toString()
      : Array.from({ length: 100 }, () => call(0)).join('');
    openPage('1', renderArticle({ markup: 'wikitext', source, title }));
  },

  async 'pickles and safetensors'(m) {
    const name = m.pick(['legacy.bin', 'protocol-4.bin', 'zip.bin', 'expected.safetensors']);
    const bytes = fixture(`torch/${name}`);
    const isJson = name.endsWith('.safetensors') && m.below(2);
    const file = new Blob([isJson ? withHeader(bytes, m.json) : m.binary(bytes, 1500)]);
    for (const tensor of (await readTensors(name, file)).values())
      if (tensor.type.includes('F')) await readFloats(tensor);
  },

  async checkpoints(m) {
    const weights = m.below(4)
      ? damagedTensors(fixture('checkpoints/two-layer.safetensors'), m)
      : m.binary(fixture('checkpoints/linear.model'), 8000);
    await predicting(await converted(weights, m.pick(['linear', 'two-layer'])));
  },

  async classifiers(m) {
    const files = {
      ...settingsIn('classifier'),
      'model.safetensors': fixture('classifier/model.safetensors'),
    };
    const name = m.pick(['config.json', ...Object.keys(files)]);
    files[name] =
      name === 'model.safetensors' ? damagedTensors(files[name], m) : m.text(files[name]);
    const classifier = await openClassifier({ name: 'tiny', files: blobs(files) });
    await predicting(await convertClassifier(classifier, { category: 'Bridge' }, host));
  },

  /** The checksum is made to fit, as if another program had written the file. */
  async 'model files'(m) {
    const bytes = m.pick([fixture('version-1.shinra-model'), importedModel]);
    const withManifest = (text) => {
      const header = JSON.parse(text);
      header.__metadata__['shinra-studio'] = m.json(header.__metadata__['shinra-studio']);
      return JSON.stringify(header);
    };
    const damaged = m.pick([
      () => withHeader(bytes, withManifest),
      () => withHeader(bytes, withManifest),
      () => damagedTensors(bytes, m),
      () => m.binary(bytes),
    ])();
    const body = new Blob([damaged]).slice(0, -CHECKSUM_BYTES);
    await predicting({ file: new Blob([body, await checksum(body)]) });
  },
};
