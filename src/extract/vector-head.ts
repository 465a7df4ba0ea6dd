/** A linear head on the encoder's vectors, [columns, width], outside any graph. */
import { LEAST_GRADIENT } from './crf-learner.ts';

/** Adds each word's product with the head to its logits. */
export function addProjection(
  logits: Float32Array,
  vectors: Float32Array,
  head: Float32Array,
  width: number,
): void {
  const columns = head.length / width;
  for (let word = 0; word * width < vectors.length; word++) {
    // Columns come in pairs, for B and I, and two at once read each vector half as often.
    for (let column = 0; column < columns; column += 2) {
      let forB = 0;
      let forI = 0;
      for (let at = 0, from = word * width, row = column * width; at < width; at++) {
        const value = vectors[from + at];
        forB += value * head[row + at];
        forI += value * head[row + width + at];
      }
      logits[word * columns + column] += forB;
      logits[word * columns + column + 1] += forI;
    }
  }
}

/**
 * Takes the words' mean away, in place, and gives each vector the length 1. What all words share
 * would make every step a change of bias, and the size of a step now suits any encoder.
 */
export function standardise(vectors: Float32Array, width: number): void {
  const words = vectors.length / width;
  const mean = new Float64Array(width);
  for (let at = 0; at < vectors.length; at++) mean[at % width] += vectors[at] / words;
  for (let from = 0; from < vectors.length; from += width) {
    let squares = 1e-12;
    for (let at = 0; at < width; at++) squares += (vectors[from + at] -= mean[at]) ** 2;
    for (let at = 0, scale = squares ** -0.5; at < width; at++) vectors[from + at] *= scale;
  }
}

/** A step of AdaGrad with one sum of squares for each column. */
export function stepHead(
  head: Float32Array,
  squares: Float32Array,
  vectors: Float32Array,
  gradient: Float32Array,
  rate: number,
): void {
  const columns = squares.length;
  const width = head.length / columns;
  for (let cell = 0; cell < gradient.length; cell++) {
    const slope = gradient[cell];
    if (Math.abs(slope) < LEAST_GRADIENT) continue;
    const [column, from] = [cell % columns, Math.floor(cell / columns) * width];
    const step = (rate * slope) / Math.sqrt((squares[column] += slope * slope));
    for (let at = 0; at < width; at++) head[column * width + at] -= step * vectors[from + at];
  }
}
