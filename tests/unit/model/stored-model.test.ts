import { openAsBlob } from 'node:fs';
import { expect, test } from 'vitest';
import { openPage } from '../../../src/corpus/page.ts';
import { predictPages } from '../../../src/jobs/predict.ts';
import { openModel } from '../../../src/model/model-file.ts';
import { quoted } from '../../support/marked-corpus.ts';

// Never regenerate this file: it stands for the models that users hold. The confidences move if
// any feature's hash does.
test('a model file of version 1 opens, and gives the suggestions that it always gave', async () => {
  const model = await openModel(await openAsBlob('tests/fixtures/version-1.shinra-model'));
  const html = `<table class="infobox"><tr><td>ハマラ塔</td></tr>
<tr><th></th><td>この塔は<a>サカナ市</a>にある。1964年に完成した。</td></tr></table>`;
  const control = { signal: new AbortController().signal, report() {} };
  const { value } = await predictPages(model, [openPage('1', { html })], {}, control).next();
  expect(quoted(value.page, value.suggestions)).toEqual(['サカナ市|所在地', '1964年|完成年']);
  expect(value.suggestions[0].confidence).toBeCloseTo(0.9952974, 6);
  expect(value.suggestions[1].confidence).toBeCloseTo(0.9941896, 6);
});
