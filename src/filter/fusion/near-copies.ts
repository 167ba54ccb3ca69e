import type { Label } from '../classifier.ts';
import { SLOTS } from './features.ts';

const KEPT = 256;
const BINS = 32;
const EMPTY = SLOTS;
/** The share of features that a near-copy has in common with its original. */
const ALIKE = 0.7;
/** A word or two are the same by chance. */
const MIN_BINS = 4;

export interface Sketched {
  label: Label;
  sketch: number[];
}

/** One-permutation MinHash: two texts agree in a bin as often as they share features. */
function sketchOf(slots: Int32Array): number[] {
  const sketch = new Array<number>(BINS).fill(EMPTY);
  for (let index = 0; index < slots.length; index++) {
    const slot = slots[index] as number;
    if (slot < (sketch[slot % BINS] as number)) sketch[slot % BINS] = slot;
  }
  return sketch;
}

function alike(one: number[], other: number[]): boolean {
  let same = 0;
  let different = 0;
  for (let bin = 0; bin < BINS && different <= (1 - ALIKE) * BINS; bin++) {
    if (one[bin] !== other[bin]) different++;
    else if (one[bin] !== EMPTY) same++;
  }
  return same >= MIN_BINS && same >= ALIKE * (same + different);
}

/**
 * The texts that the owner last dragged or rescued. Knowing their near-copies lets one drag count while the cut is
 * still strict, and one rescue hold without a step so long that it would undo what is known of other spam.
 */
export class NearCopies {
  /** Oldest first. */
  readonly #latest: Sketched[];

  constructor(saved: Sketched[] = []) {
    this.#latest = [...saved];
  }

  add(slots: Int32Array, label: Label): void {
    if (this.#latest.push({ label, sketch: sketchOf(slots) }) > KEPT) this.#latest.shift();
  }

  /** The owner's last word on a text like this one. */
  labelOf(slots: Int32Array): Label | undefined {
    if (this.#latest.length === 0) return undefined;
    const sketch = sketchOf(slots);
    return this.#latest.findLast((other) => alike(sketch, other.sketch))?.label;
  }

  save(): Sketched[] {
    return [...this.#latest];
  }
}
