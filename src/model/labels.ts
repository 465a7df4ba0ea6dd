/** The labels of a Hugging Face token classifier, in any of the usual schemes. */
import * as v from 'valibot';
import { UserError } from '../corpus/problem.ts';

export interface LabelMeaning {
  /** Such as `PER`. Absent for O. */
  readonly entity?: string;
  /** Whether the word starts, or ends, a span even beside a word of the same entity. */
  readonly opens: boolean;
  readonly closes: boolean;
}

const OUTSIDE = 'O';
/** IOB2, BIOES and BILOU. A label with no prefix is that of IO, and counts as I. */
const PREFIXED = /^([BIESLU])(?:[-_](.+))?$/;
/** For a model with one kind of entity, whose labels are prefixes alone. */
const UNNAMED = 'ENTITY';

export function meaningOf(label: string): LabelMeaning {
  if (label === OUTSIDE) return { opens: false, closes: false };
  const [, prefix, entity = UNNAMED] = PREFIXED.exec(label) ?? [label, 'I', label];
  return { entity, opens: 'BSU'.includes(prefix), closes: 'ELSU'.includes(prefix) };
}

export function entitiesOf(labels: readonly string[]): string[] {
  return [...new Set(labels.flatMap((label) => meaningOf(label).entity ?? []))];
}

const ClassifierConfig = v.object({
  architectures: v.tupleWithRest(
    [v.pipe(v.string(), v.endsWith('ForTokenClassification'))],
    v.string(),
  ),
  id2label: v.optional(v.record(v.string(), v.string()), {}),
});

/** Takes the content of `config.json`. */
export function isClassifier(config: unknown): boolean {
  return v.is(v.pick(ClassifierConfig, ['architectures']), config);
}

/** The labels in the order of the logits. */
export function readLabels(config: unknown): string[] {
  if (!isClassifier(config)) {
    throw new UserError({
      en: 'This is not a token-classification model, so it has no labels to give. To use it as an encoder, train on it.',
      ja: 'トークン分類モデルではないため、ラベルを付けられません。エンコーダーとして使うには学習してください。',
    });
  }
  const names = v.is(ClassifierConfig, config) ? (config.id2label ?? {}) : {};
  const labels = Object.keys(names).map((_, id) => names[id]);
  if (labels.every(Boolean) && labels.includes(OUTSIDE) && labels.length > 1) return labels;
  throw new UserError({
    en: 'config.json does not say what the labels mean. Its id2label must name each one, as O, B-PER, I-PER and so on.',
    ja: 'config.json にラベルの意味がありません。id2label に O、B-PER、I-PER などの名前をすべて書いてください。',
  });
}
