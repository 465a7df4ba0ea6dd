import { meaningOf, type LabelMeaning } from '../model/labels.ts';
import type { Label } from '../model/manifest.ts';
import type { Decoder } from './decoder.ts';
import type { WordTraits } from './prepare.ts';
import { Gap } from './reading.ts';
import { softmaxRows } from './reference.ts';
import type { Candidate } from './tags.ts';

/** Gives each word a token classifier's likeliest label. As in CoNLL, a stray I starts a span. */
export class LabelDecoder implements Decoder {
  readonly columns: number;
  private readonly labels: readonly (Label & LabelMeaning)[];

  constructor(labels: readonly Label[]) {
    this.columns = labels.length;
    this.labels = labels.map((label) => ({ ...label, ...meaningOf(label.name) }));
  }

  candidates({ gaps }: WordTraits, logits: Float32Array): Candidate[] {
    const { columns } = this;
    const shares = softmaxRows(logits, columns);
    const found: Candidate[] = [];
    let openEntity: string | undefined;
    for (let word = 0; word < gaps.length; word++) {
      const row = shares.subarray(word * columns, (word + 1) * columns);
      const share = Math.max(...row);
      const { entity, attribute, opens, closes } = this.labels[row.indexOf(share)];
      if (attribute !== undefined) {
        const goesOn = entity === openEntity && !opens && gaps[word] < Gap.block;
        const { start, probability } = goesOn ? found.pop()! : { start: word, probability: 1 };
        found.push({ attribute, start, end: word + 1, probability: probability * share });
      }
      openEntity = closes ? undefined : entity;
    }
    return found;
  }
}
