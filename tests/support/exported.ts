import { openConversion } from '../../src/jobs/convert/convert.ts';
import { control } from './shinra-files.ts';

export async function textOf(pieces) {
  let text = '';
  for await (const piece of pieces) text += piece;
  return text;
}

/** A conversion's files as `{ path: content }`, its plan, and in English all that it says. */
export async function exported(store, request) {
  const warned = [];
  const conversion = await openConversion(
    store,
    { category: 'Bridge', format: 'shinra', ...request },
    control,
    (message) => warned.push(message),
  );
  const files = {};
  for (const { path, content } of conversion.files) files[path] = await textOf(content());
  const { plan } = conversion;
  return { files, plan, said: [...plan.warnings, ...plan.notes, ...warned].map(({ en }) => en) };
}
