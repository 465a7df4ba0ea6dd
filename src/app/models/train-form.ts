/** What the Train dialog holds, and the orders that it stands for. */
import { create } from 'zustand';
import type { Aim } from '../../extract/calibration.ts';
import type { EncoderFiles } from '../../model/encoder-files.ts';
import type { Depth } from '../../model/manifest.ts';
import type { TrainingOrder } from '../../workers/training-order.ts';
import { PRESETS, type Preset } from './presets.ts';

// No name on the hub has a space in it.
export const BY_NAME = 'by name';
export const FROM_FOLDER = 'from a folder';

export interface TrainForm {
  /** Absent until the user chooses. */
  readonly preset?: Preset;
  /** Empty for the preset's own, a name from the catalogue, `BY_NAME` or `FROM_FOLDER`. */
  readonly source: string;
  readonly name: string;
  readonly folder?: EncoderFiles;
  /** Either of these departs from the presets. */
  readonly depth?: Depth;
  readonly isReference: boolean;
  readonly aim: Aim;
  readonly seed: number;
}

/** It outlives the dialog, so that a cancelled training can be asked for again as it was. */
export const useTrainForm = create<TrainForm>(() => ({
  source: '',
  name: '',
  isReference: false,
  aim: 'micro',
  seed: 0,
}));

export function choosePreset(preset: Preset): void {
  useTrainForm.setState({ preset, depth: undefined, isReference: false });
}

/** Whoever picks an encoder wants a BERT. */
export function chooseEncoder(change: Pick<TrainForm, 'source' | 'folder'>): void {
  useTrainForm.setState(({ preset }) => ({
    ...change,
    preset: withBert(preset),
  }));
}

function withBert(preset: Preset | undefined): Preset {
  return preset === undefined || preset === 'quick' ? 'balanced' : preset;
}

export type Row = Preset | 'custom';

/** A row has no order while its encoder is yet to be named, or if the presets are not departed from. */
export function ordersOf(
  form: Omit<TrainForm, 'aim' | 'seed'>,
): Record<Row, TrainingOrder | undefined> {
  const { preset, source, name, folder, depth, isReference } = form;
  const withEncoder = (order: TrainingOrder): TrainingOrder | undefined => {
    const encoder =
      source === FROM_FOLDER ? folder : source === BY_NAME ? name : source || order.encoder;
    return encoder ? { ...order, encoder } : undefined;
  };
  const custom: TrainingOrder = {
    ...PRESETS[withBert(preset)].order,
    // The reference pipeline trains everything.
    depth: depth ?? 'full',
    method: isReference ? 'reference' : 'crf',
  };
  return {
    quick: PRESETS.quick.order,
    fast: withEncoder(PRESETS.fast.order),
    balanced: withEncoder(PRESETS.balanced.order),
    best: withEncoder(PRESETS.best.order),
    custom: isCustom(form) ? withEncoder(custom) : undefined,
  };
}

export function isCustom({
  depth,
  isReference,
}: Pick<TrainForm, 'depth' | 'isReference'>): boolean {
  return depth !== undefined || isReference;
}
