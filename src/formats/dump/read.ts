import { messageOf, UserError } from '../../corpus/problem.ts';
import { ENDS_EARLY, type Entry, type FormatReader } from './article.ts';
import { docsReader } from './docs.ts';
import { sieveOf, type DumpFilter, type Sieve } from './filter.ts';
import { jsonReader } from './json.ts';
import { cutLines, cutObjects, Records } from './records.ts';
import { savedReader } from './saved.ts';
import type { DumpFormat } from './sniff.ts';
import { xmlReader } from './xml.ts';

const READERS: Record<DumpFormat, (sieve: Sieve) => FormatReader> = {
  xml: xmlReader,
  lines: (sieve) => jsonReader(sieve, cutLines),
  objects: (sieve) => jsonReader(sieve, cutObjects()),
  docs: docsReader,
  saved: savedReader,
};

/** What becomes of each page of a dump. It yields once a chunk, even if that completes no page. */
export async function* readDump(
  format: DumpFormat,
  bytes: AsyncIterable<Uint8Array>,
  filter: DumpFilter,
): AsyncGenerator<Entry[]> {
  const sieve = sieveOf(filter);
  const reader = READERS[format](sieve);
  const records = new Records(reader.cut);
  const sifted = (read: () => (Entry | undefined)[]): Entry[] => {
    try {
      return read()
        .filter((entry) => entry !== undefined)
        .map((entry) =>
          typeof entry === 'object' && 'id' in entry && !sieve.passes(entry) ? 'filtered' : entry,
        );
    } catch (error) {
      if (error instanceof UserError) return [{ cause: messageOf(error) }];
      throw error;
    }
  };
  const last = (): Entry[] => sifted(() => reader.end(records.rest));
  try {
    for await (const chunk of bytes) {
      yield [...records.add(chunk)].flatMap((record) => sifted(() => [reader.read(record)]));
    }
  } catch (error) {
    // The reader may still hold a complete page. The error tells why there are no more.
    yield last().filter((entry) => entry !== ENDS_EARLY);
    throw error;
  }
  yield last();
}
