import catalogue from '../../models/catalogue.json' with { type: 'json' };
import type { Message } from '../corpus/problem.ts';
import type { BertShape } from './bert.ts';

/** An encoder that we suggest. Any other BERT on the hub can be asked for by name. */
export interface CatalogueEntry {
  /** Its name on the hub. */
  readonly name: string;
  /** The whole download, roughly. */
  readonly megabytes: number;
  readonly shape: BertShape;
  readonly licence: string;
  /** Whether we have run its real weights. */
  readonly tested: boolean;
  readonly description: Message;
}

export const CATALOGUE: readonly CatalogueEntry[] = catalogue.encoders;
export const DEFAULT_ENCODER: string = catalogue.default;

/** The layers of the default encoder that the recommended fast model keeps. */
export const FAST_LAYERS = 6;
