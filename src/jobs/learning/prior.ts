/** What is believed of a page before any learning: the saved model's word, or else the infobox's. */
import { spanKey } from '../../corpus/span.ts';
import { uncalibrated } from '../../extract/calibration.ts';
import { CRF_COLUMNS } from '../../extract/crf.ts';
import { isReviewed, type Knowledge } from '../../extract/examples.ts';
import type { HeadsPlan } from '../../extract/online-heads.ts';
import { spanOf } from '../../extract/prepare.ts';
import type { Calibration, Manifest } from '../../model/manifest.ts';
import { attributesInUse } from '../attributes.ts';
import type { Attribute, Category } from '../store.ts';
import type { Reading, StartingModel } from './starting-model.ts';

/** The logits of a value in a mapped row: enough to suggest it, and few enough to unlearn. */
const ROW = { start: 5, inside: 4, apart: -4 };
/** Pages that merely lack a row teach that no word is a value. A firm row outweighs that. */
const FIRM_ROW = { start: 20, inside: 16, apart: -16 };

/** The reference method and imported models have no CRF to go on from. */
export function canLearnOn({ method }: Manifest): boolean {
  return method.kind === 'crf';
}

/** The attributes whose infobox rows suggest, because the model does not know them. */
export function attributesFromRows(category: Category, known: readonly string[]): Attribute[] {
  return attributesInUse(category).filter(
    ({ name, headers }) => headers?.length && ownersOf(category, name, known).length === 0,
  );
}

/** The indexes among `known` of an attribute, and then of those that were merged into it. */
function ownersOf({ attributes }: Category, name: string, known: readonly string[]): number[] {
  const merged = attributes.filter(({ mergedInto }) => mergedInto === name);
  return [name, ...merged.map((attribute) => attribute.name)]
    .map((owner) => known.indexOf(owner))
    .filter((index) => index >= 0);
}

export class Prior {
  readonly plan: HeadsPlan;
  readonly calibration: Calibration;
  private readonly owners: readonly (readonly number[])[];
  private readonly headers: readonly (readonly string[])[];

  constructor(start: StartingModel, category: Category) {
    const { width, foundation, calibration } = start;
    // A model may know attributes that the category has never heard of, and still suggests them.
    const strangers = start.attributes.filter(
      (name) => !category.attributes.some((attribute) => attribute.name === name),
    );
    const attributes = [...attributesInUse(category).map(({ name }) => name), ...strangers];
    const fromRows = attributesFromRows(category, start.attributes);
    this.owners = attributes.map((name) => ownersOf(category, name, start.attributes));
    this.headers = attributes.map(
      (name) => fromRows.find((attribute) => attribute.name === name)?.headers ?? [],
    );
    const inherited = this.owners.map((owners) => owners.at(0));
    this.plan = { attributes, width, foundation, inherited };
    const plain = uncalibrated(attributes.length);
    const inherit = (field: 'intercepts' | 'thresholds'): number[] =>
      inherited.map((from, at) =>
        from === undefined ? plain[field][at] : calibration![field][from],
      );
    this.calibration = {
      slope: (calibration ?? plain).slope,
      intercepts: inherit('intercepts'),
      thresholds: inherit('thresholds'),
    };
  }

  /** The headers of the mapped rows with a value that people rejected, changed or left out. */
  overruledRows({ page, rowValues }: Reading, knowledge: Knowledge): string[] {
    const kept = new Set(knowledge.spans.map(spanKey));
    const rejected = new Set(knowledge.rejected.map(spanKey));
    return this.headers.flatMap((headers, attribute) =>
      rowValues.flatMap(({ header, start, end }) => {
        if (!headers.includes(header)) return [];
        const span = spanOf(page, { attribute, start, end }, this.plan.attributes);
        const isJudged = rejected.has(spanKey(span)) || isReviewed(knowledge, span.attribute);
        return isJudged && !kept.has(spanKey(span)) ? header : [];
      }),
    );
  }

  /** [words, columns], for the attributes of `plan`. */
  logits(
    { page, logits: saved, rowValues }: Reading,
    isFirm?: (header: string) => boolean,
  ): Float32Array {
    const words = page.words.length;
    const columns = this.owners.length * CRF_COLUMNS;
    const savedColumns = saved.length / words;
    const logits = new Float32Array(words * columns);
    this.owners.forEach((owners, attribute) => {
      const first = attribute * CRF_COLUMNS;
      owners.forEach((owner, nth) => {
        for (let word = 0; word < words; word++) {
          for (let tag = 0; tag < CRF_COLUMNS; tag++) {
            const at = word * columns + first + tag;
            const logit = saved[word * savedColumns + owner * CRF_COLUMNS + tag];
            logits[at] = nth === 0 ? logit : Math.max(logits[at], logit);
          }
        }
      });
      for (const { header, start, end } of rowValues) {
        if (!this.headers[attribute].includes(header)) continue;
        const row = isFirm?.(header) ? FIRM_ROW : ROW;
        logits.set([row.start, row.apart], start * columns + first);
        for (let word = start + 1; word < end; word++) {
          logits[word * columns + first + 1] = row.inside;
        }
        if (end < words) logits[end * columns + first + 1] = row.apart;
      }
    });
    return logits;
  }
}
