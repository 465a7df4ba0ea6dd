/** The terminal's commands for what the app was asked to do. */
import type { TrainRequest } from '../../jobs/training/train.ts';
import { MODEL_EXTENSION } from '../../model/model-file.ts';
import type { TrainingOrder } from '../../workers/training-order.ts';

/** A page is never told where the user's files lie. */
const SOMEWHERE = 'path/to/';
const DATA = `${SOMEWHERE}data`;

export function trainCommand(category: string, order: TrainingOrder | TrainRequest): string {
  const { encoder, layers, depth, method, aim, seed } = order;
  return command('train', {
    category,
    encoder: typeof encoder === 'string' ? encoder : SOMEWHERE + encoder.name,
    layers,
    depth: depth === 'deepest' ? 'full' : depth,
    method: method === 'reference' ? method : undefined,
    aim: aim === 'macro' ? aim : undefined,
    seed: seed || undefined,
    out: modelFileName(category),
  });
}

export function predictCommand(category: string): string {
  const out = `${fileNameOf(category)}.json`;
  return command('predict', { category, model: modelFileName(category), out });
}

function modelFileName(category: string): string {
  return fileNameOf(category) + MODEL_EXTENSION;
}

function fileNameOf(category: string): string {
  return category.replace(/[^\p{L}\p{N}_]/gu, '_');
}

function command(name: string, options: Record<string, string | number | undefined>): string {
  const words = Object.entries(options).flatMap(([option, value]) =>
    value === undefined ? [] : [`--${option}`, quote(String(value))],
  );
  return ['shinra-studio', name, DATA, ...words].join(' ');
}

/** For POSIX shells. A terminal acts on pasted control characters even within quotes. */
function quote(word: string): string {
  if (/^[\w./-]+$/.test(word)) return word;
  return `'${word.replace(/\p{Cc}/gu, '?').replaceAll("'", `'"'"'`)}'`;
}
