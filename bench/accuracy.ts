// Exact-match F1 of one recipe. Example:
//   npm run bench:accuracy -- leads entities --encoder mbert --recipe '{"depth":4}'
// `--save FILE` keeps the last model, and `--also-fp32` scores the same models in fp32 too.
import { writeFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import type { PageResult } from '../src/extract/score.ts';
import type { Precision } from '../src/runtime/runtime.ts';
import {
  benchControl,
  benchEncoder,
  benchHost,
  crossValidate,
  foldsOf,
  predictFold,
  printRow,
} from './harness.ts';

/** Each recipe adds one part to the one before it. */
const BARE = {
  depth: 'heads',
  transitions: false,
  context: false,
  spelling: false,
  layout: false,
  calibrated: false,
};
const ABLATION = ['', 'transitions', 'context', 'spelling', 'layout', 'calibrated'].map(
  (_, index, parts) => ({
    ...BARE,
    ...Object.fromEntries(parts.slice(1, index + 1).map((part) => [part, true])),
  }),
);

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    encoder: { type: 'string', default: 'lite' },
    recipe: { type: 'string', default: '{}' },
    precision: { type: 'string', default: 'int8' },
    ablation: { type: 'boolean', default: false },
    'also-fp32': { type: 'boolean', default: false },
    save: { type: 'string' },
    dev: { type: 'boolean', default: false },
  },
});
const host = benchHost(values.precision as Precision);
const encoder = await benchEncoder(values.encoder, host);
const recipes = (values.ablation ? ABLATION : [{}]).map((parts) => ({
  ...parts,
  ...JSON.parse(values.recipe),
}));

for (const name of positionals) {
  const folds = await foldsOf(name, values.dev);
  for (const recipe of recipes) {
    const exact: PageResult[] = [];
    const request = { ...recipe, encoder };
    const results = await crossValidate(
      folds,
      request,
      host,
      benchControl(),
      async (model, fold) => {
        if (values.save) await writeFile(values.save, model.file.stream());
        if (values['also-fp32']) exact.push(...(await predictFold(model, fold, benchHost('fp32'))));
      },
    );
    const label = `${name}${values.dev ? ' (dev)' : ''} | ${values.encoder} | ${JSON.stringify(recipe)}`;
    printRow(label, results);
    if (values['also-fp32']) printRow(`${label} | predicting in fp32`, exact);
  }
}
