import { seededRandom, type Random } from './random.ts';

/** Masks start anywhere in this many values, so that two masks are all but never the same. */
const STARTS = 1 << 20;

/** Dropout masks, cut from one long random run so that drawing one costs nothing. */
export class DropoutMasks {
  private readonly rate: number;
  private run = new Float32Array();

  constructor(rate: number) {
    this.rate = rate;
  }

  draw(size: number, random: Random): Float32Array {
    if (this.run.length < size + STARTS) {
      const next = seededRandom();
      this.run = new Float32Array(size + 2 * STARTS);
      for (let at = 0; at < this.run.length; at++) {
        this.run[at] = next() < this.rate ? 0 : 1 / (1 - this.rate);
      }
    }
    const start = Math.floor(random() * STARTS);
    return this.run.subarray(start, start + size);
  }
}
