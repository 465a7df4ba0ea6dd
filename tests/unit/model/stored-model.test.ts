import { openAsBlob, readFileSync } from 'node:fs';
import * as ort from 'onnxruntime-node';
import { expect, test } from 'vitest';
import { openPage } from '../../../src/corpus/page.ts';
import { tagPage } from '../../../src/extract/tagger.ts';
import { openTagger, predictPages } from '../../../src/jobs/predict.ts';
import { checksum, CHECKSUM_BYTES } from '../../../src/model/checksum.ts';
import { openModel } from '../../../src/model/model-file.ts';
import { memoryCache, quoted } from '../../support/marked-corpus.ts';
import { control } from '../../support/shinra-files.ts';

// Never regenerate this file: it stands for the models that users hold. The confidences move if
// any feature's hash does.
test('a model file of version 1 opens, and gives the suggestions that it always gave', async () => {
  const model = await openModel(await openAsBlob('tests/fixtures/version-1.shinra-model'));
  const html = `<table class="infobox"><tr><td>ハマラ塔</td></tr>
<tr><th></th><td>この塔は<a>サカナ市</a>にある。1964年に完成した。</td></tr></table>`;
  const { value } = await predictPages(model, [openPage('1', { html })], {}, control).next();
  expect(quoted(value.page, value.suggestions)).toEqual(['サカナ市|所在地', '1964年|完成年']);
  expect(value.suggestions[0].confidence).toBeCloseTo(0.9952974, 6);
  expect(value.suggestions[1].confidence).toBeCloseTo(0.9941896, 6);
});

// Nor this one: a tiny BERT's first layer, with a gate.
test('a model file of version 2 opens, reads the same sentences, and gives the same suggestions', async () => {
  const model = await openModel(await openAsBlob('tests/fixtures/version-2.shinra-model'));
  const runtime = async () => ({ name: 'native', threads: 1, precision: 'fp32', ort });
  const tagger = await openTagger(model, { cache: memoryCache(), runtime }, control);
  const lengths = [];
  const run = (passages) => {
    lengths.push(...passages.map(({ ids }) => ids.length));
    return tagger.encoder.run(passages);
  };
  const page = openPage('1', {
    plain:
      'ハマラ塔\nこの塔はサカナ市にある。1964年に完成した。\n客は多い。空は青い。今日も風が吹く。',
  });
  const suggestions = await tagPage({ ...tagger, encoder: { run } }, page, control.signal);
  expect(quoted(page, suggestions)).toEqual(['サカナ市|所在地', '1964年|完成年']);
  // The title, the second line and three special tokens.
  expect(lengths).toEqual([30]);
  expect(suggestions[0].confidence).toBeCloseTo(0.997151, 5);
  expect(suggestions[1].confidence).toBeCloseTo(0.9975518, 5);
});

test('a model file from a newer release is refused', async () => {
  const bytes = readFileSync('tests/fixtures/version-2.shinra-model', 'latin1');
  const newer = bytes
    .replace('"formatVersion\\":2', '"formatVersion\\":9')
    .slice(0, -CHECKSUM_BYTES);
  const body = new Blob([Buffer.from(newer, 'latin1')]);
  await expect(openModel(new Blob([body, await checksum(body)]))).rejects.toThrow('newer release');
});
