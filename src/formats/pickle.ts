// Python's pickle, as far as a state dict needs it. A pickle is a program that may call anything:
// this reader calls nothing but the functions that it is handed.
import { UserError } from '../corpus/problem.ts';

/** Dictionaries become Maps. Lists and tuples become arrays. */
export interface PickleRules {
  /** The value of `module.name`, or undefined to refuse it. Only a function here can be called. */
  global(name: string): unknown;
  persistent(id: unknown): unknown;
}

export function malformed(): UserError {
  return new UserError({
    en: 'The file is damaged or cut short, or is not a state dict saved by torch.save.',
    ja: 'ファイルが壊れているか途切れています。または torch.save で保存した state dict ではありません。',
  });
}

/** Reads one pickle after another. Each step consumes a byte, so the input bounds time and memory. */
export class PickleReader {
  /** Where the next pickle, or whatever follows the last, starts. */
  position = 0;
  private readonly buffer: ArrayBuffer;
  private readonly rules: PickleRules;
  private readonly decoder = new TextDecoder();

  constructor(buffer: ArrayBuffer, rules: PickleRules) {
    this.buffer = buffer;
    this.rules = rules;
  }

  read(): unknown {
    let stack: unknown[] = [];
    const marked: unknown[][] = [];
    const memo = new Map<number, unknown>();
    const pop = (count: number): unknown[] => {
      if (stack.length < count) throw malformed();
      return stack.splice(stack.length - count);
    };
    const popMark = (): unknown[] => {
      const items = stack;
      stack = expect(marked.pop(), Array);
      return items;
    };
    const push = (value: unknown): void => void stack.push(value);
    const append = (items: unknown[]): void => {
      const list = expect(stack.at(-1), Array);
      for (const item of items) list.push(item);
    };
    const setItems = (items: unknown[]): void => {
      const dictionary = expect(stack.at(-1), Map);
      for (let at = 0; at < items.length; at += 2) dictionary.set(items[at], items[at + 1]);
    };

    // By opcode, with the names that Python's pickletools gives them.
    const steps: Record<string, () => unknown> = {
      '\x80': () => this.take(1), // PROTO
      '\x95': () => this.take(8), // FRAME
      '(': () => (marked.push(stack), (stack = [])), // MARK
      N: () => push(null), // NONE
      '\x88': () => push(true), // NEWTRUE
      '\x89': () => push(false), // NEWFALSE
      K: () => push(this.uint8()), // BININT1
      M: () => push(this.take(2).getUint16(0, true)), // BININT2
      J: () => push(this.take(4).getInt32(0, true)), // BININT
      '\x8a': () => push(this.long(this.uint8())), // LONG1
      G: () => push(this.take(8).getFloat64(0)), // BINFLOAT
      X: () => push(this.text(this.uint32())), // BINUNICODE
      '\x8c': () => push(this.text(this.uint8())), // SHORT_BINUNICODE
      U: () => push(this.text(this.uint8())), // SHORT_BINSTRING
      ')': () => push([]), // EMPTY_TUPLE
      '\x85': () => push(pop(1)), // TUPLE1
      '\x86': () => push(pop(2)), // TUPLE2
      '\x87': () => push(pop(3)), // TUPLE3
      t: () => push(popMark()), // TUPLE
      ']': () => push([]), // EMPTY_LIST
      a: () => append(pop(1)), // APPEND
      e: () => append(popMark()), // APPENDS
      '}': () => push(new Map()), // EMPTY_DICT
      s: () => setItems(pop(2)), // SETITEM
      u: () => setItems(popMark()), // SETITEMS
      q: () => memo.set(this.uint8(), stack.at(-1)), // BINPUT
      r: () => memo.set(this.uint32(), stack.at(-1)), // LONG_BINPUT
      '\x94': () => memo.set(memo.size, stack.at(-1)), // MEMOIZE
      h: () => push(memo.get(this.uint8())), // BINGET
      j: () => push(memo.get(this.uint32())), // LONG_BINGET
      c: () => push(this.global([this.line(), this.line()])), // GLOBAL
      '\x93': () => push(this.global(pop(2))), // STACK_GLOBAL
      R: () => push(call(pop(2))), // REDUCE
      b: () => pop(1), // BUILD: the attributes of a state dict are only its modules' versions.
      Q: () => push(this.rules.persistent(pop(1)[0])), // BINPERSID
    };
    for (;;) {
      const opcode = String.fromCharCode(this.uint8());
      if (opcode === '.') return pop(1)[0];
      if (!steps[opcode]) throw malformed();
      steps[opcode]();
    }
  }

  private global(parts: unknown[]): unknown {
    if (parts.some((part) => typeof part !== 'string')) throw malformed();
    const name = parts.join('.');
    const value = this.rules.global(name);
    if (value !== undefined) return value;
    const shown = JSON.stringify(name.slice(0, 80));
    throw new UserError({
      en: `The file holds the Python object ${shown}, which is not read. Save the model's state_dict() alone.`,
      ja: `ファイルに Python のオブジェクト ${shown} が含まれるため読み込めません。モデルの state_dict() だけを保存してください。`,
    });
  }

  private take(length: number): DataView {
    if (this.position + length > this.buffer.byteLength) throw malformed();
    this.position += length;
    return new DataView(this.buffer, this.position - length, length);
  }

  private uint8(): number {
    return this.take(1).getUint8(0);
  }

  private uint32(): number {
    return this.take(4).getUint32(0, true);
  }

  private long(length: number): number {
    const bytes = this.take(length);
    let value = length > 0 ? bytes.getInt8(length - 1) : 0;
    for (let at = length - 2; at >= 0; at--) value = value * 256 + bytes.getUint8(at);
    return value;
  }

  private text(length: number): string {
    return this.decoder.decode(this.take(length));
  }

  private line(): string {
    const length = new Uint8Array(this.buffer, this.position).indexOf(0x0a);
    if (length < 0) throw malformed();
    return this.text(length + 1).slice(0, -1);
  }
}

function call([callee, parameters]: unknown[]): unknown {
  if (typeof callee !== 'function') throw malformed();
  return callee(expect(parameters, Array));
}

export function expect<Type>(value: unknown, type: new (...parameters: never[]) => Type): Type {
  if (value instanceof type) return value;
  throw malformed();
}
