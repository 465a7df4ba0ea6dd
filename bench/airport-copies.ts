import { readFileSync } from 'node:fs';
import { readRecords } from '../tests/e2e/app.ts';
import { jsonLines, writeFiles } from '../tests/e2e/lighthouses.ts';
import { realData } from '../tests/support/real-data.ts';

const TARGET = '4189';

/**
 * The five labelled Airport pages again and again under new ids, and the one target. Equal passages
 * are encoded once, so each copy gets its number in its title, which heads all its passages.
 */
export function writeCategory(folder: string, pages: number, moreTargets = 0): string {
  const real = (path: string): string => realData('airport', 'JP-5', path);
  const html = (id: string): string => readFileSync(real(`html/Airport/${id}.html`), 'utf8');
  const records = readRecords(real('annotation/Airport_dist.json'));
  const ids = [...new Set<string>(records.map(({ page_id }) => page_id))];
  const labels = [];
  for (let number = 0; number < pages; number++) {
    const [original, id] = [ids[number % ids.length], String(10_000_000 + number)];
    writeFiles(folder, { [`html/Airport/${id}.html`]: html(original) });
    for (const record of records.filter(({ page_id }) => page_id === original)) {
      labels.push({ ...record, page_id: id, title: `${record.title}${number}` });
    }
  }
  for (let number = 0; number < moreTargets; number++) {
    writeFiles(folder, { [`html/Airport/${5000 + number}.html`]: html(ids[number % ids.length]) });
  }
  return writeFiles(folder, {
    [`html/Airport/${TARGET}.html`]: html(TARGET),
    'annotation/Airport_dist.json': jsonLines(labels),
  });
}
