// Exact-match F1 of one recipe. Example:
//   npm run bench:accuracy -- leads entities --encoder mbert --recipe '{"depth":4}'
// `--save FILE` keeps the last model.
import { parseArgs } from 'node:util';
import type { Precision } from '../src/runtime/runtime.ts';
import {
  benchControl,
  benchEncoder,
  benchHost,
  crossValidate,
  foldsOf,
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
    const results = await crossValidate(
      folds,
      { ...recipe, encoder },
      host,
      benchControl(),
      values.save,
    );
    printRow(
      `${name}${values.dev ? ' (dev)' : ''} | ${values.encoder} | ${JSON.stringify(recipe)}`,
      results,
    );
  }
}
