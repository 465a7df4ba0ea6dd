import type { LabelCheck } from '../jobs/audit/check-labels.ts';
import { rowOf } from './learning-rows.ts';

export interface StoredCheck extends LabelCheck {
  readonly checkedAt: number;
}

/** A category's last check of its labels. */
export const labelCheckRow = rowOf<StoredCheck>('label-check');
