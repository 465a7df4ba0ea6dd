/** Holds the common words of a corpus in some megabytes. */
const MAX_ENTRIES = 50_000;
/** Longer texts hardly ever come again. */
const MAX_KEY_LENGTH = 64;

/** `compute` with a bounded cache, which starts again when it is full. */
export function remember<Value>(compute: (text: string) => Value): (text: string) => Value {
  const cache = new Map<string, Value>();
  return (text) => {
    if (text.length > MAX_KEY_LENGTH) return compute(text);
    let value = cache.get(text);
    if (value === undefined) {
      if (cache.size >= MAX_ENTRIES) cache.clear();
      // A slice would keep its whole page alive. A joined string is a copy.
      const key = Array.from(text).join('');
      cache.set(key, (value = compute(key)));
    }
    return value;
  };
}
