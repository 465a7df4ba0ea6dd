/**
 * Compares a model's logits with those that Python's onnxruntime gets from its export, and scores
 * the model with and without its feature hashes on the labelled pages of DATA.
 *
 *     npm run -s cli -- export MODEL --onnx --data DATA --out FOLDER
 *     python bench/peers/exported.py FOLDER | node bench/peers/exported.ts MODEL DATA
 */
import { openAsBlob } from 'node:fs';
import { text } from 'node:stream/consumers';
import { nodeHost } from '../../src/cli/host.ts';
import { openData, soleCategory } from '../../src/cli/input.ts';
import { terminalControl } from '../../src/cli/terminal.ts';
import { proposalsOf, suggest } from '../../src/extract/calibration.ts';
import { wordRows } from '../../src/extract/passages.ts';
import { preparePage } from '../../src/extract/prepare.ts';
import { scorePages } from '../../src/extract/score.ts';
import { openTagger } from '../../src/jobs/predict.ts';
import { openCorpus, pageIds } from '../../src/jobs/stored-corpus.ts';
import { openModel } from '../../src/model/model-file.ts';

const [modelPath, ...data] = process.argv.slice(2);
const theirs = (await text(process.stdin))
  .trim()
  .split('\n')
  .flatMap((line) => JSON.parse(line));
const model = await openModel(await openAsBlob(modelPath));
const host = nodeHost({ precision: 'fp32' });
const { reader, encoder, decoder, attributes, calibration } = await openTagger(
  model,
  host,
  terminalControl(),
);
const { store } = await openData(data, {});
const corpus = await openCorpus(store, await soleCategory(store, undefined));

let [compared, largestDifference] = [0, 0];
const [whole, withoutFeatures] = [[], []];
for (const id of await pageIds(store, corpus.category, 'all')) {
  const page = preparePage(await corpus.page(id), reader);
  const logits = new Float32Array(page.words.length * decoder.columns);
  for await (const [passage, output] of encoder?.run(page.passages) ?? []) {
    logits.set(wordRows(passage, output), passage.start * decoder.columns);
  }
  const { spans: answers, complete } = await corpus.knowledge(id);
  const decode = (features) => {
    const candidates = decoder.candidates({ gaps: page.gaps, features }, logits);
    return { answers, predicted: suggest(proposalsOf(page, candidates, attributes), calibration) };
  };
  // Decoding adds the features' logits in place, so the run without them comes first.
  const [without, all] = [decode(new Int32Array()), decode(page.features)];
  if (complete) withoutFeatures.push(without);
  if (complete) whole.push(all);
  for (const logit of logits)
    largestDifference = Math.max(largestDifference, Math.abs(logit - theirs[compared++]));
}
if (compared !== theirs.length)
  throw new Error(`We have ${compared} logits, and Python ${theirs.length}.`);
const [f1, f1WithoutFeatures] = [whole, withoutFeatures].map((pages) => scorePages(pages).micro.f1);
console.log({ compared, largestDifference, f1, f1WithoutFeatures });
