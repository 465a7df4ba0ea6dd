import type { Tensor, Weights } from '../model/weights.ts';
import { FEATURES, HASHES } from './features.ts';

const HASH_LIST = 'features.hashes';
const USED_CELLS = 'features.cells';
export const CELL_WEIGHTS = 'features.weights';
/** 64 MB of weights, and few enough that a cell's index is exact as fp32. */
const MAX_CELLS = 1 << 24;
/** How many other words a word at a labelled span counts for, when features compete for rows. */
const LABELLED_WORTH = 4;
/** Weights under this are not saved. */
export const LEAST_WEIGHT = 0.005;
const EVERY_TEMPLATE = Array.from({ length: FEATURES }, (_, template) => template);

/** A row of logits for each feature that is worth one. A word's logits are the sum of its rows. */
export class FeatureTable {
  readonly columns: number;
  readonly hashes: Float32Array;
  /** [rows, columns]. The first row stays 0, for features that have none. */
  readonly weights: Float32Array;
  /** For each hash, where its row starts in `weights`. */
  readonly rowStarts = new Int32Array(HASHES);

  /** The rows in use. Only a table that began empty has room for more. */
  rows: number;

  private constructor(hashes: Float32Array, columns: number, rows = hashes.length) {
    this.rows = rows;
    this.columns = columns;
    this.hashes = hashes;
    this.weights = new Float32Array((hashes.length + 1) * columns);
    for (let row = 0; row < rows; row++) this.rowStarts[hashes[row]] = (row + 1) * columns;
  }

  /** A table that gains its rows as it learns. */
  static empty(columns: number): FeatureTable {
    const room = Math.min(Math.floor(MAX_CELLS / columns) - 1, HASHES);
    return new FeatureTable(new Float32Array(room), columns, 0);
  }

  /** Gives a feature a row, and where that starts: 0 if there is no room, or no feature. */
  addRow(hash: number): number {
    if (hash === 0 || this.rows === this.hashes.length) return 0;
    this.hashes[this.rows++] = hash;
    return (this.rowStarts[hash] = this.rows * this.columns);
  }

  /** Zeros for the features that recur or lie at a span, commonest first, as many as fit. */
  static select(
    examples: Iterable<{ features: Int32Array; atSpan: Uint8Array }>,
    columns: number,
  ): FeatureTable {
    const worth = new Uint32Array(HASHES);
    for (const { features, atSpan } of examples) {
      for (let at = 0; at < features.length; at++) {
        worth[features[at]] += atSpan[(at / FEATURES) | 0] ? LABELLED_WORTH : 1;
      }
    }
    const hashes: number[] = [];
    for (let hash = 1; hash < HASHES; hash++) if (worth[hash] > 1) hashes.push(hash);
    hashes.sort((a, b) => worth[b] - worth[a]);
    return new FeatureTable(Float32Array.from(hashes.slice(0, MAX_CELLS / columns - 1)), columns);
  }

  static async load(saved: Weights, columns: number): Promise<FeatureTable> {
    const table = new FeatureTable((await saved.read(HASH_LIST)).data, columns);
    const values = (await saved.read(CELL_WEIGHTS)).data;
    (await saved.read(USED_CELLS)).data.forEach((cell, at) => (table.weights[cell] = values[at]));
    return table;
  }

  /** Most cells stay near 0, so only the others are saved. */
  save(): Map<string, Tensor> {
    const cells: number[] = [];
    for (let cell = 0; cell < this.weights.length; cell++)
      if (Math.abs(this.weights[cell]) > LEAST_WEIGHT) cells.push(cell);
    const vector = (data: Float32Array): Tensor => ({ shape: [data.length], data });
    return new Map([
      [HASH_LIST, vector(this.hashes)],
      [USED_CELLS, vector(Float32Array.from(cells))],
      [CELL_WEIGHTS, vector(Float32Array.from(cells, (cell) => this.weights[cell]))],
    ]);
  }

  /** Adds `factor` times the rows of each word's features to its logits. */
  addTo(logits: Float32Array, features: Int32Array, templates = EVERY_TEMPLATE, factor = 1): void {
    const { columns, weights, rowStarts } = this;
    const starts = new Int32Array(templates.length + 8);
    for (let word = 0; word * FEATURES < features.length; word++) {
      let count = 0;
      for (let index = 0; index < templates.length; index++) {
        const start = rowStarts[features[word * FEATURES + templates[index]]];
        starts[count] = start;
        // Without a branch, the look-ups' cache misses overlap.
        count += -start >>> 31;
      }
      for (let spare = count; spare < count + 8; spare++) starts[spare] = 0;
      // Most of `lite`'s time goes here, and each pass over the logits costs as much as two rows.
      // Sums are rounded after every four rows, as they were when saved models were calibrated.
      const first = word * columns;
      for (let row = 0; row < count; row += 8) {
        const a = starts[row];
        const b = starts[row + 1];
        const c = starts[row + 2];
        const d = starts[row + 3];
        const e = starts[row + 4];
        const f = starts[row + 5];
        const g = starts[row + 6];
        const h = starts[row + 7];
        for (let at = 0; at < columns; at++) {
          const low = weights[a + at] + weights[b + at] + (weights[c + at] + weights[d + at]);
          const high = weights[e + at] + weights[f + at] + (weights[g + at] + weights[h + at]);
          logits[first + at] = Math.fround(logits[first + at] + factor * low) + factor * high;
        }
      }
    }
  }
}
