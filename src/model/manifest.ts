import * as v from 'valibot';
import { UserError } from '../corpus/problem.ts';

export const FORMAT_VERSION = 2;
/** The built-in encoder, which has no weights. */
export const LITE = 'lite';

const numbers = v.array(v.number());
const score = { precision: v.number(), recall: v.number(), f1: v.number() };
const counted = { ...score, correct: v.number(), predicted: v.number(), support: v.number() };
const interval = v.tuple([v.number(), v.number()]);

/** Each array has an entry for each attribute. */
const Calibration = v.object({ slope: v.number(), intercepts: numbers, thresholds: numbers });

/** One output of a token classifier. Without an attribute it marks nothing, as O does. */
const Label = v.object({ name: v.string(), attribute: v.optional(v.number()) });

const Method = v.variant('kind', [
  v.object({
    kind: v.literal('crf'),
    /** Whether passages have the title and neighbouring lines. */
    context: v.boolean(),
    /** For each attribute, the least gap between words that no span crosses. */
    walls: numbers,
    calibration: Calibration,
    /** The least promise of a sentence that the encoder reads. Without it, it reads all. */
    gate: v.optional(v.number()),
  }),
  v.object({ kind: v.literal('reference') }),
  v.object({
    kind: v.literal('labels'),
    labels: v.array(Label),
    /** Present when the model is a ready ONNX graph: the inputs that it takes. */
    graphInputs: v.optional(v.array(v.string())),
  }),
]);

const ManifestSchema = v.object({
  formatVersion: v.picklist([1, FORMAT_VERSION]),
  id: v.string(),
  createdAt: v.string(),
  category: v.string(),
  ene: v.optional(v.string()),
  attributes: v.pipe(v.array(v.string()), v.nonEmpty()),
  /** Without a revision it is `lite`, or the model file holds it. */
  encoder: v.object({ name: v.string(), revision: v.optional(v.string()) }),
  /** How many of the encoder's layers are used, from the first on. Without it, all are. */
  layers: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1))),
  method: Method,
  /** How many of the encoder's top layers were trained. */
  depth: v.union([v.picklist(['heads', 'full']), v.number()]),
  /** Present when it was trained elsewhere. Nothing is then known of its data: `trainedOn` is 0. */
  importedFrom: v.optional(v.picklist(['checkpoint', 'classifier'])),
  trainedOn: v.object({ pages: v.number(), spans: v.number() }),
  heldOut: v.optional(
    v.object({
      pages: v.number(),
      /** If so, the scores are those of sibling models that each left some pages out. */
      crossValidated: v.boolean(),
      /** If so, the model was trained again after scoring, on the scored pages too. */
      refitted: v.boolean(),
      /** A threshold that a person chose afterwards. The scores are those from before. */
      laterThreshold: v.optional(v.number()),
      scores: v.object({
        attributes: v.pipe(v.array(v.object({ attribute: v.string(), ...counted })), v.readonly()),
        macro: v.object(score),
        micro: v.object(counted),
      }),
      /** 95% bootstrap intervals of F1. A single page gives none. */
      intervals: v.optional(v.object({ micro: interval, macro: interval })),
    }),
  ),
});

export type Manifest = v.InferOutput<typeof ManifestSchema>;
/** The methods that we can train. */
export type Method = Exclude<Manifest['method'], { kind: 'labels' }>;
export type Label = v.InferOutput<typeof Label>;
export type HeldOut = NonNullable<Manifest['heldOut']>;
export type Depth = Manifest['depth'];
export type Calibration = v.InferOutput<typeof Calibration>;

/** A method that speaks of other attributes would give wrong spans without failing. */
function fitsAttributes({ method, attributes }: Manifest): boolean {
  if (method.kind === 'labels')
    return method.labels.every(
      ({ attribute }) => attribute === undefined || attribute in attributes,
    );
  if (method.kind === 'reference') return true;
  const { intercepts, thresholds } = method.calibration;
  return [method.walls, intercepts, thresholds].every(({ length }) => length === attributes.length);
}

export function readManifest(json: unknown): Manifest {
  if (v.is(v.object({ formatVersion: v.pipe(v.number(), v.gtValue(FORMAT_VERSION)) }), json)) {
    throw new UserError({
      en: 'This model is from a newer release of Shinra Studio. Update to open it.',
      ja: 'このモデルは新しい版の Shinra Studio で作られています。更新してから開いてください。',
    });
  }
  const parsed = v.safeParse(ManifestSchema, json);
  if (parsed.success && fitsAttributes(parsed.output)) return parsed.output;
  const field = parsed.success ? 'method' : v.getDotPath(parsed.issues[0]);
  throw new UserError({
    en: `The model file's manifest is damaged at "${field}".`,
    ja: `モデルファイルのマニフェストが壊れています（${field}）。`,
  });
}
