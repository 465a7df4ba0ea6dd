// Damages a sound file. Every choice comes from `random`, so a seed gives the same bytes again.

const NUMBERS = ['0', '1', '-1', '2', '13', '0.5', '255', '65536', '999999', '2147483648'].concat([
  '4294967295',
  '9007199254740991',
  '1e21',
  '1e999',
  '9'.repeat(400),
]);
const TEXTS = ['', ' ', '.', '..', '../../x', '__proto__', 'constructor', 'toString', '(', '\\']
  .concat(['\0', '\x1b[2J', '\ud800', '𠮷', '\r', '\n', '$&', '%', '[UNK]', '##'])
  .concat(['のコピー '.repeat(40) + 'x', ' (1)'.repeat(20_000) + 'x', ' '.repeat(200_000) + 'x']);
const DEEP = 20_000;
/** As JSON, since `JSON.stringify` cannot write the deep ones. */
const VALUES = [...NUMBERS, ...TEXTS.map((text) => JSON.stringify(text))].concat(
  ['null', 'true', '[]', '{}', '[[]]', '[null]', '{"toString":1}', '{"__proto__":{"a":1}}'],
  ['['.repeat(DEEP) + ']'.repeat(DEEP), `${'{"a":'.repeat(DEEP)}1${'}'.repeat(DEEP)}`],
  `[${'0,'.repeat(150_000)}0]`,
);
const MARKS = [...'{}[]",:<>|=&\\\n\r\t '].concat(['{{', '}}', '[[', ']]', '<!--', '\ufeff']);
const BYTES = [0, 1, 0x7f, 0x80, 0xff];
/** A repeated piece grows to this, where quadratic work and deep recursion show. */
const REPEATED_BYTES = 300_000;
const HOLE = '\u0001hole';

export function mutator(random) {
  const below = (count) => Math.floor(random() * count);
  const pick = (items) => items[below(items.length)];
  const splice = (bytes, start, end, piece) =>
    Buffer.concat([bytes.subarray(0, start), Buffer.from(piece), bytes.subarray(end)]);
  const repeated = (piece) => Buffer.alloc(piece.length && REPEATED_BYTES, piece);

  /** Replaces a random match, counting in bytes. */
  function atMatch(bytes, pattern, replace) {
    const match = pick([...bytes.toString('latin1').matchAll(pattern)]);
    if (!match) return bytes;
    const [start, end] = [match.index, match.index + match[0].length];
    return splice(bytes, start, end, replace(bytes.subarray(start, end)));
  }

  /** Valid JSON in which one value is another, or is missing. */
  function json(text) {
    const root = { value: JSON.parse(text) };
    let [holder, key] = [root, 'value'];
    while (holder[key] && typeof holder[key] === 'object' && random() < 0.9) {
      const keys = Object.keys(holder[key]);
      if (keys.length === 0) break;
      [holder, key] = [holder[key], pick(keys)];
    }
    const old = holder[key];
    const near = Array.isArray(old) ? [old.slice(1), [...old, ...old], old.toReversed()] : [];
    if (typeof old === 'number') near.push(old + 1, old - 1, old * 2, old / 2);
    holder[key] = near.length > 0 && random() < 0.5 ? pick(near) : below(8) ? HOLE : undefined;
    return (JSON.stringify(root.value) ?? '').replace(JSON.stringify(HOLE), () => pick(VALUES));
  }

  function jsonOrSame(piece) {
    try {
      return json(piece.toString());
    } catch {
      return piece;
    }
  }

  const inPlace = [
    (bytes, at) => splice(bytes, at, at + 1, [bytes[at] ^ (1 << below(8))]),
    (bytes, at) => splice(bytes, at, at + 1, [pick(BYTES)]),
    (bytes, at) => splice(bytes, at, at + 4, Buffer.alloc(4, pick(BYTES))),
    (bytes, at) => splice(bytes, at, at + 1, [bytes[below(bytes.length)]]),
  ];
  const shifting = [
    (bytes, at) => bytes.subarray(0, at),
    (bytes, at) => splice(bytes, at, at + 1 + below(20), ''),
    (bytes, at) => splice(bytes, at, at, bytes.subarray(below(bytes.length)).subarray(0, 60)),
    (bytes, at) => splice(bytes, at, at, repeated(bytes.subarray(at, at + 1 + below(12)))),
  ];
  const textual = [
    (bytes, at) => splice(bytes, at, at, pick([...MARKS, ...TEXTS])),
    (bytes, at) => splice(bytes, at, at, repeated(Buffer.from(pick(MARKS)))),
    (bytes) => atMatch(bytes, /\d+/g, () => pick(NUMBERS)),
    (bytes) => atMatch(bytes, /\d+/g, () => pick(NUMBERS)),
    (bytes) => atMatch(bytes, /^.+\n/gm, repeated),
  ];
  const structural = (bytes) => atMatch(bytes, /^\{(?:.*|\n[^]*)\}$/gm, jsonOrSame);
  /** `reach` keeps to the start and the end of a file, where its structure is. */
  const apply = (steps, bytes, reach = Infinity) => {
    for (let left = 1 + below(3); left > 0; left--) {
      const at = below(Math.min(bytes.length, reach));
      bytes = pick(steps)(bytes, below(4) ? at : Math.max(bytes.length - 1 - at, 0));
    }
    return bytes;
  };

  return {
    below,
    pick,
    json,
    word: () => pick([...NUMBERS, ...TEXTS.slice(0, -2), ...MARKS]),
    binary: (bytes, reach) => apply([...inPlace, ...inPlace, ...shifting], bytes, reach),
    text(content) {
      const bytes = Buffer.from(content);
      const isJson = bytes[0] === 0x7b && below(3) > 0;
      return apply(isJson ? [structural] : [inPlace[3], ...shifting, ...textual], bytes);
    },
  };
}
